"""Simulations with a known truth. benchmarks/audit_validity.py runs them at length."""

import pytest
from scipy.stats import binom

from simulations import audit_trials as trials

RUNS = 50
# What a rate of exactly δ would exceed once in a thousand.
MOST = binom.ppf(0.999, RUNS, trials.DELTA) / RUNS


@pytest.mark.parametrize(
    "case",
    [
        trials.each_metric,
        trials.own_sample,
        trials.later_candidate,
        trials.skipping,
        trials.partial_reviews,
        trials.gain,
        trials.threshold,
    ],
)
def test_a_bound_fails_at_most_delta_of_the_time(case):
    rates = dict(trials.failure_rates(case, trials.world("one huge wrong cluster"), RUNS))
    assert max(rates.values()) <= MOST, rates


def test_stopping_at_the_best_moment_is_safe(monkeypatch):
    monkeypatch.setattr(trials, "LOOKS", (10, 30, 60, 100))
    rates = dict(trials.failure_rates(trials.stopping, trials.world("pairs"), RUNS))
    assert max(rates.values()) <= trials.DELTA


def test_the_simulation_catches_a_method_that_drops_skipped_draws():
    rates = dict(trials.failure_rates(trials.dropping_skipped, trials.world("pairs"), 20))
    assert rates["bcubed_precision"] > MOST


@pytest.mark.parametrize("case", [trials.deleted_as_no, trials.unseen_matches])
def test_matches_that_are_lost_without_a_trace_break_the_bound_on_recall(case):
    """The first is a method that pbound does not use. The second is the limit of Theorem 6."""
    assert dict(trials.failure_rates(case, trials.world("pairs"), 15))["bcubed_recall"] > MOST
