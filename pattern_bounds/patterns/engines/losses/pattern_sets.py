"""A batch of patterns in, the mean score of their sets out: alone, and with an outsider added.

Each class holds a batch of N patterns of one size. `own()` is [N, K]. `joined` takes rows of
(pattern in the batch, outsider, slot), sorted by slot, and sums their mean scores by slot. It gives
only the slots where something may link, and their sums [slot, K].
"""

from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.batches import CELLS, draw_pairs, member_grid, pairs_within
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.engines.candidates.scorer import Scorer
from pattern_bounds.patterns.engines.candidates.subsets import (
    DrawnSubsets,
    EverySubset,
    Subsets,
    Values,
    draw_masks,
)
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.losses.work import SetScorer
from pattern_bounds.threads import slices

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

    def joined(self, owner: Ints, outsider: Ints, slots: Ints) -> tuple[Ints, Floats]:
        sums = _SlotSums(len(self._candidates))
        for rows, to_members in self._rows_that_may_link(owner, outsider):
            levels = self._linkage.joined(itemgetter(owner[rows]), to_members)
            used, place = _compact(slots[rows])
            sums.add(used, self._candidates.totals(levels, place, len(used)))
        return sums.divided_by(self._count)

    def _rows_that_may_link(self, owner: Ints, outsider: Ints) -> Iterator[tuple[Ints, Values]]:
        for span in slices(len(owner), CELLS // self._members.shape[1]):
            values = self._candidates.pair_values(self._members[owner[span]], outsider[span, None])
            any_row = self._candidates.accepts_unlinked("greedy")
            live = np.arange(len(values)) if any_row else np.flatnonzero(values.any(axis=1))
            for piece in slices(len(live), CELLS // self._cells_per_row):
                yield span.start + live[piece], values[live[piece]]


class ScoredSubsets:
    """Non-empty subsets, scored by the user's function."""

    def __init__(self, candidates: Scorer, members: Ints, subsets: Subsets) -> None:
        self._candidates, self._members = candidates, members
        self._masks = np.broadcast_to(subsets.masks, (*members.shape, subsets.count))

    def own(self) -> Floats:
        means = [self._mean(self._sets(pattern)) for pattern in range(len(self._members))]
        return np.array(means)

    def joined(self, owner: Ints, outsider: Ints, slots: Ints) -> tuple[Ints, Floats]:
        used, place = _compact(slots)
        totals = np.zeros((len(used), len(self._candidates)))
        for rows in np.split(np.arange(len(owner)), np.flatnonzero(np.diff(owner)) + 1):
            sets = self._sets(owner[rows[0]]) if len(rows) else []
            for added, slot in zip(outsider[rows].tolist(), place[rows], strict=True):
                totals[slot] += self._mean([[*members, added] for members in sets])
        return used, totals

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

    def joined(self, owner: Ints, outsider: Ints, slots: Ints) -> tuple[Ints, Floats]:
        members = member_grid(self._patterns)
        if self._sample is not None and self._sample[0] < members.shape[1]:
            count, rng = self._sample
            members = members[:, :1] + rng.integers(members.shape[1], size=(len(members), count))
        count = members.shape[1]
        sums = _SlotSums(len(self._candidates))
        for span in slices(len(owner), CELLS // count):
            used, place = _compact(slots[span])
            left, right = members[owner[span]].ravel(), np.repeat(outsider[span], count)
            sums.add(
                used, self._candidates.pair_totals(left, right, np.repeat(place, count), len(used))
            )
        return sums.divided_by(count)


def _compact(slots: Ints) -> tuple[Ints, Ints]:
    """The distinct slots among sorted ones, and where each is among those."""
    new = np.diff(slots, prepend=-1) != 0
    return slots[new], np.cumsum(new) - 1


class _SlotSums:
    """Sums that arrive in pieces. A piece may begin with the slot that the last one ended on."""

    def __init__(self, candidates: int) -> None:
        self._slots: list[Ints] = [np.zeros(0, dtype=np.intp)]
        self._sums: list[Floats] = [np.zeros((0, candidates))]

    def add(self, slots: Ints, sums: Floats) -> None:
        if len(self._slots[-1]) and self._slots[-1][-1] == slots[0]:
            self._sums[-1][-1] += sums[0]
            slots, sums = slots[1:], sums[1:]
        if len(slots):
            self._slots.append(slots)
            self._sums.append(sums)

    def divided_by(self, count: int) -> tuple[Ints, Floats]:
        sums = np.concatenate(self._sums)
        return np.concatenate(self._slots), np.divide(sums, count, out=sums)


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
