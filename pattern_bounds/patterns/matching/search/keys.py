"""A small table's records in, those that share their rarest words and 3-grams out.

Each record looks up only as many keys as a fixed budget of holders allows, so time is linear and a
common value costs nothing.
"""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords
from pattern_bounds.patterns.matching.workers import Workers
from pattern_bounds.threads import slices

# The holders that one record may visit. Small tables can afford more.
MOST_VISITS, VISITS_AFFORDED = 6000, 60_000_000
PAIRED_FIELDS = 5
RECORDS_AT_ONCE = 2**13


class BlockingKeys:
    """A record's keys are its 3-grams, its words, and the pairs of its most telling cells."""

    def __init__(self, records: PreparedRecords, comparer: Comparer) -> None:
        self._visits = min(VISITS_AFFORDED // len(records), MOST_VISITS)
        held = [comparer.grams.holds, comparer.words.holds, *_paired_cells(records, comparer)]
        keys = sparse.hstack(held, format="csr")
        if records.collections[-1] > records.collections[0]:
            own = np.repeat(records.collections, np.diff(keys.indptr)) * keys.shape[1]
            places, distinct = pd.factorize(own + keys.indices)
            keys = sparse.csr_array((keys.data, places, keys.indptr), (len(records), len(distinct)))
        counts = np.bincount(keys.indices, minlength=keys.shape[1])
        weights = np.log((len(records) + 1) / np.maximum(counts, 1)).astype(np.float32)
        keys.data = weights[keys.indices]
        keys.data /= np.repeat(np.sqrt(keys.power(2).sum(axis=1)), np.diff(keys.indptr))
        self._keys = keys

    def nearest(self, asking: Ints, among: Ints, count: int, workers: Workers) -> tuple[Ints, Ints]:
        """Up to `count` of `among` for each of `asking`, which may include itself."""
        holders = self._keys[among].T.tocsr()
        sizes = np.diff(holders.indptr)
        useful = np.flatnonzero((sizes > 0) & (sizes <= self._visits))
        # Rarest first, so that a record's budget is spent on the start of its row.
        useful = useful[np.argsort(sizes[useful], kind="stable")]
        places = np.full(len(sizes), -1, dtype=np.int32)
        places[useful] = np.arange(len(useful))
        parts = [asking[k] for k in slices(len(asking) if len(useful) else 0, RECORDS_AT_ONCE)]
        found = workers.map(BlockingKeys._nearest, self, parts, holders[useful], places, count)
        left, right = zip((asking[:0], among[:0]), *found, strict=True)
        return np.concatenate(left), among[np.concatenate(right)]

    def _nearest(self, holders: Any, places: Ints, count: int, asking: Ints) -> tuple[Ints, Ints]:
        keys = self._keys[asking].tocoo()
        kept = places[keys.col] >= 0
        entries = keys.data[kept], (keys.row[kept], places[keys.col[kept]])
        asked = sparse.csr_array(entries, (keys.shape[0], holders.shape[0]))
        asked.sort_indices()
        spent = np.r_[0, np.cumsum(np.diff(holders.indptr)[asked.indices])]
        before = np.repeat(spent[asked.indptr[:-1]], np.diff(asked.indptr))
        asked.data[spent[1:] - before > self._visits] = 0
        asked.eliminate_zeros()
        found = sp_matmul_topn(sparse.csr_matrix(asked), sparse.csr_matrix(holders), count)
        return asking.repeat(np.diff(found.indptr)), found.indices


def _paired_cells(records: PreparedRecords, comparer: Comparer) -> list[Any]:
    """John and Smith are both common, but John Smith is not."""
    worth = [
        -np.log(field.collision) * np.mean(own >= 0) if field.counts.max() > 10 else 0
        for field, own in zip(records.fields, comparer.own_codes.T, strict=True)
    ]
    telling = [k for k in np.argsort(worth, kind="stable")[::-1][:PAIRED_FIELDS] if worth[k] > 0]
    matrices = []
    for one, other in combinations((comparer.own_codes[:, k] for k in telling), 2):
        filled = (one >= 0) & (other >= 0)
        keys, distinct = pd.factorize(one[filled].astype(np.int64) << 32 | other[filled])
        starts = np.r_[0, np.cumsum(filled)].astype(np.int32)
        entries = np.ones(len(keys), dtype=np.uint8), keys.astype(np.int32), starts
        matrices.append(sparse.csr_array(entries, (len(records), len(distinct))))
    return matrices
