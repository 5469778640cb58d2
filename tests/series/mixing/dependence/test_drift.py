from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.series.mixing.dependence.drift import (
    allowed_variance,
    best_change,
    check_drift,
    rising_shapes,
)
from pattern_bounds.series.mixing.dependence.models import Algebraic, Exponential, Independent
from simulations import series_laws as laws
from simulations import series_slow_laws as slow
from simulations.alarm_trials import alarm_rates, drifts, drifts_undeclared, tight_markov

MODELS = [None, Algebraic(1, 2)]
WEATHER = Path(__file__).parents[4] / "sample_data" / "weather_forecasts.csv"


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def absolute_errors(path):
    frame = pd.read_csv(path).select_dtypes("number")
    return frame.drop(columns="y").sub(frame["y"], axis=0).abs().to_numpy()


def test_the_best_change_is_the_best_least_squares_fit(rng):
    shapes = rising_shapes(2)
    for means in rng.random((10, 20)):
        fits = [np.polyfit(shape, means, 1, full=True) for shape in shapes]
        best = np.argmin([fit[1][0] for fit in fits])
        change = best_change(means, shapes)
        assert change.size == pytest.approx(abs(fits[best][0][0]))
        assert change.fitted + means.mean() == pytest.approx(
            np.polyval(fits[best][0], shapes[best])
        )


def test_allowed_variance_matches_the_literal_sum(rng):
    centred, beta = rng.random(50) ** 6, Algebraic(1, 1.5)
    centred -= centred.mean()
    squares = sorted(centred**2, reverse=True)
    total = variance = sum(squares) / 50
    for lag in range(1, 51):
        rio = 2 * sum(q * np.clip(beta(lag) - i / 50, 0, 1 / 50) for i, q in enumerate(squares))
        total += 2 * min(variance, rio, beta(lag) * np.ptp(centred) ** 2 / 2)
    assert allowed_variance(centred, beta) == pytest.approx(total)


@pytest.mark.parametrize("mean", [0.02, 0.5])
def test_a_two_state_chain_attains_the_variance_that_its_beta_allows(mean):
    centred = (np.arange(10_000) < mean * 10_000) - mean
    true = mean * (1 - mean) * (1 + 0.9) / (1 - 0.9)
    assert allowed_variance(centred, tight_markov(0.9, mean).beta) == pytest.approx(true, rel=1e-3)


@pytest.mark.parametrize("steps", [100, 2000])
@pytest.mark.parametrize(
    "law",
    [
        laws.markov(0),
        laws.heavy_tailed(0),
        laws.rare_large(0.9),
        tight_markov(0.999, 0.3),
        laws.hidden_markov(0.99),
        laws.hidden_markov(0.99, calm=0.1, stormy=0.9),
        laws.thresholded_ar1(0.99),
        laws.missing_rows(0.5),
    ],
    ids=lambda law: law.name,
)
def test_a_stationary_series_seldom_drifts(law, steps):
    assert alarm_rates(law, steps, 1, 200, [drifts, drifts_undeclared]).max() <= 0.05


@pytest.mark.parametrize("step", [True, False])
def test_a_step_or_a_trend_is_found(step):
    law = laws.drifting(0.1, 0.3, step)
    assert alarm_rates(law, 4000, 1, 40, [drifts]) >= 0.9
    assert alarm_rates(law, 10_000, 1, 40, [drifts_undeclared]) >= 0.9


@pytest.mark.parametrize("steps", [2000, 4000, 10_000, 20_000])
@pytest.mark.parametrize(
    "law",
    [laws.hidden_markov(0.999), slow.fractional(0.9, "0/1"), slow.faint_slow(0.02, 5000, "0/1")],
    ids=lambda law: law.name,
)
def test_slow_memory_is_seldom_taken_for_drift(law, steps):
    assert alarm_rates(law, steps, 1, 100, [drifts_undeclared]) <= 0.05


@pytest.mark.parametrize("beta", MODELS)
@pytest.mark.parametrize("shape", [np.arange(15_000) > 5555, np.linspace(1, 0, 3000)])
def test_a_change_with_little_noise_is_not_taken_for_slow_mixing(rng, beta, shape):
    losses = (0.1 + 0.5 * shape + rng.uniform(0, 0.02, len(shape)))[:, None]
    drift = check_drift(losses, 0, beta)
    assert drift.drifts
    assert (drift.low, drift.high) == pytest.approx((0.11, 0.61), abs=0.02)


def test_a_declared_slow_beta_explains_a_step(rng):
    losses = laws.drifting(0.1, 0.3, step=True).draw(rng, 4000, 1)
    assert not check_drift(losses, 0, Exponential(1, 0.001)).drifts


def test_a_certain_but_small_change_is_no_drift(rng):
    losses = (np.linspace(0.5, 0.52, 5000) + rng.uniform(0, 0.01, 5000))[:, None]
    assert not check_drift(losses, 0, Independent()).drifts


@pytest.mark.parametrize("beta", MODELS)
@pytest.mark.parametrize("period", [24, 168, 8760])
def test_a_cycle_is_no_drift(rng, beta, period):
    level = 0.1 + 0.03 * np.sin(2 * np.pi * np.arange(3 * 8760) / period)
    assert not check_drift(rng.exponential(level).clip(max=1)[:, None], 0, beta).drifts


@pytest.mark.parametrize(
    ("steps", "beta", "tested"), [(1, None, False), (1999, None, False), (100, Independent(), True)]
)
@pytest.mark.parametrize("loss", [0.0, 0.3])
def test_a_short_series_says_whether_it_was_tested(steps, beta, tested, loss):
    drift = check_drift(np.full((steps, 1), loss), 0, beta)
    assert (drift.drifts, drift.tested) == (False, tested)
    assert (drift.low, drift.high) == pytest.approx((loss, loss))


@pytest.mark.parametrize("beta", MODELS)
def test_the_weather_sample_does_not_drift(beta):
    errors = absolute_errors(WEATHER)
    assert not check_drift(errors / errors.max(), laws.best_candidate(errors), beta).drifts


@pytest.mark.parametrize("beta", MODELS)
@pytest.mark.parametrize("cap", [50, 200, 2000])
def test_growing_bike_rentals_drift(real_data, beta, cap):
    losses = absolute_errors(real_data / "bike_forecasts.csv.gz").clip(max=cap) / cap
    assert all(check_drift(losses, column, beta).drifts for column in range(3))
