"""Scored pairs in, in any order; each record's best neighbours out."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.search.hashing import Hashes
from pattern_bounds.threads import in_threads, slices

RECORDS_AT_ONCE = 8192
# One integer holds a record, how unlike its neighbour is, and the neighbour; so a sort ranks them.
ROW_BITS, LEVEL_BITS = 26, 12
_ROW_MASK, _WORST = 2**ROW_BITS - 1, 2**LEVEL_BITS - 1
_REST_BITS = ROW_BITS + LEVEL_BITS


def levels(likeness: Floats) -> Hashes:
    """Lower is better."""
    return np.clip((1 - likeness) * (_WORST / 2), 0, _WORST).astype(np.uint64)


class Best:
    """Ties go to the lower row."""

    def __init__(self, records: int, count: int) -> None:
        self._records, self._count = records, count
        self._parts = slices(records, RECORDS_AT_ONCE)
        self._kept: list[Hashes] = [np.zeros(0, dtype=np.uint64) for _ in self._parts]
        self._waiting: list[Hashes] = []
        self._worst_kept = np.full(records, _WORST, dtype=np.uint16)

    def offers(self, left: Ints, right: Ints, likeness: Floats) -> Hashes:
        """The pairs, both ways round, that may be worth adding. Any thread may call this."""
        level, packed = levels(likeness), []
        for rows, others in ((left, right), (right, left)):
            good = np.flatnonzero(level <= self._worst_kept[rows])
            rest = level[good] << ROW_BITS | others[good].astype(np.uint64)
            packed.append(rows[good].astype(np.uint64) << _REST_BITS | rest)
        return np.concatenate(packed)

    def add(self, offers: list[Hashes]) -> None:
        self._waiting += offers
        if sum(map(len, self._waiting)) > self._records * self._count // 3:
            self._merge()

    def table(self) -> Ints:
        """A row for each record, best first, filled up with the record itself."""
        self._merge()
        table = np.arange(self._records, dtype=np.int32)[:, None].repeat(self._count, axis=1)
        for part, kept in zip(self._parts, self._kept, strict=True):
            counts = np.diff(_firsts(kept, part))
            table[part][np.arange(self._count) < counts[:, None]] = kept & _ROW_MASK
        return table

    def _merge(self) -> None:
        waiting = np.concatenate([np.zeros(0, dtype=np.uint64), *self._waiting])
        self._waiting = []
        waiting.sort()

        def merge(place: int) -> None:
            part = self._parts[place]
            start, stop = np.searchsorted(waiting, _lowest(np.array([part.start, part.stop])))
            kept = sorted_distinct(np.concatenate([self._kept[place], waiting[start:stop]]))
            # An entry is out if the one `count` places before it is for the same record.
            wanted = np.ones(len(kept), dtype=bool)
            wanted[self._count :] = kept[self._count :] ^ kept[: -self._count] >= 2**_REST_BITS
            self._kept[place] = kept = kept[wanted]
            firsts = _firsts(kept, part)
            full = np.diff(firsts) == self._count
            self._worst_kept[part][full] = kept[firsts[1:][full] - 1] >> ROW_BITS & _WORST

        in_threads(merge, range(len(self._parts)))


def _lowest(rows: Ints) -> Hashes:
    return np.left_shift(rows.astype(np.uint64), _REST_BITS)


def _firsts(kept: Hashes, part: slice) -> Ints:
    return np.searchsorted(kept, _lowest(np.arange(part.start, part.stop + 1)))


def sorted_distinct(values: np.ndarray) -> np.ndarray:
    """Sorts in place, where `np.unique` would copy."""
    values.sort()
    return values[np.r_[True, values[1:] != values[:-1]][: len(values)]]
