import dataclasses
from collections import Counter

import numpy as np
import pytest

from pattern_bounds.series.mixing.dependence.models import Algebraic, Independent, Lagged
from pattern_bounds.series.mixing.dependence.refute import binned, check_beta
from simulations import series_laws as laws
from simulations.alarm_trials import alarm_rates, refutes, tight_markov


def literal_total_variation(labels, lag):
    pairs = list(zip(labels[:-lag], labels[lag:], strict=True))
    joint, count = Counter(pairs), len(pairs)
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    cells = [(a, b) for a in first for b in second]
    return sum(abs(joint[a, b] / count - first[a] * second[b] / count**2) for a, b in cells) / 2


def test_observed_dependence_is_the_total_variation_between_quartiles():
    losses = np.random.default_rng(0).random((200, 2))
    quartiles = list(losses[:, 1].argsort().argsort() // 50)
    check = check_beta(losses, 1, Algebraic(1, 2))
    assert [seen.lag for seen in check.lags] == [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48]
    for seen in check.lags:
        assert seen.observed == pytest.approx(literal_total_variation(quartiles, seen.lag))
        assert seen.assumed == 1 / seen.lag**2


@pytest.mark.parametrize("mean", [0.02, 0.3, 0.5, 0.7, 0.98])
def test_zeros_and_ones_never_share_a_bin(mean):
    series = (np.random.default_rng(0).random(500) < mean).astype(float)
    bins = binned(series)
    assert len(set(bins)) == len(set(zip(bins, series, strict=True))) == 2


def test_a_two_state_chain_shows_its_exact_beta():
    law = tight_markov(0.8, 0.3)
    check = check_beta(law.draw(np.random.default_rng(0), 200_000, 1), 0, law.beta)
    assert check.refuted is None
    for seen in check.lags:
        assert seen.observed == pytest.approx(seen.assumed, abs=0.006)


@pytest.mark.parametrize("steps", [60, 3000])
@pytest.mark.parametrize(
    ("law", "candidates"),
    [
        (laws.markov(0), 50),
        (laws.markov(0, mean=0.005), 1),
        (laws.heavy_tailed(0), 1),
        (tight_markov(0.5, 0.5), 1),
        (tight_markov(0.9, 0.01), 1),
        (tight_markov(0.995, 0.1), 1),
        (laws.missing_rows(0.5, if_right=0.1, if_wrong=0.6), 1),
    ],
    ids=lambda case: getattr(case, "name", case),
)
def test_a_true_beta_is_seldom_refuted(law, candidates, steps):
    assert alarm_rates(law, steps, candidates, 80, [refutes])[0] <= 0.05


@pytest.mark.parametrize(
    ("correlation", "beta", "steps"), [(0.9, Independent(), 1000), (0.99, Algebraic(1, 2), 30_000)]
)
def test_a_false_beta_is_refuted(correlation, beta, steps):
    claimed = dataclasses.replace(laws.markov(correlation), beta=beta)
    assert alarm_rates(claimed, steps, 1, 30, [refutes])[0] == 1


def test_the_refuting_lag_is_named_and_lags_excuse_it():
    noise = np.random.default_rng(0).random(5006)
    losses = (noise[6:] + noise[:-6])[:, None] / 2
    assert check_beta(losses, 0, Independent()).refuted.lag == 6
    assert check_beta(losses, 0, Lagged(Independent(), 6)).refuted is None


def test_an_outage_is_not_held_against_independent_losses():
    losses = np.random.default_rng(0).random((5000, 1))
    losses[1000:2500] = np.nan
    assert check_beta(losses, 0, Independent()).refuted is None


def test_no_model_is_never_refuted():
    check = check_beta(laws.redrawn_markov(np.random.default_rng(0), 2000, 1, 0.9), 0, None)
    assert check.refuted is None
    assert {seen.assumed for seen in check.lags} == {1.0}


@pytest.mark.parametrize("steps", [1, 3, 4, 100])
def test_constant_losses_show_no_dependence(steps):
    check = check_beta(np.zeros((steps, 1)), 0, Independent())
    assert check.refuted is None
    assert not any(seen.observed for seen in check.lags)
