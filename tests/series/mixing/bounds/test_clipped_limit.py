"""The certified bound on a series: its oracle, its lemma, and its chance of failure."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from pattern_bounds.series.mixing.bounds.certificate import certify, certify_excess
from pattern_bounds.series.mixing.bounds.clipped_limit import limit_at
from pattern_bounds.series.mixing.dependence.layout import BlockLayout
from pattern_bounds.series.mixing.dependence.models import (
    Exponential,
    Independent,
    Lagged,
    Markov,
    first_lag_below,
)
from pattern_bounds.stats.betting_limit import betting_limit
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
    for name, limit in (("gaffke", upper_limit), ("betting", betting_limit)):
        assert certify(losses, layout, name).bound == pytest.approx(limit(means, 0.02, weights))


def literal_betting(blocks, ceiling, allowance, level):
    low, high = 0.0, 1.0
    for _ in range(30):
        u, wealth = (low + high) / 2, 0.0
        for stake in (2 ** (j / 4) for j in range(-24, 40)):
            if stake * (ceiling - u + allowance) < 1:
                terms = (min(z - u * w, ceiling - u) + allowance for z, w in blocks)
                wealth += math.prod(1 - stake * term for term in terms) / 64
        low, high = (low, u) if wealth >= 1 / level else (u, high)
    return high


@pytest.mark.parametrize("missing", [0, 0.2])
def test_betting_matches_a_literal_fixed_point_from_above(missing):
    losses, bound = some_losses(0, missing), 1.0
    layout = replace(CLIPPED, spacing=1)
    for _ in range(8):
        ceiling = literal_ceiling(26, bound, 0.003)
        bound = literal_betting(list(literal_blocks(losses, layout)), ceiling, 0.004, 0.02)
    assert ceiling < 0.9
    assert -1e-8 <= certify(losses, layout, "betting").bound - bound < 5e-4


def test_the_betting_limit_errs_upward():
    blocks = list(literal_blocks(some_losses(1, 0.2), CLIPPED))
    found = limit_at(*np.array(blocks).T, 0.7, 0.004, 0.02, "betting")
    assert 0 <= found - literal_betting(blocks, 0.7, 0.004, 0.02) < 1e-8


def test_a_lower_ceiling_never_raises_the_betting_limit():
    """Theorem 5 needs this, and stakes that scale with the range would break it."""
    totals, weights = np.array(list(literal_blocks(some_losses(1, 0.2), CLIPPED))).T
    ceilings = np.linspace(0.05, 1, 40)
    bounds = [limit_at(totals, weights, top, 0.004, 0.02, "betting") for top in ceilings]
    assert (np.diff(bounds) >= 0).all()


@pytest.mark.parametrize("limit", ["gaffke", "betting"])
@pytest.mark.parametrize("chance", [0.01, 0.05, 0.3])
def test_blocks_at_the_ceiling_or_zero_fail_within_delta_exactly(limit, chance):
    """Blocks that reach the ceiling leave the limit no room, so its failures can be counted."""
    blocks, ceiling, level = 40, 0.4, 0.2
    bounds = [
        limit_at(ceiling * (np.arange(blocks) < high), np.ones(blocks), ceiling, 1e-9, level, limit)
        for high in range(15)
    ]
    assert bounds[-1] > ceiling * chance
    fails = np.array(bounds) < ceiling * chance
    assert stats.binom.pmf(range(15), blocks, chance) @ fails <= level


@pytest.mark.parametrize("missing", [0, 0.2])
def test_a_difference_is_clipped_at_the_ceiling_of_its_first_loss(missing):
    losses, rival = some_losses(0, missing), np.random.default_rng(9).random(420) ** 4
    blocks = list(literal_blocks((1 + losses - rival) / 2, CLIPPED))
    totals, weights = zip(*blocks, strict=True)
    numerators = [min(total, 0.8) + 0.002 for total in (1, *totals)]
    literal = race.quantile(numerators, (1, *weights), 0.02)
    assert certify_excess(losses, rival, 0.6, CLIPPED) == pytest.approx(2 * literal - 1, abs=1e-5)
    literal = literal_betting(blocks, 0.8, 0.002, 0.02)
    found = certify_excess(losses, rival, 0.6, CLIPPED, "betting")
    assert found == pytest.approx(2 * literal - 1, abs=1e-6)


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
@pytest.mark.parametrize(
    ("limit", "runs", "slack"), [("gaffke", 200, 0.015), ("betting", 25, 0.03)]
)
@pytest.mark.usefixtures("rough_quantiles")
def test_the_best_of_three_fails_no_more_often_than_delta(draw, beta, risk, limit, runs, slack):
    rng, delta, steps = np.random.default_rng(0), 0.3, 20_000
    layout = clipped_layout(steps, 180, 17, 10, beta, delta, candidates=3)
    bounds = np.array(
        [
            certify(
                min((draw(rng, steps, risk) for _ in range(3)), key=np.nanmean), layout, limit
            ).bound
            for _ in range(runs)
        ]
    )
    assert (bounds < risk).sum() <= stats.binom.ppf(0.99, runs, delta)
    assert bounds.mean() < risk + slack
