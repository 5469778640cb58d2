"""Two tables whose columns are not yet paired in, some rows that probably match out."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.matching.features.text import hashed, standardised, words
from pattern_bounds.reading.table import Table

MOST_SEARCHED = 30_000
MOST_MATCHES = 300
ROWS_PROFILED = 500
# A word in more records than this finds no match, and makes the search quadratic.
MOST_HOLDERS = 300
RARE = 3


def likely_matches(
    ours: Table, theirs: Table, columns: Sequence[Sequence[str]]
) -> list[tuple[Ints, Ints]]:
    """For each table: its rows of the matches, and a sample of all. Neither depends on order."""
    rows, texts = [], []
    for table, names, some in zip(
        (ours, theirs), columns, _searched(ours, theirs, columns), strict=True
    ):
        cells = zip(*(plain(table.text(name, some)) for name in sorted(names)), strict=True)
        records = np.array(list(map(" ".join, cells)), dtype=object)
        order = np.argsort(hashed(records), kind="stable")
        rows.append(some[order])
        texts += records[order].tolist()
    tokens = words(np.array([*texts, "0"], dtype=object))  # one word, if all cells are empty
    terms = np.unique(tokens.hashes, return_inverse=True)[1]
    held = sparse.csr_matrix((np.ones(len(terms), dtype=bool), (tokens.texts, terms)))
    holders = np.bincount(held.indices)
    vectors = unit_rows(held.multiply(1 + np.log(len(texts) / holders)).tocsr()[:-1])
    vectors = vectors[:, holders <= MOST_HOLDERS]
    first = len(rows[0])
    left = right = np.zeros(0, dtype=int)
    if vectors.shape[1]:
        near = sp_matmul_topn(vectors[:first], vectors[first:].T.tocsr(), top_n=2, sort=True)
        left = np.flatnonzero(found := np.diff(near.indptr))
        best = near.indptr[left]
        rival = np.where(found[left] > 1, near.data[np.minimum(best + 1, near.nnz - 1)], 0)
        surest = np.argsort(rival - 2 * near.data[best], kind="stable")
        surest = surest[~pd.Index(near.indices[best[surest]]).duplicated()]
        surest = surest[: min(MOST_MATCHES, max(5, len(surest) // 2))]
        left, right = left[surest], near.indices[best[surest]]
    if not len(left):
        left = right = np.zeros(1, dtype=int)
    return [(own[side], own[:ROWS_PROFILED]) for own, side in zip(rows, (left, right), strict=True)]


def plain(cells: Texts) -> Texts:
    """Split at hyphens and points too, so that 2024-01-31 and 31/01/2024 have the same words."""
    spaced = [cell.replace("-", " ").replace(".", " ") for cell in cells]
    return standardised(np.array(spaced, dtype=object))


def unit_rows(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    lengths = np.sqrt(np.asarray(matrix.power(2).sum(axis=1)))
    return matrix.multiply(1 / np.maximum(lengths, 1e-9)).tocsr()


def _searched(ours: Table, theirs: Table, columns: Sequence[Sequence[str]]) -> list[Ints]:
    """Of large tables, first the rows that hold a rare cell which the other table holds too."""
    if max(ours.rows, theirs.rows) <= MOST_SEARCHED:
        return [np.arange(ours.rows), np.arange(theirs.rows)]
    hashes = [
        [hashed(table.text(name)) for name in names]
        for table, names in zip((ours, theirs), columns, strict=True)
    ]
    rare = [np.concatenate([_rare(cells) for cells in own]) for own in hashes]
    shared = pd.Index(np.intersect1d(rare[0], rare[1])[:MOST_SEARCHED])
    searched: list[Ints] = []
    for own in hashes:
        # The same shared cells lead in both tables. Other rows follow by their own hash.
        rank = np.full(len(own[0]), len(shared))
        for cells in own:
            found = shared.get_indexer(cells)
            np.minimum(rank, found, out=rank, where=found >= 0)
        searched.append(np.lexsort((reduce(np.add, own), rank))[:MOST_SEARCHED])
    return searched


def _rare(hashes: Ints) -> Ints:
    distinct, counts = np.unique(hashes, return_counts=True)
    return distinct[counts <= RARE]
