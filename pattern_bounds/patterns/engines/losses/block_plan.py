"""Collections in, the choice to enumerate or to sample each one's sets out.

The choice for a collection depends on that collection and on their number, never on the others'
content, so the losses stay independent and identically distributed.
"""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.patterns.data.batches import pair_counts, sums_by
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.candidates.cost import IMPOSSIBLE
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.losses.enumeration import Enumeration
from pattern_bounds.patterns.engines.losses.work import (
    SECOND,
    Effort,
    SetScorer,
    check_feasible,
    cost_of,
    set_counts,
)

# A collection is enumerated within its equal share of this, or if sampling would save little.
EXACT_BUDGET = 12 * SECOND
SAVING_WORTH_SAMPLING = 8
# The time for one collection's drawn pairs, which fixes how many are drawn.
PAIR_SAMPLING_TIME = 0.03 * SECOND
FEWEST_PAIR_SAMPLES = 2**14 - 1


@dataclass(frozen=True)
class SamplingPlan:
    """Per collection: `sets` are scored (at least 1); `true_sets` holds only if not `sampled`."""

    sampled: Bools
    samples: int
    sets: Floats
    true_sets: Floats


def plan_sampling(
    candidates: SetScorer, selector: str, data: Patterns, effort: Effort
) -> SamplingPlan:
    samples = effort.samples or _default_samples(candidates, selector)
    true_sets = sums_by(data.home, set_counts(selector, data.patterns.sizes))
    sets = _selected_sets(selector, data)
    whole = _enumeration_costs(candidates, selector, data)
    drawn = _sampling_costs(candidates, selector, data, samples)
    sampled = ((sets > samples) | (whole >= IMPOSSIBLE)) & (not effort.exact)
    if effort.samples is None:
        affordable = np.maximum(EXACT_BUDGET / len(sets), SAVING_WORTH_SAMPLING * drawn)
        sampled &= (whole > affordable) | (whole >= IMPOSSIBLE)
    check_feasible(
        float(np.where(sampled, drawn, whole).sum()),
        f"{'--exact with ' if effort.exact else ''}--selector {selector} on collections of up to "
        f"{data.collections.sizes.max():,} observations and patterns of up to "
        f"{data.patterns.sizes.max():,}",
        effort.way_out,
    )
    return SamplingPlan(
        sampled, samples, np.where(sampled, samples, np.maximum(sets, 1)), true_sets
    )


def check_closure(candidates: Thresholded, data: Patterns) -> None:
    check_feasible(
        float(_pair_costs(candidates, data).sum()),
        f"Comparing every pair in collections of up to {data.collections.sizes.max():,} "
        "observations, as the linkage closure does,",
        "Give the close pairs with --pairs, or the groups with --predicted.",
    )


def _default_samples(candidates: SetScorer, selector: str) -> int:
    if selector != "pairs":
        return candidates.collection_samples
    return max(
        2 ** int(np.log2(PAIR_SAMPLING_TIME / candidates.pair_cost)) - 1, FEWEST_PAIR_SAMPLES
    )


def _selected_sets(selector: str, data: Patterns) -> Floats:
    if selector != "greedy":
        return set_counts(selector, data.collections.sizes)
    sizes = data.patterns.sizes
    subsets, outsiders = set_counts(selector, sizes), data.collections.sizes[data.home] - sizes
    return sums_by(data.home, subsets + (subsets - sizes / 2) * outsiders)


def _pair_costs(candidates: SetScorer, data: Patterns) -> Floats:
    if candidates.listed is not None:
        return np.zeros(len(data.collections))
    return pair_counts(data.collections.sizes) * candidates.pair_cost


def _enumeration_costs(candidates: SetScorer, selector: str, data: Patterns) -> Floats:
    if selector == "all":
        return cost_of(candidates, selector, data.collections.sizes).own
    costs = _pair_costs(candidates, data)
    if selector == "greedy":
        costs += sums_by(data.home, Enumeration(candidates, selector, data).costs())
    return costs


def _sampling_costs(candidates: SetScorer, selector: str, data: Patterns, samples: int) -> Floats:
    if selector != "greedy":
        return cost_of(candidates, selector, data.collections.sizes, samples).own
    # Nearly all the sets of `greedy` come from a collection's largest patterns.
    largest = data.largest_patterns
    cost = cost_of(candidates, selector, largest, samples)
    meetings = np.minimum(data.collections.sizes, samples) * largest
    return cost.own + cost.per_outsider + candidates.meeting_cost(meetings)
