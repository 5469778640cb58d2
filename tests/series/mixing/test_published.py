"""Theorems 1 and 2 and the certificate, recomputed literally from the engine's input."""

import itertools
from math import log, sqrt

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.stats.rademacher import MOST_DRAWS
from pattern_bounds.stats.upper_limit import upper_limit
from simulations.published_series_trials import CASES, DELTA, bounds_of
from tests.series.helpers import by_id, mixing, redrawn


def loss_frame(steps, largest, seed=0):
    losses = largest * np.random.default_rng(seed).random((steps, 3)) ** [2, 3, 1]
    return pd.DataFrame(losses, columns=list("abc"))


def test_theorems_1_and_2_match_literal_sums():
    frame = loss_frame(97, 4)
    rows = by_id(mixing(frame, losses=True, max_loss=4, beta0=0.2, r=3).published)
    losses = frame.to_numpy()

    mu, a = rows["theorem-1"].blocks, rows["theorem-1"].length
    level = 0.05 - 2 * (mu - 1) * 0.2 / a**3
    assert dict(rows["theorem-1"].terms) == pytest.approx(
        {
            "empirical": losses[: 2 * mu * a, 1].mean(),
            "complexity": 2 * 4 * sqrt(2 * log(2 * 3) / mu),
            "confidence": 4 * sqrt(log(2 / level) / (2 * mu)),
        }
    )

    mu, a = rows["theorem-2"].blocks, rows["theorem-2"].length
    assert 1 < mu <= 12
    level = 0.05 - 4 * (mu - 1) * 0.2 / a**3
    suprema = [
        max(abs(sum(s * losses[2 * a * i, k] for i, s in enumerate(signs))) for k in range(3))
        for signs in itertools.product([-1, 1], repeat=mu)
    ]
    assert dict(rows["theorem-2"].terms) == pytest.approx(
        {
            "empirical": losses[: 2 * mu * a, 1].mean(),
            "complexity": 2 / mu * np.mean(suprema),
            "confidence": 3 * 4 * sqrt(log(4 / level) / (2 * mu)),
        }
    )
    assert rows["theorem-1"].guaranteed
    assert rows["theorem-2"].guaranteed


def test_random_signs_are_paid_for():
    report = mixing(loss_frame(400, 4), losses=True, max_loss=4, independent=True)
    row = by_id(report.published)["theorem-2"]
    assert (row.blocks, row.length) == (200, 1)
    expected = 2 * 4 * sqrt(2 * log(4 / 0.05) / (200 * MOST_DRAWS))
    assert row.terms["monte_carlo"] == pytest.approx(expected)


def test_rows_that_do_not_apply_say_why():
    rows = by_id(mixing(loss_frame(40, 1), losses=True, independent=True).published)
    for name in ("theorem-3", "theorem-3-subsample", "corollary-2", "regression"):
        assert rows[name].value is None
        assert "kernel" in rows[name].note


def test_independent_rows_are_certified_by_u_given_a_complete_row():
    frame = loss_frame(200, 4)
    frame.loc[::7, "c"] = np.nan
    report = mixing(frame, losses=True, max_loss=4, independent=True)
    complete = frame.dropna()
    for candidate in report.candidates:
        losses = complete[candidate.name].to_numpy()
        assert candidate.empirical_risk == pytest.approx(losses.mean())
        assert candidate.bound == pytest.approx(4 * upper_limit(losses / 4, 0.05 / 3), rel=2e-3)
    assert "29 of 200" in by_id(report.warnings)["missing"].text
    assert not any(row.guaranteed for row in report.published)


@pytest.mark.parametrize("missing", [0, 0.3])
@pytest.mark.usefixtures("rough_quantiles")
def test_the_best_of_several_fails_no_more_often_than_delta(missing):
    rng = np.random.default_rng(1)
    runs, delta, risk = 30, 0.2, 0.3
    failures = naive_failures = 0
    for _ in range(runs):
        fresh = (rng.random((1200, 6)) < risk).astype(float)
        fresh[rng.random(1200) < missing, 0] = np.nan
        frame = pd.DataFrame(redrawn(rng, fresh, 0.5), columns=list("abcdef"))
        report = mixing(frame, losses=True, beta0=1, beta1=log(2), delta=delta)
        selected = report.selected
        assert all(row.value > risk for row in report.published if row.terms)
        assert selected.bound < 0.5
        failures += selected.bound < risk
        naive_failures += upper_limit(frame.dropna()[selected.name].to_numpy(), delta) < risk
    assert failures <= delta * runs < naive_failures


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
@pytest.mark.usefixtures("rough_quantiles")
def test_no_published_row_fails_more_often_than_delta(case):
    bounds = bounds_of(case, steps=4000, runs=5).filter(regex="theorem|corollary|regression")
    assert bounds.min(axis=None) < case.options.get("max_loss", 1), "every row is vacuous"
    assert ((bounds < case.risk).mean() <= DELTA).all()
