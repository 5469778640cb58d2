"""A series' risk and variance in; the bound on a longer one out. A plan, not a guarantee."""

import math
from functools import partial

import numpy as np

from pattern_bounds.selection.gate import Projection
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.series.mixing.bounds.published import ball_theorem
from pattern_bounds.series.mixing.dependence.layout import Autocorrelation, BlockLayout
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.dependence.published_layout import published_layout
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries
from pattern_bounds.stats.projection import projected_limit

CEILING_ROUNDS = 4
SHRINKING_TERMS = ("complexity", "confidence")


def projected_series(layout: BlockLayout, beta: Beta, risk: float, variance: float) -> float:
    """For losses in [0, 1] with this variance whose autocorrelation is β."""
    variance *= float(Autocorrelation(beta, layout.length).variance_of_mean(layout.length))
    bound = 1.0
    for _ in range(CEILING_ROUNDS):
        limit = projected_limit(layout.blocks, risk, variance, layout.level, layout.ceiling(bound))
        bound = min(1.0, limit + layout.allowance)
    return bound


def projection_of(sample: CertifiedSeries, selected: int) -> Projection | None:
    beta = sample.dependence.beta
    if beta is None:
        return None
    if sample.scored.trained_in_sample:
        return partial(_ball_bound, sample, ball_theorem(sample), beta)
    losses = sample.losses[:, selected]
    risk, variance = float(np.nanmean(losses)), float(np.nanvar(losses))

    def projection(steps: int) -> float:
        layout = sample.dependence.layout(steps, sample.part.delta, sample.losses.shape[1])
        return sample.largest * projected_series(layout, beta, risk, variance)

    return projection


def _ball_bound(sample: CertifiedSeries, theorem: Theorem, beta: Beta, steps: int) -> float:
    """Its complexity and confidence terms fall about as 1/√μ, and the others stay."""
    layout = published_layout(steps, sample.part.delta, 1, beta)
    if theorem.blocks is None or layout is None:
        return sample.largest
    shrink = math.sqrt(theorem.blocks / layout.blocks)
    terms = theorem.terms.items()
    return sum(term * (shrink if name in SHRINKING_TERMS else 1) for name, term in terms)
