"""Rough costs in nanoseconds, from sizes alone. They decide what is enumerated or refused.

They are formulas and never timings, so that a run repeats on any machine.
"""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.candidates.batches import pair_counts
from pattern_bounds.patterns.candidates.scorer import Scorer
from pattern_bounds.patterns.candidates.thresholded import Thresholded

SetScorer = Thresholded | Scorer

SECOND = 1e9
LONGEST_RUN = 1800 * SECOND
# Stands for work that does not fit in memory. It is finite, so that zero times it is zero.
IMPOSSIBLE = 1e100
LARGEST_ARRAY_BYTES = 8.1e8
LARGEST_ENUMERATED = {"complete": 24, "average": 23, "single": 20, "scorer": 20}
# Per subset: the fixed cost, and the cost for each member of the group.
ENUMERATED_COST = {"complete": (5, 0), "average": (40, 0), "single": (5, 8)}
DRAWN_COST = {"complete": (5, 0.3), "average": (40, 2), "single": (5, 8)}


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


@dataclass(frozen=True)
class Cost:
    """For each group: scoring its own sets, and scoring them with one outsider added."""

    own: Floats
    per_outsider: Floats


def set_counts(selector: str, sizes: Ints) -> Floats:
    """A group's pairs, or its non-empty subsets; the count is capped where it is hopeless."""
    return pair_counts(sizes) if selector == "pairs" else np.exp2(np.minimum(sizes, 300)) - 1


def cost_of(candidates: SetScorer, selector: str, sizes: Ints, samples: int | None = None) -> Cost:
    """The cost of enumerating, or of drawing `samples` sets from each group."""
    size = sizes.astype(float)
    sets = set_counts(selector, sizes) if samples is None else np.full(len(sizes), float(samples))
    if selector == "pairs":
        members = size if samples is None else np.minimum(size, samples)
        return Cost(sets * candidates.pair_cost, members * candidates.pair_cost)
    if isinstance(candidates, Scorer):
        kind, memory = "scorer", np.zeros(len(sizes))
        own = per_outsider = sets * candidates.pair_cost * (1 + size / 10)
    else:
        kind = candidates.linkage
        fixed, per_member = (ENUMERATED_COST if samples is None else DRAWN_COST)[kind]
        per_pair = {"complete": 0, "average": 0.2 * (samples is not None), "single": 4}[kind]
        each_set = sets * (fixed + per_member * size)
        own = each_set + pair_counts(sizes) * (candidates.pair_cost + per_pair * sets)
        per_outsider = each_set + size * candidates.pair_cost
        memory = size**2 * (16 if kind == "average" else 1 + (len(candidates) > 254))
    if samples is None:
        too_large = sizes > LARGEST_ENUMERATED[kind]
    else:
        too_large = np.maximum(memory, sets * size * (3 if kind == "complete" else 10))
        too_large = too_large > LARGEST_ARRAY_BYTES
    return Cost(np.where(too_large, IMPOSSIBLE, own), np.where(too_large, IMPOSSIBLE, per_outsider))


def check_feasible(cost: float, task: str, way_out: str) -> None:
    if cost > LONGEST_RUN:
        verdict = "cannot finish"
        if cost < 100 * LONGEST_RUN:
            verdict = f"would take about {cost / (60 * SECOND):,.0f} minutes"
        raise InputError(f"{task} {verdict}. {way_out}")
