"""Runs bounds on simulated series, and counts how often they fall below the true risk."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.randomness import stream
from pattern_bounds.selection.assemble import best_first
from pattern_bounds.series.data.steps import (
    complete_rows,
    complete_steps,
    mean_of_complete,
    step_losses,
)
from pattern_bounds.series.mixing.bounds.certificate import certify
from pattern_bounds.series.mixing.bounds.certifier import Certifier, floors_of
from pattern_bounds.series.mixing.dependence.beta import Certifiable, estimated_dependence
from pattern_bounds.series.mixing.dependence.bootstrap import bootstrap_bound
from pattern_bounds.series.mixing.dependence.decay import slowest_decay
from pattern_bounds.series.mixing.dependence.drift import check_drift
from pattern_bounds.series.mixing.dependence.layout import choose_layout
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.dependence.refute import check_beta
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries
from pattern_bounds.series.mixing.sample.scored import Scored
from pattern_bounds.series.mixing.sections.notices import dependence_notices
from simulations.series_laws import Law, best_candidate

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


def declared(beta: Beta, limit: str = "gaffke") -> Method:
    def bound(losses: Floats, selected: int) -> float:
        steps, candidates = losses.shape
        return certify(losses[:, selected], _layout(steps, DELTA, candidates, beta), limit).bound

    return bound


def estimated(losses: Floats, selected: int) -> float:
    """The default path of `mixing`, without the report around it."""
    sample = _sample(losses)
    floors = floors_of(sample, best_first(mean_of_complete(losses)))
    return Certifier(sample, "gaffke", floors).bound(selected)


def _sample(losses: Floats) -> CertifiedSeries:
    scored = Scored(("",) * losses.shape[1], losses, 1.0, "", {})
    step = np.arange(len(losses))
    steps = step_losses(losses, complete_rows(losses), step, 1.0)
    return CertifiedSeries(
        scored, steps, step, estimated_dependence(losses, None), Certifiable(0, DELTA)
    )


@dataclass(frozen=True)
class DefaultPath:
    """Shares of runs. `slack` is the mean slack over that of the blocks alone."""

    fails: float
    fails_silently: float
    blocks_fail: float
    warns: float
    drifts: float
    slack: float


def default_path(law: Law, steps: int, candidates: int, runs: int, seed: int = 0) -> DefaultPath:
    """Runs `mixing` with no model of β, up to its bound and its warnings about dependence."""
    rng = stream(seed, f"default path {law.name} {steps} {candidates}")
    rows = []
    for _ in range(runs):
        sample = _sample(losses := law.draw(rng, steps, candidates))
        best = best_first(means := mean_of_complete(losses))
        selected, floors = best[0], floors_of(sample, best)
        certifier = Certifier(sample, "gaffke", {})
        blocks = certifier.bound(selected)
        check = check_beta(losses, selected, sample.dependence.beta)
        drift = check_drift(losses, selected, None)
        count = certifier.layout(selected).blocks
        warns = any(dependence_notices(sample, check, drift, bool(floors), count))
        bound = max(blocks, floors.get(selected, 0.0))
        rows.append((means[selected], blocks, bound, warns, drift.drifts))
    mean, plain, bounds, warned, drifts = np.array(rows).T
    fails = bounds < law.risk
    shares = (fails, fails & (warned == 0), plain < law.risk, warned, drifts)
    slack = np.mean(bounds - mean) / np.mean(plain - mean)
    return DefaultPath(*map(float, [*map(np.mean, shares), slack]))


def approximate(losses: Floats, selected: int) -> float:
    found = bootstrap_bound(
        losses, selected, slowest_decay(complete_steps(losses)), DELTA, rng_of(losses)
    )
    return np.nan if found is None else found.bound


def rng_of(losses: Floats) -> np.random.Generator:
    """Seeded by the data, so that runs do not share their resamples."""
    return stream(int(np.nansum(losses) * 1000), "resampling")
