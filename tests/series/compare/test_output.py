import json
import pickle
import re
import textwrap
from pathlib import Path

import numpy as np
import pytest

from pattern_bounds import Comparison, compare
from tests.series.compare.panels import panel, points, warned

SAVED = Path(__file__).parents[2] / "saved" / "compare"
MANY = [f"model_{number}" for number in range(9)]


def dated(table):
    start = np.datetime64("2024-03-01T06:00")
    return table.assign(
        **{c: start + table[c].to_numpy().astype("m8[h]") for c in ("ds", "cutoff")}
    )


def gappy(table):
    table.loc[table["ds"] == 4, "y"] = np.nan
    table.loc[table["ds"] == 6, MANY[:3]] = np.nan
    return table


@pytest.mark.parametrize(
    ("table", "options", "phrases"),
    [
        (points(100), "", ["Use good.", "proven to lead poor", "as a mean over origins"]),
        (points(100), "--baseline good", ["Keep good.", "baseline was named before"]),
        (points(4), "", ["Nothing is decided", "7 cutoffs 3 steps apart", "--by horizon"]),
        (points(9).eval("poor = good + 1e-9"), "", ["little is at stake"]),
        (points(9).eval("poor = good"), "", ["tied"]),
        (points(90).eval("twin = -good"), "", ["good and twin lead, and cannot be told apart"]),
        (panel(300, 1), "--loss interval", ["mean interval score", "too narrow"]),
        (panel(9, models=["good"]), "", ["only its coverage", "within 10 points"]),
        (panel(9, models=MANY), "", ["more rows"]),
        (points(40, 9, models=MANY[:3]), "--by horizon", ["By horizon", "there are proofs in"]),
        (points(12, 2, step=2), "--by horizon", ["proven wins over"]),
        (points(90, 2, step=2), "--by horizon", ["proven lead over"]),
        (points(90, 2, step=2), "--by horizon --metric rmse", ["proven absolute error lead over"]),
        (points(12, 1), "--streams 4", ["7 cutoffs 4 steps apart"]),
        (gappy(points(100)).dropna(axis=1, how="all"), "", ["error on the observed outcomes"]),
        (gappy(panel(9, models=MANY)), "--baseline model_4 --min-lead 0", ["Reruns only add"]),
    ],
)
def test_the_answer_is_plain_and_fits_a_screen(pbound, table, options, phrases):
    done = pbound("compare", *options.split(), stdin=dated(table).to_csv(index=False).encode())
    for phrase in (*phrases, "speaks of the period evaluated"):
        assert phrase in " ".join(done.out.split())
    lines = (done.out + done.err).splitlines()
    assert sum(max(1, len(textwrap.wrap(line, 100))) for line in lines) <= 25, "\n".join(lines)


def test_the_headline_quotes_the_lower_limits(pbound):
    table = points(100)
    lead = compare(table).leads[0]
    said = " ".join(pbound("compare", stdin=table.to_csv(index=False).encode()).out.split())
    amount, share = map(float, re.search(r"at least (\S+), or (\S+)%", said).groups())
    assert lead.lower - 0.001 < amount <= lead.lower
    assert lead.share.lower - 0.001 < share / 100 <= lead.share.lower


def test_a_cap_that_reverses_a_lead_is_flagged():
    table = points(200)
    assert not compare(table, max_loss=3).warnings
    table.loc[5, "good"] = 1e6
    for baseline in (None, "good"):
        (warning,) = compare(table, max_loss=3, baseline=baseline).warnings
        assert warning.text.startswith("good leads poor only because of the cap")


def test_a_cap_that_ties_the_models_is_flagged():
    assert warned(compare(points(20), max_loss=0.01)) == ["low-cap"]


@pytest.mark.parametrize("step", [1, 3])
def test_a_cutoff_by_another_name_is_never_taken_for_one_step_ahead(step):
    table = dated(points(20, step=step))
    renamed = table.rename(columns={"cutoff": "origin"})
    with pytest.raises(ValueError, match="--cutoff origin"):
        compare(renamed)
    assert compare(renamed, cutoff="origin").leads == compare(table).leads


def test_overlapping_windows_with_no_cutoff_are_refused():
    with pytest.raises(ValueError, match="--cutoff"):
        compare(points(20).drop(columns="cutoff"))


def test_details_has_every_pair_and_interval(pbound):
    done = pbound("compare", "--details", stdin=panel(9, models=MANY).to_csv().encode())
    assert done.out.count("model_8") == 1 + 1 + 3 * 8 + 1


@pytest.mark.parametrize("table", [dated(panel(20)), panel(1), panel(5, models=["good"])])
def test_a_plot_ends_at_the_reported_limits_and_changes_no_report(table, tmp_path):
    table = table.rename(columns=lambda name: name.replace("good", "$a_b$"))
    result = compare(table, plot=tmp_path / "leads.svg")
    assert "of $a_b$" in (tmp_path / "leads.svg").read_text()
    for band, row in zip(result.bands, (*result.leads, *result.coverage), strict=True):
        assert (band.lower[-1], band.upper[-1]) == (row.lower, row.upper)
    assert result.to_dict() == compare(table).to_dict()


def test_a_result_survives_saving_and_its_config_repeats_it():
    table = panel(20)
    result = compare(table, baseline="poor", loss="interval", min_lead="1%", by="horizon")
    assert Comparison.from_dict(json.loads(json.dumps(result.to_dict()))) == result
    assert pickle.loads(pickle.dumps(result)) == result
    assert compare(table, **result.config) == result


@pytest.mark.parametrize("name", sorted(path.name for path in SAVED.glob("*.json")))
def test_a_saved_report_opens_whole(name):
    saved = json.loads((SAVED / name).read_text(encoding="utf-8"))
    assert Comparison.from_dict(saved).to_dict() == saved
    result = Comparison.from_dict(saved)
    assert result.leads[0].model in repr(result)
    assert len(result.to_frame()) == len(result.leads) + sum(len(g.leads) for g in result.groups)
    panels = [axes.get_title(loc="left") for axes in result.plot().axes]
    assert len(panels) == 1 + bool(result.wins_over_time) + bool(result.groups)


def test_a_frame_has_a_row_for_each_pair():
    result = compare(points(12, horizon=1))
    (row,), (lead,) = result.to_frame().to_dict("records"), result.leads
    assert (row["verdict"], row["lower"]) == (lead.verdict, lead.lower)
    assert (row["wins_won"], row["likely_p_value"]) == (lead.wins.won, lead.likely.p_value)
    assert sum(result.wins_over_time[0].won) == lead.wins.won
