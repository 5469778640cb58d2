"""Blocking keys in, each record's best neighbours out, by sorted neighbourhoods."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.local.search.best import Best
from pattern_bounds.patterns.matching.local.search.hashing import Hashes
from pattern_bounds.patterns.matching.local.search.likeness import Index
from pattern_bounds.patterns.matching.local.search.space import near_pairs, number_orders
from pattern_bounds.progress import tracked
from pattern_bounds.threads import in_threads, slices

WINDOW = 5
# Each order costs a visit for each key, so records with few keys can afford more orders.
VISITS_A_RECORD = 56
TURNS = 3, 16
# The best few neighbours' best few neighbours are tried too.
FIRST_HOP, SECOND_HOP = 4, 5
PAIRS_AT_ONCE = 8192
PARTS_AT_ONCE = 32


def best_neighbours(
    index: Index, keys: sparse.csr_array, groups: Ints, rows: Ints, count: int
) -> Ints:
    """For each of the rows, the places among them of `count` others from its own group."""
    walk = _Walk(index, groups[rows], rows, count)
    keys = keys[rows]
    turns = int(np.clip(round(VISITS_A_RECORD * len(rows) / keys.nnz), *TURNS))
    # Sorting by a stretch of the sketch sorts by the first few bits set in it, as MinHash would.
    orders = [*index.sketches.T[:turns], *number_orders(index.space, turns)]
    for turn, values in enumerate(tracked(orders, "Finding neighbours")):
        # The holders of a rare key have all met in the first turn.
        walk.slide(keys, np.lexsort((values[rows], walk.groups)), WINDOW + 1 if turn else 1)
    for left, right in near_pairs(index.space, rows, walk.groups, count):
        walk.meet(left, right)
    walk.hop()
    return walk.best.table()


class _Walk:
    def __init__(self, index: Index, groups: Ints, rows: Ints, count: int) -> None:
        self._index, self._rows, self.groups = index, rows, groups
        self.best = Best(len(rows), count)

    def slide(self, keys: sparse.csr_array, order: Ints, too_few: int) -> None:
        """Lines up each key's holders in this order, and compares each with the next few."""
        by_key = keys[order].tocsc()
        sizes = np.diff(by_key.indptr)
        line = order.astype(np.int32)[by_key.indices[np.repeat(sizes > too_few, sizes)]]
        ends = np.cumsum(sizes[sizes > too_few])
        del by_key

        def compare(part: slice) -> Hashes:
            places = line[part.start : part.stop + WINDOW]
            first, last = np.searchsorted(ends, (part.start, part.start + len(places)))
            key = np.bincount(ends[first:last] - part.start, minlength=len(places)).cumsum()
            block = key << 32 | self.groups[places]
            batch, offers = self._index.batch(self._rows[places]), []
            for step in range(1, WINDOW + 1):
                likeness = self._index.likeness(batch[:-step], batch[step:])
                met = np.flatnonzero((block[:-step] == block[step:])[:PAIRS_AT_ONCE])
                offers.append(self.best.offers(places[met], places[met + step], likeness[met]))
            return np.concatenate(offers)

        self._gather(compare, slices(len(line), PAIRS_AT_ONCE))

    def meet(self, left: Ints, right: Ints) -> None:
        parts = slices(len(left), PAIRS_AT_ONCE)
        self._gather(lambda part: self._compare(left[part], right[part]), parts)

    def hop(self) -> None:
        table = self.best.table()

        def compare(part: slice) -> Hashes:
            far = table[table[part, :FIRST_HOP], :SECOND_HOP].reshape(part.stop - part.start, -1)
            places, hops = np.nonzero((far[:, :, None] != table[part, None, :]).all(axis=2))
            return self._compare(part.start + places, far[places, hops])

        self._gather(compare, slices(len(table), PAIRS_AT_ONCE // FIRST_HOP))

    def _compare(self, left: Ints, right: Ints) -> Hashes:
        allowed = (left != right) & (self.groups[left] == self.groups[right])
        left, right = left[allowed], right[allowed]
        batches = self._index.batch(self._rows[left]), self._index.batch(self._rows[right])
        return self.best.offers(left, right, self._index.likeness(*batches))

    def _gather(self, compare: Callable[[slice], Hashes], parts: list[slice]) -> None:
        for some in slices(len(parts), PARTS_AT_ONCE):
            self.best.add(in_threads(compare, parts[some]))
