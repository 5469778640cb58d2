"""Turn pair scores into a set's score by complete, average or single linkage, at all thresholds.

A *level* is the number of thresholds that a pair or a set passes. Each linkage takes the
matrices [N, s, s] of pair values within some groups. It gives the `levels` [N, T] of their
subsets, and `joined`: the levels once an outsider with the values `to_members` [R, s] is added.
"""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.engines.candidates.cost import LinkageWork, SubsetTime
from pattern_bounds.patterns.engines.candidates.subsets import Pick, Subsets
from pattern_bounds.patterns.matching.pair_scores import ABSENT

# The mean of three scores of 0.7 must pass 0.7, though in floating point it falls just short.
ROUNDING = 1e-12


def levels_of(scores: Floats, cuts: Floats) -> Ints:
    return np.searchsorted(cuts, scores, side="right").astype(np.min_scalar_type(len(cuts) + 1))


class Complete:
    """Every pair passes. The pair values are levels; the matrix is overwritten."""

    WORK = LinkageWork(
        enumerated=SubsetTime(5),
        drawn=SubsetTime(5, per_member=0.3),
        largest_enumerated=24,
        bytes_per_mask=3,
    )

    def __init__(self, matrix: Ints, subsets: Subsets, cuts: Floats) -> None:
        self._subsets, self._top = subsets, len(cuts)
        shortfalls = np.subtract(self._top, matrix, out=matrix)
        self.levels: Ints = self._top - subsets.largest_pair(shortfalls)

    def joined(self, pick: Pick, to_members: Ints) -> Ints:
        to_outsider = self._top - self._subsets.largest(self._top - to_members, pick)
        return np.minimum(pick(self.levels), to_outsider)


class Average:
    """The mean over the pairs passes. The pair values are scores.

    An absent pair counts 0, and a set whose pairs are all absent never links.
    """

    WORK = LinkageWork(
        enumerated=SubsetTime(40),
        drawn=SubsetTime(40, per_member=2, per_pair=0.2),
        largest_enumerated=23,
        bytes_per_mask=10,
    )

    def __init__(self, matrix: Floats, subsets: Subsets, cuts: Floats) -> None:
        self._subsets, self._cuts = subsets, cuts
        self._sizes = subsets.total(np.ones(matrix.shape[:2]), lambda masks: masks)
        self._totals = subsets.total_pairs(np.where(matrix == ABSENT, 0.0, matrix))
        self._any_scored = subsets.largest_pair(matrix != ABSENT)
        self.levels: Ints = self._levels(self._totals, self._sizes) * self._any_scored
        self.levels[self._sizes == 1] = len(cuts)

    def joined(self, pick: Pick, to_members: Floats) -> Ints:
        added = self._subsets.total(np.where(to_members == ABSENT, 0.0, to_members), pick)
        any_scored = pick(self._any_scored) | self._subsets.largest(to_members != ABSENT, pick)
        return self._levels(pick(self._totals) + added, pick(self._sizes) + 1) * any_scored

    def _levels(self, totals: Floats, sizes: Floats) -> Ints:
        means = totals / np.maximum(sizes * (sizes - 1) / 2, 1)
        # A lone pair is not summed, so it needs no allowance and agrees with the other linkages.
        return levels_of(means + ROUNDING * np.abs(means) * (sizes > 2), self._cuts)


class Single:
    """The passing pairs connect the set. The pair values are levels.

    Prim's algorithm finishes one connected part before it enters the next, at every threshold.
    So two members are connected at the lowest level by which it entered those between them.
    """

    WORK = LinkageWork(
        enumerated=SubsetTime(5, per_member=8, per_pair=4),
        drawn=SubsetTime(5, per_member=8, per_pair=4),
        largest_enumerated=20,
        bytes_per_mask=10,
    )

    def __init__(self, matrix: Ints, subsets: Subsets, cuts: Floats) -> None:
        groups, size = matrix.shape[:2]
        shape = (groups, subsets.count, size)
        waiting = np.broadcast_to(subsets.masks.transpose(0, 2, 1), shape).copy()
        reach = np.zeros(shape, dtype=matrix.dtype)
        self._order = np.zeros((groups, size, subsets.count), dtype=np.min_scalar_type(size))
        self._entry = np.full(self._order.shape, len(cuts), dtype=matrix.dtype)
        group, subset = np.ogrid[:groups, : subsets.count]
        for step in range(size):
            nearest = ((reach + 1) * waiting).argmax(axis=2)
            if step:
                # A subset that has run out of members stays on its last one, at no loss.
                moves = waiting[group, subset, nearest]
                nearest = np.where(moves, nearest, self._order[:, step - 1])
                self._entry[:, step] = np.where(moves, reach[group, subset, nearest], len(cuts))
            self._order[:, step] = nearest
            waiting[group, subset, nearest] = False
            np.maximum(reach, matrix[group, nearest], out=reach)
        self.levels: Ints = self._entry.min(axis=1)

    def joined(self, pick: Pick, to_members: Ints) -> Ints:
        entry = pick(self._entry)
        reach = to_members[np.arange(len(to_members))[:, None, None], pick(self._order)]
        for i in range(1, entry.shape[1]):
            np.maximum(reach[:, i], np.minimum(reach[:, i - 1], entry[:, i]), out=reach[:, i])
        for i in reversed(range(entry.shape[1] - 1)):
            np.maximum(reach[:, i], np.minimum(reach[:, i + 1], entry[:, i + 1]), out=reach[:, i])
        return reach.min(axis=1)


Linkage = Complete | Average | Single
LINKAGES: dict[str, type[Linkage]] = {"complete": Complete, "average": Average, "single": Single}
