"""Collections and thresholds in; the counts of false and of true sets that each accepts out."""

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.data.batches import CELLS, weighted_spans
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.candidates.partitions import OBSERVATIONS_PER_BATCH
from pattern_bounds.patterns.engines.candidates.subsets import DrawnSubsets
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.losses.block_sets import NO_OUTSIDER, Draws
from pattern_bounds.patterns.engines.losses.enumeration import Enumeration, own_scores
from pattern_bounds.patterns.engines.losses.work import set_counts
from pattern_bounds.progress import tracked
from pattern_bounds.threads import slices


def enumerated_counts(
    candidates: Thresholded, selector: str, data: Patterns, chosen: Bools
) -> tuple[Floats, Floats]:
    """Two matrices [collection, candidate], which are zero but for the `chosen` collections."""
    if selector == "pairs":
        return _pair_counts(candidates, data, chosen)
    patterns = np.flatnonzero(chosen[data.home])
    subsets = set_counts(selector, data.patterns.sizes[patterns])[:, None]

    def by_collection(means: Floats) -> Floats:
        counts = np.zeros((len(chosen), len(candidates)))
        np.add.at(counts, data.home[patterns], np.rint(means * subsets))
        return counts

    if selector == "greedy":
        own, joined = Enumeration(candidates, selector, data).scores(patterns)
        # A pair across two patterns was reached from both sides.
        counted_twice = _pair_counts(candidates, data, chosen)[0]
        return by_collection(joined) - counted_twice, by_collection(own)
    inside = by_collection(own_scores(candidates, data.patterns[patterns]))
    accepted, whole = np.zeros_like(inside), data.collections[chosen]
    every_subset = set_counts(selector, whole.sizes)[:, None]
    accepted[chosen] = np.rint(own_scores(candidates, whole) * every_subset)
    return accepted - inside, inside


def _pair_counts(candidates: Thresholded, data: Patterns, chosen: Bools) -> tuple[Floats, Floats]:
    counts = np.zeros((len(chosen), 2, len(candidates)))
    collections = np.flatnonzero(chosen)
    batches = weighted_spans(data.collections.sizes[collections], OBSERVATIONS_PER_BATCH)
    for span in tracked(batches, "Scoring pairs"):
        for left, right, levels in candidates.linked_pairs(data.collections[collections[span]]):
            first, end = data.collection[left[0]], data.collection[left[-1]] + 1
            is_true = data.pattern[left] == data.pattern[right]
            slots = 2 * (data.collection[left] - first) + is_true
            totals = candidates.totals(levels[:, None], slots, 2 * (end - first))
            counts[first:end] += totals.reshape(end - first, 2, -1)
    return counts[:, 0], counts[:, 1]


def drawn_counts(candidates: Thresholded, draws: Draws) -> Floats:
    """Two rows of counts: for the drawn sets outside a pattern, and for those inside one."""
    levels = _drawn_levels(candidates, draws).reshape(-1, 1)
    return candidates.totals(levels, draws.inside.ravel().astype(np.intp), 2)


def _drawn_levels(candidates: Thresholded, draws: Draws) -> Ints:
    linkage = candidates.link(draws.members, DrawnSubsets(draws.masks))
    levels = linkage.levels.copy()
    group, draw = np.nonzero(draws.outsiders != NO_OUTSIDER)
    order = np.argsort(draws.outsiders[group, draw], kind="stable")
    for span in slices(len(order), 8 * CELLS // draws.members.shape[1]):
        groups, sets = group[order[span]], draw[order[span]]
        # Many draws share an outsider, which is compared with the members once.
        meetings, meeting = np.unique(
            draws.outsiders[groups, sets] * len(levels) + groups, return_inverse=True
        )
        outsider, host = np.divmod(meetings, len(levels))
        to_members = candidates.pair_values(draws.members[host], outsider[:, None])[meeting]

        def pick(array: Floats, groups: Ints = groups, sets: Ints = sets) -> Floats:
            return array[groups, ..., sets][..., None]

        levels[groups, sets] = linkage.joined(pick, to_members)[:, 0]
    return levels
