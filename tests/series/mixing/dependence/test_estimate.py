import numpy as np
import pandas as pd
import pytest

from pattern_bounds.series.mixing.dependence.decay import (
    block_correlation,
    neighbour_correlation,
    slowest_decay,
    time_of_correlation,
)
from pattern_bounds.series.mixing.dependence.estimate import estimate_beta
from simulations import series_laws as laws
from simulations.series_trials import declared, estimated, trial


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def lag_one(series):
    mean = sum(series) / len(series)
    products = sum((series[t] - mean) * (series[t + 1] - mean) for t in range(len(series) - 1))
    return products / sum((value - mean) ** 2 for value in series)


def decay_time(losses):
    return 1 / estimate_beta(losses).beta.beta1


def test_neighbour_correlation_matches_the_literal_sums(rng):
    rows = rng.random((40, 3))
    found = neighbour_correlation(rows - rows.mean(axis=0))
    assert found == pytest.approx([lag_one(column) for column in rows.T])


@pytest.mark.parametrize("time", [0.3, 4.0, 900.0])
@pytest.mark.parametrize("length", [1, 2, 64])
def test_block_correlation_matches_the_covariance_matrix(time, length):
    steps = np.arange(2 * length)
    covariance = np.exp(-np.abs(steps[:, None] - steps) / time)
    literal = covariance[:length, length:].sum() / covariance[:length, :length].sum()
    assert block_correlation(np.array([time]), length) == pytest.approx(literal)
    assert time_of_correlation(np.array([literal]), length) == pytest.approx(time, rel=0.01)


@pytest.mark.parametrize("correlation", [0.5, 0.9])
def test_a_markov_chain_gets_its_own_rate(rng, correlation):
    losses = laws.redrawn_markov(rng, 100_000, 1, correlation)
    assert decay_time(losses) == pytest.approx(-1 / np.log(correlation), rel=0.15)


@pytest.mark.parametrize("correlation", [-0.8, 0.1, 0.6, 0.97])
def test_the_envelope_is_never_faster_than_any_lag_one_autocorrelation(rng, correlation):
    ar1 = np.clip(0.5 + 0.1 * laws.gaussian_ar1(rng, 20_000, correlation), 0, 1)
    beta = estimate_beta(np.column_stack([rng.random(20_000), ar1])).beta
    lags = np.arange(1, 200)
    assert (beta(lags) >= abs(lag_one(ar1)) ** lags).all()


def test_the_envelope_of_a_slow_chain_is_about_its_true_beta_or_more(rng):
    beta = estimate_beta(laws.redrawn_markov(rng, 200_000, 1, 0.98, mean=0.5)).beta
    assert beta(50) == pytest.approx(0.5 * 0.98**50, rel=0.2)


def test_a_faint_lasting_dependence_is_found(rng):
    losses = laws.hidden_markov(0.99).draw(rng, 50_000, 1)
    assert lag_one(losses[:, 0]) < 0.1
    assert 50 < slowest_decay(losses).time < 200
    assert decay_time(losses) > 30


def test_a_fast_component_does_not_hide_a_slow_one(rng):
    fast, slow = laws.gaussian_ar1(rng, 100_000, 0.6), laws.gaussian_ar1(rng, 100_000, 0.995)
    losses = np.clip(0.5 + 0.15 * fast + 0.05 * slow, 0, 1)[:, None]
    assert decay_time(losses) > 40


def test_a_slow_component_too_faint_to_move_the_bound_is_not_followed(rng):
    losses = 0.1 + 1e-4 * (rng.normal(size=50_000) + 0.3 * laws.gaussian_ar1(rng, 50_000, 0.995))
    assert slowest_decay(losses[:, None]).time > 100
    assert decay_time(losses[:, None]) < 1


def test_a_daily_cycle_is_a_short_memory(rng):
    rates = 0.2 + 0.15 * np.sin(2 * np.pi * np.arange(20_000) / 24)
    assert decay_time((rng.random(20_000) < rates).astype(float)[:, None]) < 24


@pytest.mark.parametrize("constant", [0.0, 0.3, 1.0])
def test_a_constant_candidate_takes_the_envelope_of_the_others(rng, constant):
    varying = laws.redrawn_markov(rng, 5000, 2, 0.8)
    both = np.column_stack([np.full(5000, constant), varying])
    assert decay_time(both) == decay_time(varying)


@pytest.mark.parametrize("steps", [1, 2, 5000])
def test_constant_losses_show_no_decay(steps):
    estimate = estimate_beta(np.full((steps, 2), 0.3))
    assert estimate.beta is None
    assert "constant" in estimate.cause


@pytest.mark.parametrize(("steps", "correlation", "least"), [(57, 0.0, 600), (1000, 0.995, 1500)])
def test_a_short_series_says_how_many_rows_it_needs(rng, steps, correlation, least):
    losses = np.clip(0.5 + 0.1 * laws.gaussian_ar1(rng, steps, correlation), 0, 1)
    estimate = estimate_beta(losses[:, None])
    assert estimate.beta is None
    assert int(estimate.cause.split()[-1].strip(".").replace(",", "")) >= least


def test_incomplete_rows_keep_their_place_in_time(rng):
    losses = laws.redrawn_markov(rng, 100_000, 1, 0.9)
    whole = decay_time(losses)
    losses[rng.random(len(losses)) < 0.5] = np.nan
    assert decay_time(losses) == pytest.approx(whole, rel=0.25)


@pytest.mark.parametrize("steps", [57, 600, 3000])
@pytest.mark.parametrize(
    "law",
    [laws.markov(0.99), laws.hidden_markov(0.99, 0.05, 0.55, 0.1), laws.thresholded_ar1(0.99)],
    ids=lambda law: law.name,
)
@pytest.mark.usefixtures("rough_quantiles")
def test_slow_chains_fail_no_more_often_than_delta_allows(law, steps):
    # Two standard errors above 5%.
    assert trial(law, steps, 1, 100, [estimated])[0].failures <= 0.09


@pytest.mark.parametrize(("correlation", "candidates"), [(0, 1), (0.9, 1), (0.5, 50), (0.99, 50)])
@pytest.mark.usefixtures("rough_quantiles")
def test_estimating_costs_little_on_a_long_markov_series(correlation, candidates):
    law, runs = laws.markov(correlation), 60 if candidates == 1 else 12
    true, guessed = trial(law, 20_000, candidates, runs, [declared(law.beta), estimated])
    assert guessed.failures <= 0.1
    assert guessed.slack <= 1.5 * true.slack


def test_real_forecasts_get_a_bound_far_below_the_best_constant(real_data):
    frame = pd.read_csv(real_data / "beijing_forecasts.csv.gz", index_col="ds")
    target = frame.pop("y")
    losses = frame.sub(target, axis=0).abs().clip(upper=200).to_numpy() / 200
    constant = (target - target.median()).abs().clip(upper=200).mean() / 200
    assert estimated(losses, laws.best_candidate(losses)) < 0.7 * constant
