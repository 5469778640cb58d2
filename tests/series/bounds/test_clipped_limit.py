"""The certified bound on a series: its oracle, its lemma, and its chance of failure."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from pattern_bounds.series.bounds.certificate import certify
from pattern_bounds.series.dependence.layout import BlockLayout
from pattern_bounds.series.dependence.models import (
    Exponential,
    Independent,
    Lagged,
    Markov,
    first_lag_below,
)
from pattern_bounds.stats.upper_limit import upper_limit
from tests.stats import race

CLIPPED = BlockLayout(
    blocks=14, length=26, gap=3, coupling=0.01, level=0.02, spacing=4, allowance=0.004, excess=0.003
)


def clipped_layout(steps, length, gap, spacing, beta, delta=0.05, candidates=1):
    blocks = (steps + gap) // (length + gap)
    coupling = (blocks - 1) * beta(gap + 1)
    level = (delta - coupling) / candidates
    return BlockLayout(
        blocks, length, gap, coupling, level, spacing, 2e-4 + beta(spacing) / 2, 2e-4
    )


def literal_blocks(losses, layout):
    for i in range(layout.blocks):
        rows = [losses[i * (layout.length + layout.gap) + j] for j in range(layout.length)]
        complete = [loss for loss in rows if not math.isnan(loss)]
        yield sum(complete) / layout.length, len(complete) / layout.length


def literal_ceiling(points, risk, excess):
    chances = stats.binom.pmf(range(points + 1), points, risk)
    low, high = risk, 1.0
    for _ in range(44):
        middle = (low + high) / 2
        above = sum(p * max(0, k / points - middle) for k, p in enumerate(chances))
        low, high = (middle, high) if above > excess else (low, middle)
    return high


def some_losses(seed, missing):
    rng = np.random.default_rng(seed)
    losses = rng.random(420) ** 9
    losses[29:55] = 0.95
    losses[rng.random(420) < missing] = np.nan
    if missing:
        losses[58:90] = np.nan
    return losses


@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("seed", range(3))
def test_matches_a_literal_fixed_point_from_above(seed, missing):
    losses = some_losses(seed, missing)
    totals, weights = zip(*literal_blocks(losses, CLIPPED), strict=True)
    bound = 1.0
    for _ in range(15):
        ceiling = literal_ceiling(26 // 4, bound, 0.003)
        numerators = [min(total, ceiling) + 0.004 for total in (1, *totals)]
        bound = race.quantile(numerators, (1, *weights), 0.02)
    result = certify(losses, CLIPPED)
    assert ceiling < 0.9
    assert 0 <= result.bound - bound < 5e-4
    assert 0 <= result.ceiling - ceiling < 1e-3


@pytest.mark.parametrize("missing", [0, 0.2])
def test_without_clipping_it_is_the_upper_limit_of_the_block_means(missing):
    layout = replace(CLIPPED, spacing=None, allowance=0, excess=0)
    losses = some_losses(0, missing)
    totals, weights = np.array(list(literal_blocks(losses, layout))).T
    means = totals / np.where(weights > 0, weights, 1)
    assert certify(losses, layout).bound == pytest.approx(upper_limit(means, 0.02, weights))


@pytest.mark.parametrize("risk", [0.002, 0.1, 0.6])
@pytest.mark.parametrize("correlation", [0.3, 0.8, 0.95])
def test_clipping_a_markov_chain_removes_at_most_the_allowance(risk, correlation):
    matrix = correlation * np.eye(2) + (1 - correlation) * np.array([1 - risk, risk])
    beta = Markov(matrix)
    layout = clipped_layout(600, 600, 0, first_lag_below(beta, 2e-4, 300), beta)
    # The exact law of (ones so far, current state), one row at a time.
    law = np.zeros((layout.length + 1, 2))
    law[0] = 1 - risk, risk
    for _ in range(layout.length):
        law = law @ matrix
        law[:, 1] = np.roll(law[:, 1], 1)
    means = np.arange(layout.length + 1) / layout.length
    assert layout.ceiling(risk) < 1
    assert law.sum(axis=1) @ np.maximum(means - layout.ceiling(risk), 0) <= layout.allowance


def runs_of_equal_losses(rng, steps, risk):
    return (rng.random(steps // 10 + 2) < risk).repeat(10)[rng.integers(10) :][:steps] * 1.0


def redrawn_losses(rng, steps, risk):
    return (rng.random(steps + 1) < risk)[np.cumsum(rng.random(steps) < 0.5)] * 1.0


def losses_missing_after_zeros(rng, steps, risk):
    """A zero goes missing half the time, and `risk` is the risk given a complete row."""
    losses = redrawn_losses(rng, steps, risk / (2 - risk))
    return np.where((losses == 0) & (rng.random(steps) < 0.5), np.nan, losses)


@pytest.mark.parametrize(
    ("draw", "beta", "risk"),
    [
        (runs_of_equal_losses, Lagged(Independent(), 9), 0.1),
        (runs_of_equal_losses, Lagged(Independent(), 9), 0.001),
        (redrawn_losses, Exponential(1, math.log(2)), 0.3),
        (losses_missing_after_zeros, Exponential(1, math.log(2)), 0.1),
    ],
)
def test_the_best_of_three_fails_no_more_often_than_delta(draw, beta, risk):
    rng, delta, runs, steps = np.random.default_rng(0), 0.3, 200, 20_000
    layout = clipped_layout(steps, 180, 17, 10, beta, delta, candidates=3)
    bounds = np.array(
        [
            certify(min((draw(rng, steps, risk) for _ in range(3)), key=np.nanmean), layout).bound
            for _ in range(runs)
        ]
    )
    assert (bounds < risk).sum() <= stats.binom.ppf(0.99, runs, delta)
    assert bounds.mean() < risk + 0.015
