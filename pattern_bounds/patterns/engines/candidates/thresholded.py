"""A pair score and thresholds in; the pairs and sets that each threshold links out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.data.batches import CELLS, pair_counts, pairs_within
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.engines.candidates.cost import LARGEST_ARRAY_BYTES, Cost
from pattern_bounds.patterns.engines.candidates.linkage import LINKAGES, Linkage, levels_of
from pattern_bounds.patterns.engines.candidates.subsets import Subsets, Values
from pattern_bounds.patterns.matching.pair_scores import ABSENT, PairScore
from pattern_bounds.threads import slices


@dataclass(frozen=True)
class Thresholded:
    """Candidate k links a pair whose score is at least `thresholds[k]`."""

    score: PairScore
    thresholds: Floats
    linkage: str

    # How many subsets are drawn from a large pattern, and from a large collection.
    pattern_samples: ClassVar[int] = 256
    collection_samples: ClassVar[int] = 4095

    def __len__(self) -> int:
        return len(self.thresholds)

    @cached_property
    def cuts(self) -> Floats:
        return np.sort(self.thresholds)

    @cached_property
    def needed_levels(self) -> Ints:
        """The level from which each candidate scores a set 1."""
        return np.searchsorted(self.cuts, self.thresholds) + 1

    @property
    def pair_cost(self) -> float:
        return self.score.cost

    @property
    def listed(self) -> tuple[Ints, Ints] | None:
        """The only pairs that can link, if the score lists them."""
        return self.score.listed

    def subset_cost(self, sizes: Ints, sets: Floats, *, drawn: bool) -> Cost:
        """Of scoring this many `sets` of each group: all its subsets, or `drawn` ones."""
        work, size = LINKAGES[self.linkage].WORK, sizes.astype(float)
        time = work.drawn if drawn else work.enumerated
        each_set = sets * (time.fixed + time.per_member * size)
        own = each_set + pair_counts(sizes) * (self.pair_cost + time.per_pair * sets)
        cost = Cost(own, each_set + size * self.pair_cost)
        if not drawn:
            return cost.unless(sizes > work.largest_enumerated)
        held = np.maximum(size**2 * self._bytes_per_pair, sets * size * work.bytes_per_mask)
        return cost.unless(held > LARGEST_ARRAY_BYTES)

    @property
    def _bytes_per_pair(self) -> int:
        """An average holds two matrices of floats, and the other linkages one of levels."""
        return 2 * 8 if self.linkage == "average" else levels_of(self.cuts, self.cuts).itemsize

    def meeting_cost(self, meetings: Ints) -> Floats:
        """Of comparing members with outsiders ahead of the drawn sets that hold both."""
        return meetings * float(self.pair_cost)

    def links(self, k: int, left: Ints, right: Ints) -> Bools:
        return self.score.of(left, right) >= self.thresholds[k]

    def may_join(self, groups: Runs, selector: str) -> Callable[[Ints, Ints], Bools]:
        """A test of two groups, which fails only if no member of either can join the other."""
        if not self.score.is_negated_distance or self.accepts_unlinked(selector):
            return lambda first, second: np.ones(len(first), dtype=bool)
        owner, member = groups.members()
        radii = np.maximum.reduceat(-self.score.of(groups.starts[owner], member), groups.starts)

        def near(first: Ints, second: Ints) -> Bools:
            apart = -self.score.of(groups.starts[first], groups.starts[second])
            reach = radii[first] + radii[second] - self.cuts[0]
            # The triangle inequality, with room for rounding and for squares that underflow.
            return apart <= reach * (1 + 1e-9) + 1e-150

        return near

    def accepts_unlinked(self, selector: str) -> bool:
        """Whether a set can pass with an outsider that is linked to none of its members."""
        return self.linkage == "average" and selector != "pairs"

    def pair_levels(self, left: Ints, right: Ints) -> Ints:
        return levels_of(self.score.of(left, right), self.cuts)

    def totals(self, levels: Ints, slots: Ints, length: int) -> Floats:
        """How many of the sets `levels[R, T]` each candidate accepts, summed into `slots[R]`."""
        width = len(self) + 1
        cells = (slots[:, None] * width + levels).ravel()
        counts = np.bincount(cells, minlength=length * width).reshape(length, width)
        at_least = counts[:, ::-1].cumsum(axis=1, dtype=float)
        return at_least[:, len(self) - self.needed_levels]

    def pair_totals(self, left: Ints, right: Ints, slots: Ints, length: int) -> Floats:
        return self.totals(self.pair_levels(left, right)[:, None], slots, length)

    def linked_pairs(self, groups: Runs) -> Iterator[tuple[Ints, Ints, Ints]]:
        """The two ends and the level of each pair within a group that some candidate links."""
        for left, right in self._pairs_to_score(groups):
            scores = self.score.of(left, right)
            linked = np.flatnonzero(scores >= self.cuts[0])
            if len(linked):
                yield left[linked], right[linked], levels_of(scores[linked], self.cuts)

    def _pairs_to_score(self, groups: Runs) -> Iterator[tuple[Ints, Ints]]:
        if self.score.listed is None:
            yield from pairs_within(groups)
            return
        left, right = self.score.listed
        ends = groups.starts + groups.sizes
        first, last = np.searchsorted(left, groups.starts), np.searchsorted(left, ends)
        group, pair = Runs(first, last - first).members()
        pair = pair[right[pair] < ends[group]]
        yield left[pair], right[pair]

    def pair_values(self, left: Ints, right: Ints) -> Values:
        """What the linkage works on, for index arrays that broadcast to one shape."""
        left, right = np.broadcast_arrays(left, right)
        values = self.score.of if self.linkage == "average" else self.pair_levels
        return values(left.ravel(), right.ravel()).reshape(left.shape)

    def link(self, members: Ints, subsets: Subsets) -> Linkage:
        """Apply the linkage to subsets of the groups `members[N, s]`."""
        groups, size = members.shape
        shape = (groups, size, size)
        if self.linkage == "average":
            matrix: Values = np.full(shape, ABSENT)
        else:
            matrix = np.zeros(shape, dtype=levels_of(self.cuts, self.cuts).dtype)
        for rows in slices(size - 1, CELLS // (groups * size)):
            i, j = np.nonzero(np.arange(rows.start, rows.stop)[:, None] < np.arange(size))
            i += rows.start
            matrix[:, i, j] = matrix[:, j, i] = self.pair_values(members[:, i], members[:, j])
        return LINKAGES[self.linkage](matrix, subsets, self.cuts)
