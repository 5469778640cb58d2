"""Every layout of a backtest gives what the wide one gives."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, compare, mixing
from tests.series.compare.panels import panel, points, warned

KEYS = ["unique_id", "ds", "cutoff"]
WIDE = points(12)
LONG = WIDE.melt([*KEYS, "y"], var_name="model", value_name="forecast").sample(
    frac=1, random_state=0
)
ACTUALS = WIDE[["unique_id", "ds", "y"]].drop_duplicates()[::-1]
LEVELS = {"-lo-80": 0.1, "-median": 0.5, "-hi-80": 0.9}
QUANTILES = panel(12).rename(columns={"good": "good-median", "poor": "poor-median"})


def answer(result):
    models = sorted(result.models, key=lambda model: model.name)
    scores = [x for model in models for x in (model.mean_loss, model.metric)]
    return pytest.approx(
        [*scores, *(x for a in result.leads for x in (a.lower, a.upper, a.wins.won))]
    )


def same(one, other):
    return answer(one).expected == answer(other)


def changed(table, **cells):
    first = np.arange(len(table)) == 0
    return table.assign(**{column: table[column].mask(first, new) for column, new in cells.items()})


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (LONG, {}),
        (LONG.rename(columns={"model": "m", "forecast": "f"}), {"model_column": "m", "value": "f"}),
        (LONG.drop(columns="y"), {"actuals": ACTUALS}),
        (LONG.drop(columns="y"), {"actuals": ACTUALS.rename(columns={"y": "sales", "ds": "time"})}),
        (WIDE.assign(y=0), {"actuals": pd.concat([ACTUALS, ACTUALS])}),
        (LONG.assign(run=range(100, 100 + len(LONG))), {"predictions": "good,poor"}),
        (changed(LONG, y=np.nan), {}),
        (pd.concat([LONG, LONG[:3]]), {}),
        (LONG.rename(columns={"unique_id": "store"}), {}),
        (
            LONG.replace({"unique_id": {"a": 1, "b": 2}}),
            {"actuals": ACTUALS.replace({"unique_id": {"a": 1.0, "b": 2.0}})},
        ),
        (pd.concat([LONG.assign(kind="a, b"), LONG.assign(kind="c", y=9)]), {"only": "kind=A, b"}),
        (
            pd.concat([WIDE.assign(k=1, n=2), WIDE.assign(k=1, n=3, y=9)]),
            {"only": {"k": 1, "n": 2}},
        ),
        (
            LONG,
            {
                "actuals": pd.concat([ACTUALS.assign(as_of=1), ACTUALS.assign(as_of=2, y=0)]),
                "only": "as_of=1",
            },
        ),
    ],
)
def test_a_layout_gives_the_wide_tables_answer(table, options):
    table = table.reset_index(drop=True)
    options = {k: v.reset_index(drop=True) if k == "actuals" else v for k, v in options.items()}
    result = compare(table, **options)
    assert same(result, compare(WIDE))
    assert compare(table, **{**options, **result.config}).leads == result.leads
    assert mixing(table, **options).selected == mixing(WIDE).selected


def test_several_columns_name_a_series():
    table = points(12, series=["a1", "a2", "b1"])
    split = table.assign(store=table["unique_id"].str[0], item=table["unique_id"].str[1])
    split = split.drop(columns="unique_id")
    actuals = split[["item", "store", "ds", "y"]]
    result = compare(
        split.drop(columns="y"), series=["store", "item"], actuals=actuals, by="series"
    )
    assert same(result, compare(table))
    assert [group.value for group in result.groups] == ["a / 1", "a / 2", "b / 1"]


def test_a_horizon_can_be_chosen_with_no_column_for_it():
    assert same(compare(WIDE, only="horizon=2"), compare(WIDE.query("ds == cutoff + 2")))


def test_events_at_one_time_make_one_origin():
    games = pd.DataFrame(
        {"ds": [1, 1, 1, 2], "y": [1, 1, 0, 0.5], "a": [0.9, 0.9, 0.6, 0.5], "b": 0.5}
    )
    long = games.melt(["ds", "y"], var_name="model")
    for table in (games, long):
        result = compare(table, duplicates="keep")
        assert (result.layout.origins, result.data.scored_rows, result.config["loss"]) == (
            2,
            4,
            "brier",
        )
        assert result.models[0].mean_loss == pytest.approx(0.38 / 6)


def test_a_column_called_model_may_still_name_the_series():
    cars = WIDE.rename(columns={"unique_id": "model", "good": "forecast"})
    assert [model.name for model in compare(cars).models] == ["forecast", "poor"]


def test_models_may_be_called_mean_and_quantile():
    table = WIDE.rename(columns={"good": "mean", "poor": "quantile"})
    assert [model.name for model in compare(table).models] == ["mean", "quantile"]


def by_level(**names):
    parts = [
        QUANTILES[[*KEYS, "y"]].assign(model=model, level=level, value=QUANTILES[model + suffix])
        for model in ("good", "poor")
        for suffix, level in LEVELS.items()
    ]
    table = pd.concat(parts, ignore_index=True)
    weeks = {c: np.datetime64("2024-01-06") + table[c].to_numpy().astype("m8[W]") for c in KEYS[1:]}
    return table.assign(**weeks).rename(
        columns={"unique_id": "location", "ds": "target_end_date", **names}
    )


def hub():
    """Its reference date is the first target's, at horizon 0."""
    table = by_level(model="model_id", level="output_type_id", cutoff="reference_date")
    table["reference_date"] += pd.Timedelta(weeks=1)
    table = table.assign(target="cases", output_type="quantile")
    other = table[:4].assign(target="trend", output_type="pmf", output_type_id=list("abcd"))
    truth = table[["location", "target_end_date", "target", "y"]].rename(
        columns={"y": "observation"}
    )
    truth = pd.concat([truth, truth.assign(target="deaths", observation=0)], ignore_index=True)
    return pd.concat([table, other], ignore_index=True).drop(columns="y"), truth


def test_scoringutils_the_hubverse_and_autogluon_need_no_names():
    plain, (outputs, truth) = compare(QUANTILES, metric="wis"), hub()
    tidy = by_level(y="observed", value="predicted", level="quantile_level", cutoff="forecast_date")
    # Teams send their forecasts on different days of one week.
    tidy["forecast_date"] += pd.to_timedelta(1 + (tidy["model"] == "good"), "D")
    tidy = pd.concat(
        [tidy, tidy[["location", "target_end_date", "observed"]][:2]], ignore_index=True
    )
    keys = ["item_id", "timestamp", "cutoff", "target", "model"]
    gluon = by_level(unique_id="item_id", ds="timestamp", y="target")
    gluon = (
        gluon.pivot(index=keys, columns="level", values="value").rename(columns=str).reset_index()
    )
    gluon["mean"] = gluon["0.5"] + 1
    for result in (compare(tidy), compare(outputs, actuals=truth), compare(gluon, metric="wis")):
        assert same(result, plain)
        assert (result.layout.overlap, result.coverage) == (3, plain.coverage)
    assert compare(tidy, metric="mae").models[0].metric == pytest.approx(
        compare(QUANTILES).models[0].metric
    )
    no_cutoffs = gluon.drop_duplicates(["item_id", "timestamp", "model"]).drop(columns="cutoff")
    assert warned(compare(no_cutoffs.reset_index(drop=True))) == ["horizon-unknown"]
    (alone,) = compare(
        gluon.query("model == 'good'").drop(columns="model").reset_index(drop=True)
    ).coverage
    assert (alone.level, alone.estimate) == (80, pytest.approx(plain.coverage[0].estimate))


def test_a_hubs_cutoff_is_never_later_than_its_reference_date():
    outputs, truth = hub()
    far = outputs[outputs["target_end_date"] - outputs["reference_date"] == pd.Timedelta(weeks=2)]
    assert compare(far.reset_index(drop=True), actuals=truth).layout.overlap == 2


def test_several_targets_are_pooled_only_on_request():
    both = pd.concat(
        [LONG.assign(target="cases"), LONG.assign(target="deaths", y=1)], ignore_index=True
    )
    with pytest.raises(InputError, match=r"several targets.*--only target="):
        compare(both)
    for pooled in (compare(both, series="unique_id,target"), compare(both, by="target")):
        assert (pooled.layout.series, pooled.warnings) == (4, ())


def test_names_that_nearly_agree_are_pointed_out():
    slips = compare(changed(LONG, model=LONG["model"].iloc[0].upper()).reset_index(drop=True))
    apart = compare(WIDE, actuals=ACTUALS.replace({"b": "B."}).reset_index(drop=True))
    for result in (slips, apart):
        assert any("spell them alike" in guess.text for guess in result.data.guesses)


@pytest.mark.parametrize("ahead", [1, 3])
@pytest.mark.parametrize("long", [False, True])
def test_local_cutoffs_in_the_hour_when_the_clocks_go_back(ahead, long):
    table, start = points(12, horizon=ahead), pd.Timestamp("2024-10-26 20:00", tz="Europe/Paris")
    zoned = table.assign(**{c: start + pd.to_timedelta(table[c], "h") for c in KEYS[1:]})
    local = zoned.assign(**{c: zoned[c].dt.tz_localize(None) for c in KEYS[1:]})
    if long:
        local = local.melt([*KEYS, "y"], var_name="model")
    for times in (local, zoned):
        assert same(compare(times, timezone="Europe/Paris"), compare(table))


def test_a_guessed_column_that_is_nearly_the_outcome_must_be_named():
    table = WIDE.assign(revenue=WIDE["y"] + 0.01)
    for command in (compare, mixing):
        with pytest.raises(InputError, match=r"'revenue'.*--predictions"):
            command(table)
        assert "implausible-model" in warned(command(table.drop(columns="poor")))
    assert len(compare(table, predictions="good,poor,revenue").models) == 3


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (changed(LONG, y=99), {}, "column 'y' differs from"),
        (pd.concat([LONG, changed(LONG, forecast=9)[:1]]), {}, "has forecast this outcome before"),
        (changed(LONG, model=None), {}, "has no model"),
        (changed(LONG.astype({"forecast": str}), forecast="soon"), {}, "'forecast': 'soon'"),
        (LONG.drop(columns="y"), {}, "--actuals"),
        (LONG.rename(columns={"forecast": "f"}), {"model_column": "model"}, "--value"),
        (LONG.rename(columns={"model": "m"}), {}, "--model-column"),
        (LONG.assign(sample_id=1), {}, "holds samples"),
        (LONG.assign(quantile=90), {}, "no quantile level"),
        (LONG, {"predictions": "good,best"}, "'best' is no model"),
        (LONG, {"only": "model=best"}, "one of 'good', 'poor'"),
        (LONG, {"only": "model"}, "COL=VALUE"),
        (LONG, {"only": "horizon=9"}, "from 1 to 3"),
        (LONG, {"actuals": ACTUALS.drop(columns="unique_id")}, "which series"),
        (LONG, {"actuals": ACTUALS.eval("ds = ds + 99")}, "no row that agrees"),
        (LONG, {"actuals": pd.concat([ACTUALS, changed(ACTUALS, y=9)])}, "is the same outcome"),
        (WIDE.eval("horizon = ds - cutoff").drop(columns="cutoff"), {}, "reaches 3 steps"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises(InputError, match=message):
        compare(table.reset_index(drop=True), **options)
