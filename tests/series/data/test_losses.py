import math

import numpy as np
import pytest

from pattern_bounds.series.data.losses import Loss, interval_ends

RANDOM = np.random.default_rng(0)
OUTCOMES = np.concatenate([[-1e6, 1e6], np.linspace(-6, 6, 241)])


@pytest.mark.parametrize(
    ("loss", "truth", "forecast", "value"),
    [
        (Loss("absolute"), 3, 5, 2),
        (Loss("absolute", cap=1.5), 3, 5, 1.5),
        (Loss("squared", cap=100), 3, 6, 9),
        (Loss("squared", cap=4), 0, 1e200, 4),
        (Loss("zero-one"), 3, 7, 1),
        (Loss("zero-one"), 3, 3, 0),
        (Loss("brier"), 1, 0.7, 0.09),
        (Loss("log"), 0, 0.75, math.log(4)),
        (Loss("log"), 1, 1e-300, 300 * math.log(10)),
        (Loss("log"), 1, 0, math.inf),
        (Loss("log", cap=5), 1, 0, 5),
        (Loss("pinball", quantiles=(0.9,)), 10, [8], 1.8),
        (Loss("pinball", quantiles=(0.1, 0.9)), 10, [8, 13], (0.2 + 0.3) / 2),
        (Loss("interval", quantiles=interval_ends(80)), 10, [8, 13], 5),
        (Loss("interval", quantiles=interval_ends(80)), 6, [8, 13], 5 + 10 * 2),
        (Loss("interval", quantiles=(0.1, 0.25, 0.75, 0.9)), 14, [8, 9, 11, 13], (15 + 14) / 2),
    ],
)
def test_a_loss_has_its_textbook_value_and_is_missing_with_its_outcome(
    loss, truth, forecast, value
):
    forecasts = np.repeat(np.array(forecast, dtype=float)[..., None], 2, axis=-1)
    known, missing = loss.of(np.array([truth, np.nan]), forecasts)
    assert known == pytest.approx(value)
    assert np.isnan(missing)


@pytest.mark.parametrize(
    ("loss", "attained"),
    [
        (Loss("absolute"), True),
        (Loss("absolute", cap=0.5), False),
        (Loss("squared", cap=4), False),
        (Loss("pinball", quantiles=(0.8,)), True),
        (Loss("pinball", cap=0.3, quantiles=(0.1, 0.5, 0.9)), False),
        (Loss("interval", quantiles=interval_ends(90)), False),
        (Loss("brier"), True),
        (Loss("log"), True),
        (Loss("log", cap=1), True),
        (Loss("zero-one"), True),
    ],
)
def test_no_outcome_puts_a_lead_outside_its_range(loss, attained):
    shape = (2, len(loss.quantiles), 200) if loss.quantiles else (2, 200)
    forecasts, outcomes = RANDOM.normal(size=shape), OUTCOMES
    if loss.name in ("brier", "log"):
        forecasts, outcomes = RANDOM.random(shape), (0, 1)
    if loss.name == "zero-one":
        forecasts, outcomes = RANDOM.integers(3, size=shape).astype(float), (0, 1, 2, 3)
    model, rival = forecasts
    truths = [np.full(200, float(outcome)) for outcome in outcomes]
    leads = np.array([loss.of(truth, rival) - loss.of(truth, model) for truth in truths])
    low, high = loss.lead_range(model, rival)
    assert (low <= np.minimum(leads.min(axis=0) + 1e-8, 0)).all()
    assert (high >= np.maximum(leads.max(axis=0) - 1e-8, 0)).all()
    if attained:
        np.testing.assert_allclose([low, high], [leads.min(axis=0), leads.max(axis=0)], atol=1e-8)
