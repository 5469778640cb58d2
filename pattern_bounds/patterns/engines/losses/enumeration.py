"""Patterns in, the exact mean scores of their sets out: alone, and with each outsider added."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.batches import equal_sized
from pattern_bounds.patterns.data.patterns import Patterns, Runs
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.losses.pattern_sets import cells_held, pattern_sets
from pattern_bounds.patterns.engines.losses.work import SetScorer, cost_of, set_counts
from pattern_bounds.progress import tracked


class Enumeration:
    """Where pairs are listed, only the outsiders linked to some member are visited."""

    def __init__(self, candidates: SetScorer, selector: str, data: Patterns) -> None:
        self._candidates, self._selector, self._data = candidates, selector, data
        self._neighbours = _neighbours(candidates, selector, data)
        self._outsiders: Ints = data.collections.sizes[data.home] - data.patterns.sizes
        if self._neighbours is not None:
            self._outsiders = self._neighbours[0].sizes

    def costs(self) -> Floats:
        """For each pattern."""
        cost = cost_of(self._candidates, self._selector, self._data.patterns.sizes)
        return cost.own + self._outsiders * cost.per_outsider

    def scores(self, which: Ints) -> tuple[Floats, Floats]:
        """For these patterns: the mean score of their sets, and its sum over the outsiders."""
        own, joined = np.zeros((2, len(which), len(self._candidates)))
        sizes = self._data.patterns.sizes[which]
        cells = cells_held(self._selector, sizes, set_counts(self._selector, sizes))
        batches = equal_sized(sizes, cells + self._outsiders[which] + len(self._candidates))
        for batch in tracked(batches, "Scoring every set"):
            sets = pattern_sets(self._candidates, self._selector, self._data.patterns[which[batch]])
            owner, outsider = self._rows(which[batch])
            own[batch] = sets.own()
            slots, totals = sets.joined(owner, outsider, owner)
            joined[batch[slots]] = totals
        return own, joined

    def _rows(self, patterns: Ints) -> tuple[Ints, Ints]:
        if self._neighbours is not None:
            runs, outsiders = self._neighbours
            owner, position = runs[patterns].members()
            return owner, outsiders[position]
        owner, observation = self._data.collections[self._data.home[patterns]].members()
        outside = self._data.pattern[observation] != patterns[owner]
        return owner[outside], observation[outside]


def _neighbours(candidates: SetScorer, selector: str, data: Patterns) -> tuple[Runs, Ints] | None:
    """Each pattern's run in a list of the outsiders that could join it, if few can."""
    if not isinstance(candidates, Thresholded) or candidates.score.listed is None:
        return None
    if candidates.accepts_unlinked(selector):
        return None
    left, right = candidates.score.listed
    links = (data.pattern[left] != data.pattern[right]) & (candidates.pair_levels(left, right) > 0)
    member = np.concatenate([left[links], right[links]])
    other = np.concatenate([right[links], left[links]])
    pattern, outsider = np.divmod(np.unique(data.pattern[member] * len(data) + other), len(data))
    counts = np.bincount(pattern, minlength=len(data.patterns))
    return Runs(np.cumsum(counts) - counts, counts), outsider


def own_scores(candidates: SetScorer, groups: Runs) -> Floats:
    """The mean score of all non-empty subsets of each group."""
    means = np.zeros((len(groups), len(candidates)))
    cells = cells_held("all", groups.sizes, set_counts("all", groups.sizes)) + len(candidates)
    for batch in tracked(equal_sized(groups.sizes, cells), "Scoring every set"):
        means[batch] = pattern_sets(candidates, "all", groups[batch]).own()
    return means
