"""The limit that holds at every threshold: against its definition, and by counting failures."""

import numpy as np
import pytest
from scipy.stats import beta

from pattern_bounds.stats.bracketed_limit import bracketed_limit, risk_grid
from pattern_bounds.stats.limits import LIMITS
from tests.patterns.engines import oracle


@pytest.mark.parametrize("limit", LIMITS.values(), ids=LIMITS)
@pytest.mark.parametrize("n", [1, 7, 60])
def test_it_is_the_first_point_of_the_grid_above_its_own_limit(n, limit):
    rng = np.random.default_rng(n)
    for values in (np.zeros(n), np.ones(n), rng.random(n) ** 4, 1.0 * (rng.random(n) < 0.5)):
        expected = oracle.bracketed_limit(values, 0.1, limit)
        assert bracketed_limit(values, 0.1, limit) == pytest.approx(expected)


@pytest.mark.parametrize("n", [1, 10, 10**6])
def test_the_grid_rises_and_spends_at_most_delta(n):
    means, levels = risk_grid(n, 0.05)
    assert (np.diff(means) >= 0).all()
    assert 0.02 < levels.sum() < 0.05


def test_it_holds_at_all_thresholds_where_a_plain_limit_does_not():
    # A unit's loss is 1 if its uniform score is below t, so the risk is t. With k such units the
    # limit fails somewhere if it is below the next score.
    n, delta = 60, 0.3
    scores = np.sort(np.random.default_rng(0).random((20_000, n)), axis=1)
    counts = np.arange(n)
    bracketed = [bracketed_limit(1.0 * (counts < k), delta, LIMITS["gaffke"]) for k in counts]
    plain = beta.isf(delta, counts + 1, n - counts)
    assert 0.02 < (bracketed < scores).any(axis=1).mean() <= delta
    assert (plain < scores).any(axis=1).mean() > 0.8
