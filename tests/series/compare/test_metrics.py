"""Metrics, weights, and the coverage of a lone quantile."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, compare
from tests.series.compare import oracle
from tests.series.compare.panels import panel, points, triple, warned

TABLE = (
    points(30, horizon=2, step=2)
    .eval("y = y + 5")
    .eval("good = good + 5")
    .eval("poor = poor + 3.4")
)
TABLE["w"] = 1 + np.arange(len(TABLE)) % 7
TABLE.loc[TABLE["ds"] % 9 == 0, "y"] = np.nan
LITERAL = {
    None: lambda y, f, mean: mean(abs(y - f)),
    "mae": lambda y, f, mean: mean(abs(y - f)),
    "rmse": lambda y, f, mean: mean((y - f) ** 2) ** 0.5,
    "wape": lambda y, f, mean: mean(abs(y - f)) / mean(abs(y)),
    "mape": lambda y, f, mean: mean(abs(y - f) / abs(y)),
    "smape": lambda y, f, mean: mean(abs(y - f) / (abs(y) + abs(f))),
    "qlike": lambda y, f, mean: mean(y / f - np.log(y / f) - 1),
}


@pytest.mark.parametrize("metric", LITERAL)
def test_a_metric_scores_all_rows_at_once_and_each_origin_apart(metric):
    def score(rows, model):
        return LITERAL[metric](rows["y"], rows[model], lambda x: np.average(x, weights=rows["w"]))

    result, known = compare(TABLE, metric=metric, weights="w"), TABLE.dropna()
    (lead,) = result.leads
    assert [m.metric for m in result.models] == pytest.approx(
        [score(known, m.name) for m in result.models]
    )
    own, other = (
        np.array([score(rows, model) for _, rows in known.groupby("cutoff")])
        for model in (lead.model, lead.over)
    )
    assert (lead.wins.won, lead.wins.lower, lead.wins.upper) == pytest.approx(
        oracle.wins(own, other, 1, 0.025)
    )
    assert (lead.likely.lower + lead.likely.upper) / 2 == pytest.approx((other - own).mean())


@pytest.mark.parametrize("by_series", [False, True])
def test_weights_are_normalised_within_each_origin_over_missing_outcomes_too(by_series):
    result = compare(TABLE, weights="w", baseline="poor", independent_series=by_series)
    shares = TABLE["w"] / TABLE.groupby("cutoff")["w"].transform("mean")
    rows = []
    for row, share in zip(TABLE.to_dict("records"), shares, strict=True):
        ends = np.nan_to_num(oracle.row_difference("absolute", row["y"], row["good"], row["poor"]))
        rows.append((row["cutoff"], row["ds"], row["unique_id"], *(share * ends)))
    assert triple(result.leads[0]) == pytest.approx(
        oracle.mean_limits(rows, by_series, 0.025), abs=1e-5
    )


def test_a_row_with_no_weight_is_left_out():
    table = TABLE.assign(w=1 * (TABLE["unique_id"] == "a"))
    alone = compare(table[table["w"] > 0].drop(columns="w"))
    assert compare(table, weights="w").leads == alone.leads


@pytest.mark.parametrize("metric", ["mae", "rmse", "wape", "mape", "smape", "mase"])
def test_one_series_at_one_cutoff_scores_as_in_utilsforecast(metric):
    from utilsforecast import losses

    table = points(1, horizon=20, series="a")
    table.loc[3, "y"], table.loc[4, ["y", "good"]] = 0, 0
    past = pd.DataFrame({"unique_id": "a", "ds": range(-9, 1), "y": np.arange(10.0) ** 2})
    ours, theirs = ({"history": past, "season": 2}, {"train_df": past, "seasonality": 2})
    if metric != "mase":
        ours = theirs = {}
    result = compare(table, metric=metric, **ours)
    expected = getattr(losses, metric)(table, ["good", "poor"], **theirs).iloc[0]
    assert [m.metric for m in result.models] == pytest.approx([expected["good"], expected["poor"]])
    assert warned(result) == ["undefined-metric"] * (metric == "mape")


def test_wis_is_the_weighted_sum_of_interval_scores_and_the_medians_error():
    table = panel(10).rename(columns={"good": "good-median", "poor": "poor-median"})
    y, low, median, high = (table[c] for c in ("y", "good-lo-80", "good-median", "good-hi-80"))
    interval = high - low + 10 * ((low - y).clip(lower=0) + (y - high).clip(lower=0))
    literal = ((y - median).abs() / 2 + 0.1 * interval).mean() / 1.5
    assert compare(table, metric="wis").models[0].metric == pytest.approx(literal)


def test_a_mean_over_origins_is_called_that():
    table = pd.DataFrame(
        {"unique_id": list("aabc"), "ds": [1, 2, 2, 2], "y": 0, "p": [1, 5, 5, 5], "q": 9}
    )
    result = compare(table)
    assert (result.models[0].mean_loss, result.models[0].metric) == (3, 4)


def test_a_proven_lead_names_its_loss_where_the_metric_disagrees():
    table = points(150, horizon=1, series="abcd").assign(y=0, poor=3)
    table["good"] = np.where(table["unique_id"] == "a", 7, 0.5)
    said = repr(compare(table, metric="rmse", baseline="poor"))
    assert "poor has the lower RMSE" in said
    assert "good is proven to lead poor in mean absolute error" in said


def test_a_lone_quantile_has_a_coverage_and_ties_do_not_make_it_too_high():
    y = np.arange(400) % 10
    table = pd.DataFrame({"y": y, "low_ql0.9": 4.5, "tied_ql0.9": 9})
    low, tied = compare(table).coverage
    rows = [(t, t + 1, "", float(hit), 0, 1) for t, hit in enumerate(y <= 4.5)]
    assert triple(low) == pytest.approx(oracle.mean_limits(rows, False, 0.05 / 4), abs=1e-5)
    assert (low.quantile, low.level, tied.estimate, tied.lower < 0.9) == (0.9, 90, 1, True)


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TABLE, {"metric": "mase"}, "--history"),
        (TABLE, {"metric": "wis"}, "no quantile"),
        (TABLE, {"metric": "mae", "loss": "pinball"}, "point forecasts"),
        (TABLE.eval("good = -good"), {"metric": "qlike"}, "'good'.*is no variance"),
        (TABLE.eval("w = w - 2"), {"weights": "w"}, "-1 is no weight"),
        (TABLE.eval("w = 0"), {"weights": "w"}, "every weight"),
        (TABLE, {"weights": "y"}, "is the outcome"),
        (TABLE, {"by": "region"}, "--by"),
        (TABLE.drop(columns="cutoff"), {"by": "horizon"}, "--cutoff"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises(InputError, match=message):
        compare(table, **options)
