"""Group sizes in, the estimated cost of scoring them out; refuses work that is too large."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.batches import pair_counts
from pattern_bounds.patterns.engines.candidates.cost import Cost
from pattern_bounds.patterns.engines.candidates.scorer import Scorer
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded

SetScorer = Thresholded | Scorer

SECOND = 1e9
LONGEST_RUN = 1800 * SECOND
# Past this, a number of minutes would say nothing.
HOPELESS = 100 * LONGEST_RUN
# Subsets are counted as if no group were larger, which keeps every cost finite.
LARGEST_COUNTED = 300
# Losses are held as matrices of units by candidates, and one of this size takes a gigabyte.
MOST_LOSSES = 120_000_000


@dataclass(frozen=True)
class Effort:
    """What the user asked for: never to sample, or a number of sets to draw, or neither."""

    exact: bool = False
    samples: int | None = None

    @property
    def way_out(self) -> str:
        if self.exact:
            return "Leave --exact out: the bound is as valid with sampled sets."
        return "Use --selector pairs, fewer --samples, or a partition with --predicted."


def set_counts(selector: str, sizes: Ints) -> Floats:
    """A group's pairs, or its non-empty subsets."""
    if selector == "pairs":
        return pair_counts(sizes)
    return np.exp2(np.minimum(sizes, LARGEST_COUNTED)) - 1


def cost_of(candidates: SetScorer, selector: str, sizes: Ints, samples: int | None = None) -> Cost:
    """The cost of enumerating, or of drawing `samples` sets from each group."""
    sets = set_counts(selector, sizes) if samples is None else np.full(len(sizes), float(samples))
    if selector != "pairs":
        return candidates.subset_cost(sizes, sets, drawn=samples is not None)
    members = (sizes if samples is None else np.minimum(sizes, samples)).astype(float)
    return Cost(sets * candidates.pair_cost, members * candidates.pair_cost)


def check_feasible(cost: float, task: str, way_out: str) -> None:
    if cost > LONGEST_RUN:
        minutes = f"would take about {cost / (60 * SECOND):,.0f} minutes"
        raise InputError(f"{task} {minutes if cost < HOPELESS else 'cannot finish'}. {way_out}")


def check_matrix_size(units: int, noun: str, candidates: int) -> None:
    if units * candidates > MOST_LOSSES:
        raise InputError(
            f"{candidates:,} candidates on {units:,} {noun} need too much memory. Give at most "
            f"{MOST_LOSSES // units:,} candidates (--thresholds or --predicted)."
        )
