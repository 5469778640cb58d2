"""Keeps each record's best neighbours among those offered, whatever order they come in."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.neighbours.hashing import Hashes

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
        self._kept: Hashes = np.zeros(0, dtype=np.uint64)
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
        if sum(map(len, self._waiting)) > self._records * self._count // 2:
            self._merge()

    def table(self) -> Ints:
        """A row for each record, best first, filled up with the record itself."""
        self._merge()
        counts = np.diff(self._firsts())
        table = np.arange(self._records, dtype=np.int32)[:, None].repeat(self._count, axis=1)
        table[np.arange(self._count) < counts[:, None]] = self._kept.astype(np.int32) & _ROW_MASK
        return table

    def _merge(self) -> None:
        kept = np.concatenate([self._kept, *self._waiting])
        self._kept, self._waiting = kept, []
        kept.sort()
        self._kept = kept = kept[np.r_[True, kept[1:] != kept[:-1]][: len(kept)]]
        wanted = np.ones(len(kept), dtype=bool)
        wanted[self._count :] = kept[self._count :] ^ kept[: -self._count] >= 2**_REST_BITS
        self._kept = kept[wanted]
        firsts = self._firsts()
        full = np.diff(firsts) == self._count
        self._worst_kept[full] = self._kept[firsts[1:][full] - 1] >> ROW_BITS & _WORST

    def _firsts(self) -> Ints:
        starts = np.arange(self._records + 1, dtype=np.uint64) << _REST_BITS
        return np.searchsorted(self._kept, starts)


def highest(scores: Floats, count: int) -> Ints:
    """The places of the `count` highest scores, best first. Ties go to the lower place."""
    lowest = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    places = np.r_[np.flatnonzero(scores > lowest), np.flatnonzero(scores == lowest)][:count]
    return places[np.argsort(-scores[places], kind="stable")]
