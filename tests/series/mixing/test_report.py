"""What a report of the mixing engine says besides its bound."""

import json
from math import log

import numpy as np
import pandas as pd
import pytest

from tests.series.helpers import by_id, forecasts, mixing, product_series, redrawn


def sticky_losses(keep, steps=4000, candidates=1):
    rng = np.random.default_rng(0)
    losses = redrawn(rng, (rng.random((steps, candidates)) < 0.2).astype(float), keep)
    return pd.DataFrame(losses).add_prefix("model")


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (sticky_losses(0.5, 300), {"losses": True, "beta0": 1, "beta1": 0.6}),
        (forecasts().assign(cutoff="2023-12-31"), {}),
        (forecasts(), {"predictions": "close", "loss": "squared", "ar1": 0.3, "lags": 2}),
        (product_series(80), {"target": "y", "kernel": "poly", "seed": 3}),
    ],
)
def test_the_config_repeats_the_run(data, options):
    report = mixing(data, **options).to_dict()
    config = json.loads(json.dumps(report["config"]))
    assert json.dumps(mixing(data, **config).to_dict()) == json.dumps(report)


def test_a_markov_matrix_declares_beta(tmp_path):
    path = tmp_path / "chain.csv"
    path.write_text("0.9,0.1\n0.4,0.6\n")
    layout = mixing(sticky_losses(0.5), losses=True, markov=path).layout
    # For two states, β(k) = 2·π₀·π₁·λᵏ, here with π = (0.8, 0.2) and λ = 0.5.
    expected = (layout.blocks - 1) * 0.32 * 0.5 ** (layout.gap + 1)
    assert layout.coupling == pytest.approx(expected, rel=1e-3)


def test_sensitivity_is_the_bound_under_slower_and_faster_mixing():
    data = sticky_losses(0.5)
    report = mixing(data, losses=True, beta0=1, beta1=log(2))
    bounds = {row.factor: row.bound for row in report.sensitivity}
    assert list(bounds) == [0.25, 0.5, 1, 2, 4]
    assert bounds[1] == report.selected.bound
    assert bounds[0.25] < bounds[1] < bounds[4]
    assert bounds[0.5] == pytest.approx(
        mixing(data, losses=True, beta0=1, beta1=log(4)).selected.bound
    )


def test_every_figure_is_in_the_units_of_the_loss():
    data = sticky_losses(0.5)
    unit = mixing(data, losses=True, beta0=1, beta1=0.6)
    scaled = mixing(64 * data, losses=True, max_loss=64, beta0=1, beta1=0.6)

    def figures(report):
        return [
            report.selected.bound,
            report.approximate.bound,
            report.layout.ceiling,
            report.layout.allowance,
            *(row.bound for row in report.sensitivity),
            *(row.value for row in report.published[:2]),
            *(window.mean_loss for window in report.diagnostics.loss_over_time),
        ]

    assert figures(scaled) == pytest.approx([64 * figure for figure in figures(unit)])
    assert len(unit.diagnostics.loss_over_time) == 200
    assert unit.diagnostics.loss_over_time[1].mean_loss == pytest.approx(data.model0[20:40].mean())


def test_only_the_ten_best_get_a_bound():
    report = mixing(sticky_losses(0, 200, candidates=13), losses=True, independent=True)
    ranked = sorted(report.candidates, key=lambda candidate: candidate.empirical_risk)
    assert [candidate.bound is not None for candidate in ranked] == [True] * 10 + [False] * 3


def test_refuted_independence_names_the_lag():
    report = mixing(sticky_losses(0.9), losses=True, independent=True)
    assert "At lag " in by_id(report.assumptions)["mixing"].text
    assert by_id(report.assumptions)["mixing"].status == report.selected.standing == "contradicted"
    assert not any(row.guaranteed for row in report.published)


def test_a_moving_mean_contradicts_stationarity():
    data = sticky_losses(0).mul(np.linspace(0.1, 1, 4000), axis=0)
    report = mixing(data, losses=True, beta0=1, beta1=0.69)
    assert by_id(report.assumptions)["stationary"].status == "contradicted"
    assert "drift" in by_id(report.warnings)


def test_an_estimated_beta_is_labelled_and_a_short_series_is_one_block():
    report = mixing(sticky_losses(0.5), losses=True)
    assert by_id(report.assumptions)["mixing"].status == report.selected.standing == "estimated"
    assert report.layout.blocks > 1
    short = mixing(sticky_losses(0.9, steps=60), losses=True)
    assert short.layout.blocks == 1
    assert "roughly" in by_id(short.warnings)["no-decay"].text


def test_a_cap_that_is_not_declared_is_the_largest_loss_seen():
    frame = forecasts()
    report = mixing(frame, predictions="close,rough", independent=True)
    assert report.largest_loss == pytest.approx((frame.rough - frame.y).abs().max())
    assert by_id(report.assumptions)["max-loss"].status == "estimated"
    assert report.selected.capped_share == 0


def test_an_overflowing_loss_is_capped():
    frame = forecasts()
    frame.loc[5, ["y", "close"]] = [1.7e308, -1.7e308]
    report = mixing(frame, predictions="close", loss="squared", max_loss=100, independent=True)
    assert report.selected.capped_share == pytest.approx(1 / 300)
    assert "capped" in by_id(report.warnings)


@pytest.mark.parametrize("beta", [{}, {"independent": True}, {"beta0": 1e300, "r": 1e-9}])
@pytest.mark.parametrize("losses", [[0.5], [0.0, 0.0, 0.0], [1.0, 1.0], [np.nan, np.nan, 0.2]])
def test_tiny_series_get_a_bound_near_the_largest_loss(losses, beta):
    frame = pd.DataFrame({"time": range(len(losses)), "model": losses})
    assert 0.6 < mixing(frame, losses=True, **beta).selected.bound <= 1
