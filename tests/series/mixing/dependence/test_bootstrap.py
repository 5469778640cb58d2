import numpy as np
import pytest

from pattern_bounds.series.data.steps import complete_steps
from pattern_bounds.series.mixing.dependence.bootstrap import bootstrap_bound, simultaneous_margins
from pattern_bounds.series.mixing.dependence.decay import slowest_decay
from simulations import series_laws as laws
from simulations.series_trials import approximate, declared, trial


def bound_of(losses, selected=0, delta=0.05):
    decay = slowest_decay(complete_steps(losses))
    return bootstrap_bound(losses, selected, decay, delta, np.random.default_rng(1))


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_margins_match_literal_resampling(rng):
    means, picks = rng.random((12, 3)) ** 3, rng.integers(12, size=(200, 12))
    centre = means.mean(axis=0)
    padding = ((means - centre) ** 2).max(axis=0) / 12
    falls = [
        max((centre - means[pick].mean(axis=0)) / np.sqrt(means[pick].var(axis=0) + padding))
        for pick in picks
    ]
    literal = np.quantile(falls, 0.9, method="higher") * np.sqrt(means.var(axis=0) + padding)
    assert simultaneous_margins(means, picks, 0.1) == pytest.approx(literal)


@pytest.mark.parametrize(("candidates", "quantile"), [(1, 1.645), (50, 3.083)])
def test_a_long_markov_series_gets_the_normal_limit(rng, candidates, quantile):
    losses = laws.redrawn_markov(rng, 100_000, candidates, 0.5)
    slack = bound_of(losses).bound - losses[:, 0].mean()
    assert slack == pytest.approx(quantile * np.sqrt(0.09 * 3 / 100_000), rel=0.15)


def test_copies_of_a_candidate_cost_nothing(rng):
    losses = rng.random((5000, 1))
    assert bound_of(np.tile(losses, 20)).bound == pytest.approx(bound_of(losses).bound, abs=1e-3)


def test_far_worse_and_constant_candidates_do_not_lend_their_spread(rng):
    steady = rng.uniform(0.1, 0.11, 5000)
    losses = np.column_stack([steady, rng.random((5000, 3)), np.ones(5000)])
    assert 0 < bound_of(losses).bound - steady.mean() < 2e-4


@pytest.mark.parametrize("candidates", [1, 50])
@pytest.mark.usefixtures("rough_quantiles")
def test_it_is_about_right_and_tighter_than_the_certificate(candidates):
    law = laws.markov(0.7)
    rough, certified = trial(law, 4000, candidates, 100, [approximate, declared(law.beta)])
    assert rough.runs == 100
    assert rough.failures <= 0.09
    assert rough.slack < certified.slack


def test_incomplete_rows_are_left_out(rng):
    losses = rng.random((3000, 2))
    assert bound_of(np.insert(losses, [5, 900, 900], np.nan, axis=0)) == bound_of(losses)


def test_a_small_delta_takes_more_draws_until_it_is_out_of_reach(rng):
    losses = rng.random((1000, 1))
    assert bound_of(losses, delta=0.001).draws == 9999
    assert bound_of(losses, delta=0.001).bound > bound_of(losses).bound
    assert bound_of(losses, delta=1e-9) is None


def test_there_is_none_with_nothing_to_resample(rng):
    assert bound_of(rng.random((5, 1))) is None
    assert bound_of(np.column_stack([np.zeros(1000), rng.random(1000)])) is None
    assert bound_of(np.linspace(0, 1, 1000)[:, None]) is None
