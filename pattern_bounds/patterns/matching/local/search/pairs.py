"""Columns of text and numbers in, candidate pairs out."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.matching.local.search.best import sorted_distinct
from pattern_bounds.patterns.matching.local.search.hashing import Hashes, mixed
from pattern_bounds.patterns.matching.local.search.keys import keys_of
from pattern_bounds.patterns.matching.local.search.likeness import Index, content_hashes
from pattern_bounds.patterns.matching.local.search.space import space_of
from pattern_bounds.patterns.matching.local.search.text import text_columns
from pattern_bounds.patterns.matching.local.search.walk import best_neighbours

Pairs = tuple[Ints, Ints]


def candidate_pairs(
    texts: Sequence[Texts],
    numbers: Sequence[Floats] = (),
    collections: Ints | None = None,
    per_record: int = 16,
    scales: Sequence[float] | None = None,
) -> Pairs:
    """Each record with the `per_record` most like it, as sorted rows with left < right.

    `texts` and `numbers` hold one array a column, with "" and NaN for an empty cell. No pair
    crosses `collections`. `scales` gives each column of numbers the usual gap within a true pair,
    or infinity to ignore it. Of identical records one is searched, and the rest are paired with it.
    """
    records = len([*texts, *numbers][0])
    columns = text_columns(texts)
    contents = content_hashes(columns, numbers, records)
    groups = _groups(collections, contents)
    rows, copies = _distinct(contents, groups)
    found = [_packed(*copies)]
    small = np.bincount(groups[rows])[groups[rows]] <= 2 * per_record + 1
    found += [_packed(*pairs) for pairs in _all_pairs(rows[small], groups)]
    if not small.all():
        index = Index(columns, space_of(numbers, scales, records))
        keys = keys_of(columns, records, index.sketcher.words_a_record)
        rows = rows[~small]
        while len(rows) > 1:
            table = best_neighbours(index, keys, groups, rows, per_record)
            found += [_packed(rows, rows[others]) for others in table.T]
            # A tight clump fills its members' lists, and so is cut off from the rest of its
            # cluster. Its first member is before all its neighbours: those meet in a further turn.
            places = np.arange(len(rows))
            rows = rows[(table.min(axis=1) >= places) & (table[:, 0] != places)]
        del index, keys
    packed = np.concatenate(found)
    found.clear()
    packed = sorted_distinct(packed)
    return (packed >> 32).astype(np.int32), packed.astype(np.int32)


def _groups(collections: Ints | None, contents: Hashes) -> Ints:
    """The collections, numbered by their content."""
    if collections is None:
        return np.zeros(len(contents), dtype=np.int32)
    codes, distinct = pd.factorize(collections)
    sums = np.zeros(len(distinct), dtype=np.uint64)
    np.add.at(sums, codes, mixed(contents))
    return np.argsort(np.argsort(sums)).astype(np.int32)[codes]


def _distinct(contents: Hashes, groups: Ints) -> tuple[Ints, Pairs]:
    """One row for each distinct record, by group and content; and the others paired with them."""
    order = np.lexsort((contents, groups))
    new = np.ones(len(order), dtype=bool)
    new[1:] = (np.diff(contents[order]) != 0) | (np.diff(groups[order]) != 0)
    rows = order[new]
    return rows, (rows[np.cumsum(new)[~new] - 1], order[~new])


def _all_pairs(rows: Ints, groups: Ints) -> Iterator[Pairs]:
    for step in range(1, np.bincount(groups[rows]).max(initial=0)):
        together = groups[rows[:-step]] == groups[rows[step:]]
        yield rows[:-step][together], rows[step:][together]


def _packed(one: Ints, other: Ints) -> Ints:
    return (np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other))[one != other]
