"""Collections and candidates in, each collection's loss out: exact, or sampled conservatively."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.patterns.data.batches import common_refinement
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.candidates.partitions import Partitions, closure
from pattern_bounds.patterns.engines.candidates.scorer import Scorer
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.losses.block_counts import drawn_counts, enumerated_counts
from pattern_bounds.patterns.engines.losses.block_plan import (
    SamplingPlan,
    check_closure,
    plan_sampling,
)
from pattern_bounds.patterns.engines.losses.block_sets import draw_sets, every_set
from pattern_bounds.patterns.engines.losses.overlaps import Overlaps, true_shares
from pattern_bounds.patterns.engines.losses.work import Effort, SetScorer
from pattern_bounds.progress import tracked
from pattern_bounds.selection.pattern_sections import Sampling
from pattern_bounds.stats.covering import Metric, entropy_integral

SETS_AT_ONCE = 10_000
# A closed form reads each observation about this many times.
READS_PER_OVERLAP = 30


@dataclass(frozen=True)
class ScoreGaps:
    """`squared(k)` is ℓₙ² from candidate k to each candidate, and reads about `cells` cells."""

    squared: Callable[[int], Floats]
    cells: int


@dataclass(frozen=True)
class BlockLosses:
    """`values` is [collection, candidate]. Only the subset loss has `gaps` between scores."""

    values: Floats
    gaps: ScoreGaps | None = None
    sampling: Sampling | None = None

    def score_entropy(self) -> float | None:
        """Dudley's integral for the distance between the candidates' scores."""
        if (gaps := self.gaps) is None:
            return None
        count = self.values.shape[1]
        metric = Metric(count, lambda k: np.sqrt(np.maximum(gaps.squared(k), 0)), gaps.cells)
        return entropy_integral(metric)


def as_judged(candidates: SetScorer | Partitions, data: Patterns) -> SetScorer | Partitions:
    """The linkage `closure` turns thresholds into partitions."""
    if isinstance(candidates, Thresholded) and candidates.linkage == "closure":
        check_closure(candidates, data)
        return closure(candidates, data)
    return candidates


def bcubed_losses(candidates: Partitions, data: Patterns) -> BlockLosses:
    columns = tracked(candidates.groups, "Counting overlaps")
    return BlockLosses(np.column_stack([Overlaps(data, g).bcubed_losses() for g in columns]))


def subset_losses(
    candidates: SetScorer | Partitions,
    selector: str,
    data: Patterns,
    effort: Effort,
    rng: np.random.Generator,
) -> BlockLosses:
    if isinstance(candidates, Partitions):
        return _partition_losses(candidates, selector, data)
    plan = plan_sampling(candidates, selector, data, effort)
    if isinstance(candidates, Scorer):
        errors, gaps = _scorer_errors(candidates, selector, data, plan, rng)
    else:
        errors, gaps = _threshold_errors(candidates, selector, data, plan, rng)
    # One extra, wholly wrong set keeps the root of a sampled mean from being too low on average.
    extra = plan.sampled[:, None]
    values = np.sqrt(np.clip((errors + extra) / (plan.sets[:, None] + extra), 0, 1))
    units, floor = int(plan.sampled.sum()), 1 / math.sqrt(plan.samples + 1)
    sampling = Sampling(size=plan.samples, floor=floor, units=units) if units else None
    return BlockLosses(values, gaps, sampling)


def _nested_gaps(accepted: Floats) -> ScoreGaps:
    """Nested 0/1 scores differ on exactly the sets that one accepts beyond the other."""
    return ScoreGaps(lambda k: np.abs(accepted - accepted[k]), len(accepted))


def _partition_losses(candidates: Partitions, selector: str, data: Patterns) -> BlockLosses:
    values = np.zeros((len(data.collections), len(candidates)))
    # The share of sets accepted, less the share of true sets, which is the same for all.
    accepted = np.zeros(len(candidates))
    for k in tracked(range(len(candidates)), "Counting overlaps"):
        missed, false = Overlaps(data, candidates.groups[k]).error_shares(selector)
        values[:, k], accepted[k] = np.sqrt(np.clip(missed + false, 0, 1)), (false - missed).mean()
    if candidates.nested:
        return BlockLosses(values, _nested_gaps(accepted))

    def squared(k: int) -> Floats:
        by_both = np.zeros(len(candidates))
        for other, groups in enumerate(candidates.groups):
            meet = common_refinement(groups, candidates.groups[k])
            missed, false = Overlaps(data, meet).error_shares(selector)
            by_both[other] = (false - missed).mean()
        return (accepted - by_both) + (accepted[k] - by_both)

    return BlockLosses(values, ScoreGaps(squared, READS_PER_OVERLAP * len(data) * len(candidates)))


def _threshold_errors(
    candidates: Thresholded,
    selector: str,
    data: Patterns,
    plan: SamplingPlan,
    rng: np.random.Generator,
) -> tuple[Floats, ScoreGaps]:
    false, found = enumerated_counts(candidates, selector, data, ~plan.sampled)
    true_sets = np.where(plan.sampled, 0, plan.true_sets)
    for collection in tracked(np.flatnonzero(plan.sampled).tolist(), "Sampling collections"):
        for draws in draw_sets(selector, data, collection, plan.samples, rng):
            outside, inside = drawn_counts(candidates, draws)
            false[collection] += outside
            found[collection] += inside
            true_sets[collection] += draws.inside.sum()
    accepted = ((false + found) / plan.sets[:, None]).mean(axis=0)
    return true_sets[:, None] - found + false, _nested_gaps(accepted)


def _scorer_errors(
    candidates: Scorer, selector: str, data: Patterns, plan: SamplingPlan, rng: np.random.Generator
) -> tuple[Floats, ScoreGaps]:
    collections = len(data.collections)
    errors = np.zeros((collections, len(candidates)))
    products = np.zeros((len(candidates), len(candidates)))
    for collection in tracked(range(collections), "Scoring collections"):
        if plan.sampled[collection]:
            draws = draw_sets(selector, data, collection, plan.samples, rng)
            sets: Iterator[Sequence[int]] = (members for some in draws for members in some.sets())
        else:
            sets = every_set(selector, data, collection)
        while batch := list(islice(sets, SETS_AT_ONCE)):
            scores = candidates.scores(batch)
            errors[collection] += ((_inside(batch, data)[:, None] - scores) ** 2).sum(axis=0)
            products += scores.T @ scores / (plan.sets[collection] * collections)
    squares = np.diag(products)
    return errors, ScoreGaps(lambda k: squares + squares[k] - 2 * products[k], len(candidates))


def _inside(sets: list[Sequence[int]], data: Patterns) -> Bools:
    # A pattern's members are consecutive.
    return data.pattern[list(map(min, sets))] == data.pattern[list(map(max, sets))]


def never_linking_losses(loss: str, selector: str, data: Patterns) -> Floats:
    apart = Overlaps(data, np.arange(len(data)))
    if loss == "bcubed":
        return apart.bcubed_losses()
    return np.sqrt(np.clip(apart.error_shares(selector)[0], 0, 1))


def zero_function_losses(selector: str, data: Patterns) -> Floats:
    return np.sqrt(true_shares(data, selector))
