"""The mean score of a pattern's sets, alone and with an outsider added.

Each class holds a batch of N patterns of one size. `own()` is [N, K]. `joined` takes rows of
(pattern in the batch, outsider, slot), sorted by slot, and sums their mean scores into the slots.
"""

from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.candidates.batches import (
    CELLS,
    draw_pairs,
    member_grid,
    pairs_within,
    spans,
)
from pattern_bounds.patterns.candidates.scorer import Scorer
from pattern_bounds.patterns.candidates.subsets import (
    DrawnSubsets,
    EverySubset,
    Subsets,
    Values,
    draw_masks,
)
from pattern_bounds.patterns.candidates.thresholded import Thresholded
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.losses.work import SetScorer

# How many sets to draw from each pattern, and the source of the draws.
Sample = tuple[int, np.random.Generator]


class LinkedSubsets:
    """Non-empty subsets, scored by a linkage."""

    def __init__(self, candidates: Thresholded, members: Ints, subsets: Subsets) -> None:
        self._candidates, self._members, self._count = candidates, members, subsets.count
        self._linkage = candidates.link(members, subsets)
        doubles = isinstance(subsets, EverySubset) and candidates.linkage != "single"
        self._cells_per_row = subsets.count * (1 if doubles else members.shape[1])

    def own(self) -> Floats:
        patterns = len(self._members)
        totals = self._candidates.totals(self._linkage.levels, np.arange(patterns), patterns)
        return totals / self._count

    def joined(self, owner: Ints, outsider: Ints, slots: Ints, length: int) -> Floats:
        totals = np.zeros((length, len(self._candidates)))
        for rows, to_members in self._rows_that_may_link(owner, outsider):
            levels = self._linkage.joined(itemgetter(owner[rows]), to_members)
            first, end = slots[rows[0]], slots[rows[-1]] + 1
            totals[first:end] += self._candidates.totals(levels, slots[rows] - first, end - first)
        return np.divide(totals, self._count, out=totals)

    def _rows_that_may_link(self, owner: Ints, outsider: Ints) -> Iterator[tuple[Ints, Values]]:
        for span in spans(len(owner), CELLS // self._members.shape[1]):
            values = self._candidates.pair_values(self._members[owner[span]], outsider[span, None])
            # Only an average can carry an outsider that is linked to no member.
            carries = self._candidates.linkage == "average"
            live = np.arange(len(values)) if carries else np.flatnonzero(values.any(axis=1))
            for piece in spans(len(live), CELLS // self._cells_per_row):
                yield span.start + live[piece], values[live[piece]]


class ScoredSubsets:
    """Non-empty subsets, scored by the user's function."""

    def __init__(self, candidates: Scorer, members: Ints, subsets: Subsets) -> None:
        self._candidates, self._members = candidates, members
        self._masks = np.broadcast_to(subsets.masks, (*members.shape, subsets.count))

    def own(self) -> Floats:
        means = [self._mean(self._sets(pattern)) for pattern in range(len(self._members))]
        return np.array(means)

    def joined(self, owner: Ints, outsider: Ints, slots: Ints, length: int) -> Floats:
        totals = np.zeros((length, len(self._candidates)))
        for rows in np.split(np.arange(len(owner)), np.flatnonzero(np.diff(owner)) + 1):
            sets = self._sets(owner[rows[0]]) if len(rows) else []
            for added, slot in zip(outsider[rows].tolist(), slots[rows], strict=True):
                totals[slot] += self._mean([[*members, added] for members in sets])
        return totals

    def _sets(self, pattern: int) -> list[list[int]]:
        return [self._members[pattern][mask].tolist() for mask in self._masks[pattern].T]

    def _mean(self, sets: list[list[int]]) -> Floats:
        return self._candidates.scores(sets).mean(axis=0)


class MemberPairs:
    """The selector `pairs`: a pattern's own pairs, and its single members beside an outsider."""

    def __init__(self, candidates: SetScorer, patterns: Runs, sample: Sample | None) -> None:
        self._candidates, self._patterns, self._sample = candidates, patterns, sample

    def own(self) -> Floats:
        patterns, size = len(self._patterns), int(self._patterns.sizes[0])
        if size == 1:
            # With no pair there is nothing to miss.
            return np.ones((patterns, len(self._candidates)))
        if self._sample is None:
            count, pairs = size * (size - 1) // 2, pairs_within(self._patterns)
        else:
            count, rng = self._sample
            pairs = iter([draw_pairs(rng, self._patterns[np.repeat(np.arange(patterns), count)])])
        totals = np.zeros((patterns, len(self._candidates)))
        for left, right in pairs:
            owner = np.searchsorted(self._patterns.starts, left, side="right") - 1
            totals += self._candidates.pair_totals(left, right, owner, patterns)
        return totals / count

    def joined(self, owner: Ints, outsider: Ints, slots: Ints, length: int) -> Floats:
        members = member_grid(self._patterns)
        if self._sample is not None and self._sample[0] < members.shape[1]:
            count, rng = self._sample
            members = members[:, :1] + rng.integers(members.shape[1], size=(len(members), count))
        count = members.shape[1]
        totals = np.zeros((length, len(self._candidates)))
        for span in spans(len(owner), CELLS // count):
            first, end = slots[span.start], slots[span.stop - 1] + 1
            totals[first:end] += self._candidates.pair_totals(
                members[owner[span]].ravel(),
                np.repeat(outsider[span], count),
                np.repeat(slots[span] - first, count),
                end - first,
            )
        return totals / count


PatternSets = LinkedSubsets | ScoredSubsets | MemberPairs


def pattern_sets(
    candidates: SetScorer, selector: str, patterns: Runs, sample: Sample | None = None
) -> PatternSets:
    """All the sets of some patterns of one size, or an independent sample from each."""
    if selector == "pairs":
        return MemberPairs(candidates, patterns, sample)
    members = member_grid(patterns)
    subsets: Subsets = EverySubset(members.shape[1])
    if sample is not None:
        count, rng = sample
        fewest = np.ones((len(members), count), dtype=int)
        subsets = DrawnSubsets(draw_masks(rng, members.shape[1], fewest))
    if isinstance(candidates, Scorer):
        return ScoredSubsets(candidates, members, subsets)
    return LinkedSubsets(candidates, members, subsets)


def cells_held(selector: str, sizes: Ints, sets: Floats) -> Floats:
    """About how many array cells each pattern takes up in a batch, given its number of sets."""
    return sizes + sets if selector == "pairs" else sizes * (sizes + sets)
