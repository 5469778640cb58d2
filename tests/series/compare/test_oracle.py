"""From a table to its limits, against the literal calculation."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from pattern_bounds import compare
from tests.series.compare import oracle
from tests.series.compare.panels import panel, points, triple

THREE = ("good", "fair", "poor")


def literal_lead(table, lead, delta, loss="absolute", by_series=False):
    def forecast(row, model):
        return (row[f"{model}-lo-80"], row[f"{model}-hi-80"]) if loss == "interval" else row[model]

    rows = []
    for row in table.to_dict("records"):
        pair = forecast(row, lead.model), forecast(row, lead.over)
        d, lo, hi = oracle.row_difference(loss, row["y"], *pair)
        d = 0 if np.isnan(row["y"]) else d
        rows.append((row["cutoff"], row["ds"], row["unique_id"], d, lo, hi))
    return pytest.approx(oracle.mean_limits(rows, by_series, delta), abs=1e-5)


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ({}, 6),
        ({"baseline": "fair"}, 4),
        ({"independent_series": True}, 6),
        ({"loss": "squared", "max_loss": 4}, 6),
        ({"loss": "interval"}, 6),
    ],
    ids=str,
)
def test_a_ragged_shuffled_panel_with_missing_outcomes(options, sides, monkeypatch):
    monkeypatch.setattr("pattern_bounds.series.compare.bounds.wealth.PIECE", 25)
    table = panel(60, horizon=5, step=2, models=THREE).sample(frac=0.9, random_state=0)
    table = pd.concat([table, panel(60, 5, ["c"], THREE, step=2).query("cutoff > 40")])
    table.loc[table["ds"] % 17 == 0, "y"] = np.nan
    result = compare(table.reset_index(drop=True), delta=0.1, **options)
    assert (result.layout.streams, 2 * len(result.leads)) == (3, sides)
    loss, by_series = options.get("loss", "absolute"), "independent_series" in options
    for lead in result.leads:
        assert triple(lead) == literal_lead(table, lead, 0.1 / sides, loss, by_series)


def test_a_horizon_is_the_cutoff_that_it_implies():
    table = points(90, horizon=4).query("ds == cutoff + 4")
    result = compare(table.drop(columns="cutoff"), horizon=4)
    assert triple(result.leads[0]) == literal_lead(table, result.leads[0], 0.025)
    assert "4 steps before" in result.assumptions[0].text


def test_coverage_counts_what_is_unknown_against_each_limit():
    table = panel(80, horizon=2)
    table.loc[table["ds"] == 9, "y"] = np.nan
    table.loc[table["ds"] == 20, "good-lo-80"] = np.nan
    inside = table["y"].between(table["good-lo-80"], table["good-hi-80"])
    unknown = table["ds"].isin([9, 20])
    keys = table[["cutoff", "ds", "unique_id"]].to_numpy()
    least, most = (
        oracle.mean_limits(
            [(*k, hit, 0, 1) for k, hit in zip(keys, hits, strict=True)], False, 0.05 / 4
        )
        for hits in (inside, inside | unknown)
    )
    good, poor = compare(table).coverage
    assert (good.model, good.level, poor.model) == ("good", 80, "poor")
    assert triple(good) == pytest.approx([inside[~unknown].mean(), least[1], most[2]], abs=1e-5)


def test_given_losses_have_their_declared_range():
    losses = pd.DataFrame(np.random.default_rng(0).random((70, 2)) * [2, 5], columns=["a", "b"])
    losses.loc[30] = np.nan
    rows = [(t, t + 1, "", d, -5, 5) for t, d in (losses["b"] - losses["a"]).fillna(0).items()]
    result = compare(losses, losses=True, max_loss=5)
    assert triple(result.leads[0]) == pytest.approx(
        oracle.mean_limits(rows, False, 0.025), abs=1e-5
    )
    assert [model.mean_loss for model in result.models] == pytest.approx(losses.mean().tolist())
    assert result.leads[0].share.estimate == pytest.approx(
        1 - losses["a"].mean() / losses["b"].mean()
    )


@pytest.mark.parametrize(("season", "loss"), [(1, "absolute"), (3, "absolute"), (2, "squared")])
def test_history_scales_each_series_by_its_naive_error_up_to_its_first_cutoff(season, loss):
    table = points(30).query("unique_id == 'a' or cutoff >= 5")
    history = pd.DataFrame(
        [(name, time) for name in ("a", "other", "b") for time in range(-20, 30)],
        columns=["unique_id", "ds"],
    ).assign(y=np.random.default_rng(1).normal(size=150) * np.repeat([1, 1, 3], 50))
    scaled, power = table.copy(), 1 + (loss == "squared")
    for name, cutoff in (("a", 0), ("b", 5)):
        past = history["y"][(history["unique_id"] == name) & (history["ds"] <= cutoff)].to_numpy()
        scale = np.mean(np.abs(past[season:] - past[:-season]) ** power) ** (1 / power)
        scaled.loc[scaled["unique_id"] == name, ["y", "good", "poor"]] /= scale
    options = {"loss": loss, "max_loss": 4 if loss == "squared" else None}
    (lead,) = compare(table, history=history[::-1], season=season, **options).leads
    assert triple(lead) == literal_lead(scaled, lead, 0.025, loss)


def test_without_cutoffs_the_history_ends_a_horizon_before_the_first_outcome():
    table = pd.DataFrame({"ds": [4, 5], "y": [0, 0], "a": [6, 6], "b": [9, 9]})
    history = pd.DataFrame({"ds": range(6), "y": [0, 2, 4, 100, 0, 0]})
    assert compare(table, history=history, horizon=2).models[0].mean_loss == 3


@pytest.mark.parametrize("horizon", [1, 3])
def test_diebold_mariano_is_the_corrected_textbook_statistic(horizon):
    table = points(50, horizon, models=("good",)).assign(poor=0.4)
    (lead,) = compare(table, baseline="poor").leads
    errors = table[["poor", "good"]].sub(table["y"], axis=0).abs()
    d = (errors["poor"] - errors["good"]).groupby(table["cutoff"]).mean().to_numpy()
    covariances = [(d[k:] - d.mean()) @ (d[: 50 - k] - d.mean()) / 50 for k in range(horizon)]
    plain = d.mean() / np.sqrt((2 * sum(covariances) - covariances[0]) / 50)
    statistic = plain * np.sqrt((51 - 2 * horizon + horizon * (horizon - 1) / 50) / 50)
    assert lead.approximate.statistic == pytest.approx(statistic)
    assert lead.approximate.p_value == pytest.approx(2 * stats.t.sf(abs(statistic), 49))
    assert lead.approximate.upper == pytest.approx(
        d.mean() * (1 + stats.t.isf(0.025, 49) / statistic)
    )
