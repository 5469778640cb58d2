"""The gate, on a file that grows and on models that skip."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, compare
from pattern_bounds.series.compare.options import CompareOptions
from pattern_bounds.series.compare.run import run
from tests.series.compare.panels import errors, points, triple, warned

GATE = {"baseline": "poor", "min_lead": 0}


@pytest.mark.parametrize(
    ("mark", "status", "text"),
    [(0.2, 0, "by at least"), (1.1, 1, "origins would pass"), (3, 1, "At best, good led by")],
)
def test_the_exit_status_is_the_gates(pbound, mark, status, text):
    data = points(100).to_csv(index=False).encode()
    done = pbound("compare", "--baseline", "POOR", "--min-lead", mark, "--json", stdin=data)
    assert done.status == status
    assert (
        (done.report["leads"][0]["lower"] > mark) == done.report["gate"]["passed"] == (not status)
    )
    assert text in done.err


@pytest.mark.parametrize("independent", [False, True])
@pytest.mark.parametrize("pending", ["left empty", "not written"])
def test_each_night_scores_whole_origins_as_the_last_night_does(pending, independent):
    table = points(30, horizon=5, step=2, series="cab").query("unique_id != 'a' or cutoff > 20")
    options = {**GATE, "independent_series": independent}
    (band,) = run(table, CompareOptions(plot="never-drawn.svg", **options)).bands
    for now in (5, 6, 7, 10, 24, 27, 40):
        known = table[table["cutoff"] <= now].assign(y=table["y"].where(table["ds"] <= now))
        night = compare(known if pending == "left empty" else known.dropna(), **options)
        last = (now - 5) // 2
        assert (night.layout.origins, night.layout.overlap) == (last + 1, 3)
        assert not night.warnings
        expected = [band.estimate[last], band.lower[last], band.upper[last]]
        assert triple(night.leads[0]) == pytest.approx(expected)


def test_a_lone_origin_allows_for_an_origin_at_every_step():
    layout = compare(points(1, horizon=7)).layout
    assert (layout.streams, layout.overlap) == (1, 7)
    assert compare(points(1, horizon=7), streams=1).layout.overlap == 1


def test_an_overlap_that_grew_is_pointed_out_until_it_is_fixed():
    table = points(30, horizon=4).query("cutoff > 10 or ds <= cutoff + 2")
    assert warned(compare(table, **GATE)) == ["changing-overlap"]
    assert not compare(table).warnings
    fixed = compare(table, streams=6, **GATE)
    assert (fixed.layout.streams, fixed.warnings) == (6, ())


def test_a_default_loss_that_later_rows_could_change_is_pointed_out():
    table = pd.DataFrame({"y": [0, 1, 1], "good": [0.1, 0.8, 0.7], "poor": 0.5})
    assert warned(compare(table, **GATE)) == ["changing-loss"]
    assert not compare(table, loss="brier", **GATE).warnings


@pytest.mark.parametrize(("mark", "passed"), [(-0.5, False), (-6, True)])
def test_missing_outcomes_do_not_hide_a_deficit(mark, passed):
    table = points(1000, horizon=1, series="a")
    table["y"] = table["y"].where(table["ds"] % 20 == 0)
    result = compare(table, baseline="good", min_lead=mark)
    assert result.leads[0].lower > -0.5
    assert result.gate.passed == passed
    assert "on the observed outcomes" in result.gate.text


def test_a_percentage_is_of_the_baselines_observed_loss():
    table = points(100)
    table.loc[table["ds"] % 10 == 0, "y"] = np.nan
    least = 100 * compare(table, baseline="poor").leads[0].share.lower
    for mark in (least - 0.01, least + 0.01):
        assert compare(table, baseline="poor", min_lead=f"{mark}%").gate.passed == (mark < least)


def test_a_negative_percentage_needs_a_cap():
    with pytest.raises(InputError, match="negative percentage"):
        compare(points(100), baseline="good", min_lead="-5%")
    least = 100 * compare(points(100), baseline="good", max_loss=9).leads[0].share.lower
    for mark in (least - 0.01, least + 0.01):
        gate = compare(points(100), baseline="good", max_loss=9, min_lead=f"{mark}%").gate
        assert gate.passed == (mark < least)


def test_one_model_must_pass_both_gates():
    rare = np.arange(600) % 3 == 0
    table = errors(old=3, often=np.where(rare, 3.2, 2.9), lower=np.where(rare, 0, 3.1))
    gates = [
        {"min_wins": 0.5},
        {"min_lead": 0},
        {"min_wins": 0.5, "min_lead": 0},
        {"min_wins": 0.7},
    ]
    found = [compare(table, baseline="old", **marks).gate for marks in gates]
    assert [gate.passed and gate.model for gate in found] == ["often", "lower", False, False]


def test_wins_pass_no_model_that_is_proven_worse_unless_the_deficit_is_allowed():
    table = errors(old=3, often=np.where(np.arange(600) % 3 == 0, 9, 2.9))
    gate = compare(table, baseline="old", min_wins=0.5).gate
    assert not gate.passed and "old has a proven lead over it" in gate.text
    assert compare(table, baseline="old", min_wins=0.5, min_lead=-5).gate.passed


@pytest.mark.parametrize(
    "options",
    [{"min_wins": 0.4}, {"min_lead": "many%"}, {"min_lead": "nan"}, {"watch": True}],
    ids=str,
)
def test_a_gate_that_means_nothing_is_refused(options):
    with pytest.raises(InputError, match=next(iter(options)).replace("_", "[-_]")):
        compare(points(3), baseline="poor", **options)


def picky():
    """`good` is far off on every fifth origin, and so gives no forecast there."""
    table = points(150, horizon=1)
    return table.assign(good=table["good"].where(table["cutoff"] % 5 != 4))


def test_a_model_that_skips_rows_beats_no_one():
    result = compare(picky(), **GATE)
    assert triple(result.leads[0]) == triple(compare(picky().dropna(), **GATE).leads[0])
    assert (result.leads[0].verdict, result.leads[0].favours) == ("undecided", None)
    assert not compare(picky(), baseline="poor", min_wins=0.5).gate.passed
    assert [(m.skipped, m.contender) for m in result.models] == [(60, True), (0, True)]
    assert (result.gate.passed, warned(result)) == (False, ["skipped-forecasts"])
    assert "skipped others" in repr(result)
    assert "undecided, and skips rows" in repr(result)
    assert "missing-forecasts" in [assumption.id for assumption in result.assumptions]


def test_skips_can_be_accepted():
    result = compare(picky(), allow_skips=True, **GATE)
    assert result.gate.passed
    assert [model.contender for model in result.models] == [True, False]


def test_a_model_that_skips_rows_can_be_beaten():
    table = picky().rename(columns={"good": "poor", "poor": "good"}).assign(good=0.0)
    result = compare(table.assign(poor=table["poor"] + 3))
    assert {model.name: model.contender for model in result.models} == {"good": True, "poor": False}


@pytest.mark.parametrize(("gap", "passed"), [("cutoff < 20", True), ("cutoff > 130", False)])
def test_a_late_start_is_no_skip_but_an_early_end_is(gap, passed):
    table = points(150, horizon=1)
    table.loc[table.eval(gap), "good"] = np.nan
    assert compare(table, **GATE).gate.passed == passed
