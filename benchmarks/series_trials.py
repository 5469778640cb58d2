"""Runs bounds on simulated series, and counts how often they fall below the true risk."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.series_laws import Law, best_candidate
from pattern_bounds.arrays import Floats
from pattern_bounds.randomness import stream
from pattern_bounds.series.bounds.certificate import certify
from pattern_bounds.series.dependence.bootstrap import bootstrap_bound
from pattern_bounds.series.dependence.layout import choose_layout
from pattern_bounds.series.dependence.models import Beta
from pattern_bounds.series.long_run.beta import estimated_dependence

DELTA = 0.05
# From the losses and the selected column to a bound on that candidate's risk, or NaN for none.
Method = Callable[[Floats, int], float]

_layout = functools.cache(choose_layout)


@dataclass(frozen=True)
class Outcome:
    runs: int
    failures: float
    slack: float

    def __str__(self) -> str:
        return f"{self.failures:.1%} / {self.slack:.4f}"


def scaled(runs: int, scale: float) -> int:
    return math.ceil(runs * scale)


def trial(
    law: Law, steps: int, candidates: int, runs: int, methods: Sequence[Method]
) -> list[Outcome]:
    """Every method sees the same series, and bounds the candidate with the lowest mean loss."""
    rng = stream(0, f"{law.name} {steps} {candidates}")
    bounds, means = np.empty((len(methods), runs)), np.empty(runs)
    for run in range(runs):
        losses = law.draw(rng, steps, candidates)
        selected = best_candidate(losses)
        means[run] = np.nanmean(losses[:, selected])
        bounds[:, run] = [method(losses, selected) for method in methods]
    return [_outcome(row.clip(means, 1), means, law.risk) for row in bounds]


def _outcome(bounds: Floats, means: Floats, risk: float) -> Outcome:
    given = ~np.isnan(bounds)
    if not given.any():
        return Outcome(0, math.nan, math.nan)
    failures, slacks = bounds[given] < risk, (bounds - means)[given]
    return Outcome(int(given.sum()), float(failures.mean()), float(slacks.mean()))


def declared(beta: Beta) -> Method:
    def bound(losses: Floats, selected: int) -> float:
        steps, candidates = losses.shape
        return certify(losses[:, selected], _layout(steps, DELTA, candidates, beta)).bound

    return bound


def estimated(losses: Floats, selected: int) -> float:
    steps, candidates = losses.shape
    layout = estimated_dependence(losses, lags=None).layout(steps, DELTA, candidates)
    return certify(losses[:, selected], layout).bound


def approximate(losses: Floats, selected: int) -> float:
    found = bootstrap_bound(losses, selected, DELTA, rng_of(losses))
    return np.nan if found is None else found.bound


def rng_of(losses: Floats) -> np.random.Generator:
    """Seeded by the data, so that runs do not share their resamples."""
    return stream(int(np.nansum(losses) * 1000), "resampling")
