import numpy as np
import pytest

from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.bounds.sums import sum_limits
from pattern_bounds.series.compare.bounds.units import Units
from pattern_bounds.series.compare.bounds.wealth import COEFFICIENTS, POWERS, SMALL
from tests.series.compare import oracle


def absolute_units(truth, model, rival, counts=None):
    high = np.abs(model - rival)
    values = np.clip(np.abs(truth - rival) - np.abs(truth - model), -high, high)
    size = np.maximum(np.abs(model), np.abs(rival)) + 1e-100
    return Units(values, -high, high, size, np.array(counts or [len(truth)]))


def drawn(law, count, seed=0):
    random = np.random.default_rng(seed)
    truth, model, rival = random.normal(size=(3, count)) * [[1], [0.3], [1]]
    if law == "wild forecasts":
        rival = random.standard_cauchy(count) ** 3
    if law == "always ahead":
        truth, model, rival = truth + 100, np.ones(count), np.zeros(count)
    if law == "tiny first range":
        model[0], rival[0] = 1e-15, 0
    if law == "growing, with ties":
        model *= np.exp(np.linspace(0, 10, count))
        rival[::3] = model[::3] * (1 + 1e-8)
    return truth, model, rival


def test_the_test_vector():
    values, one = np.array([1, -1, 1, 1, 0.5, 1, 1, 1] * 10), np.ones(80)
    lower, _ = sum_limits(Units(values, -one, one, one, np.array([80])), 0.05)
    assert round(lower, 6) == 28.713491
    literal = oracle.stream_lower([(value, -1, 1, 1) for value in values], 0.05)
    assert round(literal, 6) == 28.713491


@pytest.mark.parametrize("counts", [[1], [7], [900], [120, 0, 1, 60]], ids=str)
@pytest.mark.parametrize(
    "law", ["normal", "wild forecasts", "always ahead", "tiny first range", "growing, with ties"]
)
def test_the_limits_are_the_literal_ones_or_a_hair_wider(law, counts, monkeypatch):
    monkeypatch.setattr("pattern_bounds.series.compare.bounds.wealth.PIECE", 100)
    units = absolute_units(*drawn(law, sum(counts)), counts)
    rows = np.stack([units.values, units.low, units.high, units.size], axis=1)
    streams = [part.tolist() for part in np.split(rows, np.cumsum(counts)[:-1])]
    exact_lower, exact_upper = oracle.limits(streams, 0.01)
    lower, upper = sum_limits(units, 0.01)
    widening = np.array([exact_lower - lower, upper - exact_upper]) / (exact_upper - exact_lower)
    assert (widening > -1e-10).all()
    assert (widening < 1e-5).all()


def test_the_polynomial_is_below_the_logarithm():
    x = np.linspace(-SMALL, SMALL, 1001)
    assert (x[:, None] ** POWERS @ COEFFICIENTS <= np.log1p(x) + 1e-17).all()


def test_a_tiny_first_range_does_not_ruin_the_stakes():
    usual, spoilt = (
        np.diff(sum_limits(absolute_units(*drawn(law, 5000)), 0.025))[0]
        for law in ("normal", "tiny first range")
    )
    assert spoilt < 2.2 * usual


@pytest.mark.parametrize("factor", [1e-80, 1e80])
def test_the_limits_scale_with_the_data(factor):
    data = np.array(drawn("normal", 300))
    plain, scaled = (np.array(sum_limits(absolute_units(*data * f), 0.05)) for f in (1, factor))
    np.testing.assert_allclose(scaled, plain * factor, rtol=1e-9)


@pytest.mark.parametrize("count", [1000, 100_000])
def test_independent_data_costs_at_most_twice_the_normal_width(count):
    units = absolute_units(*drawn("normal", count))
    lower, upper = sum_limits(units, 0.025)
    assert 1 < (upper - lower) / (2 * 1.96 * units.values.std() * count**0.5) <= 2


@pytest.mark.parametrize("overlap", [1, 4])
def test_the_origins_needed_are_about_those_that_decide(overlap):
    truth, model, rival = drawn("normal", 40)
    units = absolute_units(truth, model, rival)

    def limits(count):
        return Limits(0.05, 1, overlap, np.arange(count), count)

    def lower_after(count):
        rows = np.concatenate([np.arange(count // overlap) % 40] * overlap)
        repeated = absolute_units(
            truth[rows], model[rows], rival[rows], [count // overlap] * overlap
        )
        return limits(len(rows)).of(repeated)[0]

    mark = 0.6 * units.values.mean()
    needed = limits(40).origins_to_pass(units, mark)
    assert lower_after(int(needed * 0.7)) < mark < lower_after(int(needed * 1.4))
