"""What the columns are taken for, and what is refused."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, compare
from tests.series.compare.panels import panel, points, warned

PANEL = panel(12)
CHANCES = pd.DataFrame({"y": [0, 1, 1, 0], "a": [0.2, 0.9, 0.6, 0.1], "b": 0.5})
HISTORY = pd.DataFrame(
    {"unique_id": list("aaabbb"), "ds": [-2, -1, 0] * 2, "y": [1, 2, 4, 3, 3, 3]}
)


@pytest.mark.parametrize(
    ("table", "loss", "first"),
    [
        (CHANCES, "brier", 0.055),
        (CHANCES.assign(y=["no", "yes", "yes", "no"]), "brier", 0.055),
        (CHANCES.assign(y=[0, 1, 0.5, 0]), "brier", 0.0175),
        (CHANCES.assign(y=[0.1, 0.7, 0.3, 0.2]), "absolute", 0.175),
        (CHANCES.round(), "zero-one", 0),
        (pd.DataFrame({"y": list("pqrp"), "a": list("pqpp"), "b": "q"}), "zero-one", 0.25),
        (CHANCES.assign(y=[0, 2, 1, 0]), "absolute", 0.45),
        (pd.DataFrame({"y": [3, 5], "a_ql0.9": 4, "b_ql0.9": 9}), "pinball", 0.5),
    ],
)
def test_the_default_loss_suits_the_data(table, loss, first):
    result = compare(table)
    assert (result.config["loss"], result.models[0].mean_loss) == (loss, pytest.approx(first))


@pytest.mark.parametrize("loss", ["pinball", "interval"])
@pytest.mark.parametrize(
    ("lower", "upper", "level"),
    [
        ("-q-10", "-q-90", None),
        ("_ql0.1", "_ql0.9", None),
        ("-lo-80.0", "-hi-80.0", None),
        ("_lower", "_upper", 80),
        ("_lower", "_upper", 0.8),
    ],
)
def test_each_tools_names_give_the_same_result(loss, lower, upper, level):
    renamed = PANEL.rename(columns=lambda c: c.replace("-lo-80", lower).replace("-hi-80", upper))
    result, plain = compare(renamed, loss=loss, level=level), compare(PANEL, loss=loss)
    assert (result.leads, result.coverage, result.warnings) == (plain.leads, plain.coverage, ())


def test_a_quantile_picks_its_columns_or_else_the_plain_ones():
    picked = compare(PANEL, quantile=0.9)
    plain = PANEL.assign(good=PANEL["good-hi-80"], poor=PANEL["poor-hi-80"]).filter(regex="^[^-]*$")
    named = compare(PANEL, loss="pinball", predictions=["good-hi-80", "poor-hi-80"])
    assert picked.leads == compare(plain, quantile=0.9).leads
    assert named.leads[0].lower == picked.leads[0].lower


def test_a_median_stands_for_its_model():
    table = PANEL.rename(columns={"good": "good-median"})
    result = compare(table, predictions="poor,good", baseline="good")
    assert (result.leads[0].over, len(result.coverage)) == ("good-median", 2)


def test_one_model_with_an_interval_has_only_a_coverage():
    names = {"good": "yhat", "good-lo-80": "yhat_lower", "good-hi-80": "yhat_upper"}
    result = compare(panel(models=["good"]).rename(columns=names))
    assert (result.leads, result.coverage[0].level, result.models[0].contender) == ((), None, True)


def test_equal_forecasts_tie_exactly():
    (lead,) = compare(points(12).assign(poor=lambda table: table["good"])).leads
    assert (lead.lower, lead.upper, lead.origins_needed, lead.approximate) == (0, 0, None, None)


def readings(series, times):
    return pd.DataFrame({"unique_id": list(series), "ds": times, "y": 2, "p": 1, "q": 4})


@pytest.mark.parametrize(
    ("table", "streams"),
    [
        (readings("abc" * 9, range(27)), 3),
        (readings("abccbabacabc" * 3, range(36)), 5),
        (readings("a" * 70 + "b" * 10, [*range(70), *range(0, 70, 7)]), 7),
    ],
    ids=["in turn", "in any order", "daily and weekly"],
)
def test_series_with_times_of_their_own_must_say_how_far_they_overlap(table, streams):
    with pytest.raises(InputError, match=f"do not share their times.*--streams: {streams} if"):
        compare(table)
    assert compare(table, streams=streams).layout.streams == streams


def test_gaps_in_series_that_share_their_times_are_no_overlap():
    table = points(60, horizon=1, series="abcd").drop(columns="cutoff")
    assert compare(table.sample(frac=0.8, random_state=0)).layout.streams == 1


def test_rows_of_one_date_are_never_successive_origins():
    days = pd.date_range("2024-01-01", periods=5).repeat(2).strftime("%Y-%m-%d")
    table = pd.DataFrame({"Datum": days, "y": range(10), "p": 1, "q": 4})
    assert compare(table, duplicates="mean").layout.origins == 5
    with pytest.raises(InputError, match="repeat"):
        compare(table)


@pytest.mark.parametrize(
    ("table", "options", "warning"),
    [
        (pd.concat([points(12), points(12, seed=1)], ignore_index=True), {}, "repeated-rows"),
        (points(12), {"level": 90}, "unused-option"),
        (CHANCES, {"independent_series": True}, "unused-option"),
        (CHANCES.assign(y=[0, np.nan, 1, 0]), {}, "missing-outcomes"),
    ],
)
def test_what_may_be_a_slip_gets_a_warning(table, options, warning):
    assert warned(compare(table, **options)) == [warning]


def changed(table, column, value):
    return table.assign(**{column: table[column].mask(table.index == 2, value)})


@pytest.mark.parametrize("loss", [None, "pinball"])
def test_a_few_crossed_quantiles_are_taken_as_given_and_counted(loss):
    (warning,) = compare(changed(PANEL, "poor-lo-80", 99), loss=loss).warnings
    assert (warning.id, "on 1 row" in warning.text) == ("crossed-quantiles", True)


@pytest.mark.parametrize("past", [[3, 3, 3], [0.3, 0.1 + 0.2, 0.3], [None, None, 3]], ids=str)
def test_a_series_with_no_scale_is_left_out(past):
    result = compare(PANEL, history=HISTORY.assign(y=[1, 2, 4, *past]))
    assert result.leads == compare(PANEL.query("unique_id == 'a'"), history=HISTORY).leads
    assert warned(result) == ["no-scale"]


def test_one_stray_outcome_does_not_silently_switch_the_loss_of_probabilities():
    table = changed(pd.concat([CHANCES] * 3, ignore_index=True), "y", -1)
    assert "probabilities" in warned(compare(table))


WIDE = pd.DataFrame(np.arange(606.0).reshape(3, 202)).add_prefix("m").rename(columns={"m0": "y"})
LONG = pd.DataFrame({"cutoff": range(10_002), "y": 2, "a": 3, "b": 4}).eval("ds = cutoff + 10_001")


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (points(models=["good"]), {}, "one model, 'good', and no prediction interval"),
        (changed(CHANCES, "a", 1.2), {}, r"column 'a': 1.2 is not a probability"),
        (changed(CHANCES, "a", -0.1), {"loss": "log"}, "not a probability"),
        (changed(CHANCES, "a", 1), {"loss": "log"}, "log loss is infinite.*--max-loss"),
        (changed(CHANCES, "y", 2), {"loss": "brier"}, r"2 lies outside \[0, 1\]"),
        (changed(CHANCES, "y", 0.5), {"loss": "brier", "max_loss": 0.1}, "under a cap"),
        (PANEL.assign(**{"poor-lo-80": 99}), {}, "'poor-hi-80'.*crossed"),
        (changed(PANEL, "cutoff", 7), {}, "7 is not before the row's own time"),
        (changed(PANEL, "cutoff", 3), {}, "3 is not before the row's own time"),
        (changed(PANEL, "cutoff", np.nan), {}, "is no cutoff"),
        (changed(PANEL, "good", 1e200), {}, "beyond"),
        (PANEL.assign(cutoff="2020-01-01"), {}, "dates and the other numbers"),
        (PANEL, {"history": HISTORY.assign(y=3)}, "series 'a' never changes.*Nor has any other"),
        (PANEL, {"history": HISTORY, "season": 3}, "series 'a' has no two outcomes 3 apart"),
        (PANEL, {"history": HISTORY[:3].drop(columns="unique_id")}, "which series"),
        (CHANCES, {"history": HISTORY}, "brier, which has no units"),
        (PANEL, {"horizon": 2}, "Leave out --horizon"),
        (PANEL, {"streams": 2}, "only 3 origins after"),
        (PANEL, {"baseline": "naive"}, "Choose from 'good', 'poor'"),
        (PANEL, {"min_lead": 0}, "Name it with --baseline"),
        (PANEL, {"loss": "squared"}, "needs a cap"),
        (PANEL, {"loss": "interval", "level": 95}, "no interval"),
        (PANEL, {"predictions": "good,y"}, "the target"),
        (points(12), {"loss": "pinball"}, "no quantile.*--quantile"),
        (PANEL.assign(y=PANEL["y"].where(PANEL["ds"] < 3)), {}, "no origin whose outcomes"),
        (CHANCES.assign(a=[0.1, 0.2, None, None], b=[None, None, 0.1, 0.2]), {}, "two models"),
        (WIDE, {}, "201 models.*--baseline"),
        (LONG, {}, "the limit is 10,000"),
        (WIDE.iloc[[0] * 60, :201], {"horizon": 60}, "pairs of models times 60 streams"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, options, message):
    with pytest.raises(InputError, match=message):
        compare(table, **options)
