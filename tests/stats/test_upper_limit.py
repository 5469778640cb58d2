import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pattern_bounds.stats import exponential_sum, log_product
from pattern_bounds.stats.upper_limit import ratio_quantile, upper_limit
from tests.stats import race

unit = st.one_of(st.floats(0, 1), st.sampled_from([0.0, 1.0, 0.5, 1e-9, 1 - 1e-9]))
samples = st.lists(st.tuples(unit, unit), min_size=1, max_size=25)
levels = st.floats(-13, -0.05).map(lambda exponent: 10**exponent)
FIVE = [0.1, 0.2, 0.4, 0.4, 0.9]


@pytest.mark.parametrize(
    ("values", "weights", "delta", "expected"),
    [
        ([0] * 10, None, 0.05, 0.258866),
        ([1] * 7 + [0] * 93, None, 0.05, 0.127458),
        ([0.3], None, 0.05, 0.965000),
        (FIVE, None, 0.05, 0.723648),
        (FIVE, None, 1e-6, 0.969610),
        (np.arange(1000) / 2000, None, 0.001, 0.264834),
        ([0, 0.5, 0.25, 0], [0.2, 1, 0.5, 0.4], 0.05, 0.777482),
    ],
)
def test_reference_values(values, weights, delta, expected):
    assert upper_limit(values, delta, weights) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("delta", [0.5, 0.05, 1e-3, 1e-6, 1e-9, 1e-16])
@pytest.mark.parametrize(
    ("n", "ones"), [(1, 0), (5, 4), (40, 3), (399, 200), (1000, 0), (1000, 999), (50_000, 5000)]
)
def test_zeros_and_ones_give_clopper_pearson_from_above(n, ones, delta):
    excess = upper_limit(np.arange(n) < ones, delta) - stats.beta.isf(delta, ones + 1, n - ones)
    assert 0 <= excess < 1e-6


@given(samples, levels)
def test_matches_the_race_oracle_from_above(sample, delta):
    values, weights = np.array(sample).T
    exact = race.quantile([1, *(values * weights)], [1, *weights], delta)
    assert -1e-12 <= upper_limit(values, delta, weights) - exact < 2e-6


@pytest.mark.parametrize("power", [0.05, 1, 30])
@pytest.mark.parametrize("scale", [1, 1e-3, 1e-8])
def test_the_power_series_for_large_samples_matches_the_oracle(power, scale):
    values = scale * np.random.default_rng(0).random(2 * log_product.SERIES_FROM) ** power
    values[:2] = 0.9
    limit = upper_limit(values, 1e-4)
    assert 1e-4 * (1 - 1e-5) < race.tail(np.append(values, 1) - limit) <= 1e-4


def test_is_the_quantile_in_its_definition():
    rng = np.random.default_rng(1)
    values, weights = rng.random((2, 8))
    draws = rng.exponential(size=(200_000, 9))
    ratios = draws @ np.append(values * weights, 1) / (draws @ np.append(weights, 1))
    assert upper_limit(values, 0.1, weights) == pytest.approx(np.quantile(ratios, 0.9), abs=2e-3)


@given(samples, levels, st.randoms())
def test_ignores_order_and_grows_with_each_value(sample, delta, random):
    values, weights = np.array(sample).T
    limit = upper_limit(values, delta, weights)
    order = random.sample(range(len(values)), len(values))
    assert upper_limit(values[order], delta, weights[order]) == pytest.approx(limit, abs=2e-6)
    values[0] = (values[0] + 1) / 2
    assert upper_limit(values, delta, weights) >= limit - 2e-6


@pytest.mark.parametrize(("values", "weights"), [([], None), ([1, 1], None), ([0, 1], [0, 1])])
def test_is_one_without_evidence(values, weights):
    assert upper_limit(values, 0.05, weights) == 1


@pytest.mark.parametrize("values", [[0.1, math.nan], [1.1], [-0.1], [math.inf]])
def test_raises_on_values_outside_the_unit_range(values):
    with pytest.raises(ArithmeticError):
        upper_limit(values, 0.05)


def test_raises_when_the_integral_is_in_doubt(monkeypatch):
    monkeypatch.setattr(exponential_sum, "STEPS", (0.5,))
    with pytest.raises(ArithmeticError):
        upper_limit(FIVE, 0.05)


@pytest.mark.parametrize("n", [1, 4, 12])
@pytest.mark.parametrize(
    "law",
    [
        # (value, weight, probability)
        [(0, 1, 0.7), (1, 1, 0.3)],
        [(0.05, 1, 0.6), (0.3, 1, 0.3), (1, 1, 0.1)],
        [(0, 0.1, 0.5), (0.2, 0.5, 0.4), (1, 1, 0.1)],
    ],
)
def test_the_exact_chance_of_failure_is_within_delta(law, n):
    values, weights, chances = np.array(law).T
    truth = (chances * weights) @ values / (chances @ weights)
    outcomes = [counts for counts in np.ndindex(*[n + 1] * len(law)) if sum(counts) == n]
    failure = sum(
        stats.multinomial.pmf(counts, n, chances)
        for counts in outcomes
        if upper_limit(values.repeat(counts), 0.3, weights.repeat(counts)) < truth
    )
    assert failure <= 0.3


@pytest.mark.parametrize("share", [0, 0.0005, 0.02, 0.4])
@pytest.mark.parametrize("delta", [0.3, 1e-9])
def test_taking_the_zeros_together_changes_nothing(share, delta):
    rng = np.random.default_rng(0)
    x, w = rng.random(12_000) * (rng.random(12_000) < share), rng.integers(1, 6, 12_000) / 5
    one_by_one = ratio_quantile(np.append(x * w, 1), np.append(w, 1), delta)
    assert upper_limit(x, delta, w) == pytest.approx(one_by_one, rel=1e-7)
