import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.labels import read_labels
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.discover.sampled_pairs import sample_warnings
from pattern_bounds.patterns.discover_command import run, train
from pattern_bounds.reading.load import read_table
from simulations.discover_trials import crimes, f1_of, shapes
from simulations.people import FEATURES, people
from tests.patterns.discover.cases import read


def test_the_rows_come_back_with_their_patterns_and_the_summary_goes_beside(pbound, model, new):
    status, out, err = pbound("discover", "new.csv", "--model", model)
    rows = read(out)
    assert status == 0
    assert rows.iloc[:, :-2].equals(read(Path("new.csv").read_text()))
    assert list(rows.columns[-2:]) == ["discovered", "confidence"]
    assert f1_of(rows["discovered"], new) > 0.95
    assert "not certified" in err
    assert len(err.splitlines()) <= 25


@pytest.mark.parametrize(
    ("engine", "simulate", "size"), [("individual", crimes, 80), ("block", shapes, 20)]
)
def test_a_saved_model_gives_the_partition_and_the_bound_of_train(pbound, engine, simulate, size):
    new = simulate(size, 2)
    simulate(size, 1).to_csv("labelled.csv", index=False)
    new.drop(columns="pattern").to_csv("new.csv", index=False)
    earned = pbound(engine, "labelled.csv", "--seed", 3, "--save-model", "m.json", "--json").report
    saved = pbound("discover", "new.csv", "--model", "m.json")
    trained = pbound("discover", "new.csv", "--train", "labelled.csv", "--seed", 3, "-o", "r.json")
    assert saved.out == trained.out
    assert f1_of(read(saved.out)["discovered"], new) > 0.93
    certificate = json.loads(Path("r.json").read_text())["certificate"]
    assert certificate["bound"] == earned["selected"]["bound"]
    assert certificate["candidate"] == earned["selected"]["name"]


def test_a_saved_bound_keeps_its_warning_about_a_copy_of_the_label(pbound):
    labelled = crimes(100, 1)
    labelled.assign(case=labelled["pattern"].str.upper()).to_csv("a.csv", index=False)
    pbound("individual", "a.csv", "--save-model", "m.json")
    assert "label-copy" in pbound("discover", "a.csv", "--model", "m.json").err


def test_a_distance_is_saved_and_its_threshold_is_a_distance(pbound):
    points = pd.DataFrame({"pattern": [k // 3 for k in range(60)]})
    points.assign(x=10 * points["pattern"] + points.index % 3).to_csv("a.csv", index=False)
    Path("b.csv").write_text("x\n0\n1\n100\n104\n200\n")
    pbound("individual", "a.csv", "--features", "x", "--thresholds", "1,2", "--save-model", "m")
    for threshold, expected in ((3, "11234"), (4, "11223")):
        out = pbound("discover", "b.csv", "--model", "m", "--threshold", threshold).out
        assert "".join(read(out)["discovered"]) == expected
    assert 1 < pbound("discover", "a.csv", "--model", "m", "--json").report["threshold"] < 8
    assert "never negative" in pbound("discover", "b.csv", "--model", "m", "--threshold", -1).err


def test_the_printed_audit_command_runs_and_hides_the_matchers_columns(pbound, model, new):
    new.drop(columns="pattern").rename(columns={"id": "Row Id"}).to_csv("new.csv", index=False)
    out = pbound("discover", "new.csv", "--model", model, "--id", "Row Id", "--into", "a b.csv").out
    assert pbound(*shlex.split(out.splitlines()[-1])[1:]).status == 0
    header = Path("a b-audit/worksheet.csv").read_text().splitlines()[0]
    assert "surname" in header
    assert "confidence" not in header
    assert "discovered" not in header


def test_the_engines_read_the_pairs(pbound, model, new):
    new = pd.concat([new, new[:5].assign(id=new["id"][:5] + 1000)])
    new.to_csv("new.csv", index=False)
    pbound("discover", "new.csv", "--model", model, "--pairs-into", "pairs.csv")
    pairs = pd.read_csv("pairs.csv")
    assert list(pairs.columns) == ["left", "right", "score"]
    assert {1, 1001} in map(set, pairs[["left", "right"]].to_numpy())
    report = pbound("individual", "new.csv", "--pairs", "pairs.csv", "--thresholds", 5, "--json")
    assert report.report["pairs"]["used"] == len(pairs)
    assert report.report["selected"]["observed"]["pair_recall"] > 0.85


def test_no_link_crosses_a_collection(pbound, model, new):
    twice = pd.concat([new.assign(region="north"), new.assign(region="south")])
    twice.to_csv("new.csv", index=False)
    flags = ("--collection", "region", "--pairs-into", "pairs.csv")
    rows = read(pbound("discover", "new.csv", "--model", model, *flags).out)
    assert rows.groupby("discovered")["region"].nunique().max() == 1
    assert pd.read_csv("pairs.csv").eval("region_l == region_r").all()


def test_a_formula_stays_text_and_other_cells_stay_as_they_were(pbound, model, new):
    cells = ["=1+1", "@SUM(A1)", "-3.5e2", "007", 'a "b",\nc', " padded ", "-", "Zoë"]
    new[: len(cells)].assign(note=cells).to_csv("new.csv", index=False)
    _, out, err = pbound("discover", "new.csv", "--model", model)
    assert read(out)["note"].tolist() == ["'=1+1", "'@SUM(A1)", *cells[2:]]
    assert "formula-cells" in err


def test_python_gets_its_own_frame_back_and_a_report_that_reopens(model):
    frame = people(50, "hard", 3).set_axis(range(100, 150))
    found = run(frame, DiscoverOptions(model=model))
    assert found.to_frame().iloc[:, :-2].equals(frame)
    assert "discovered" not in frame
    assert f"Found {found.patterns} patterns in 50 rows" in repr(found)
    again = Discovery.from_dict(found.to_dict())
    assert again.to_dict() == found.to_dict()
    with pytest.raises(InputError, match="holds no rows"):
        again.to_frame()


def test_one_row_is_a_pattern_and_can_be_drawn(pbound, model, new):
    new[:1].to_csv("new.csv", index=False)
    assert pbound("discover", "new.csv", "--model", model, "--plot", "a.svg").out.endswith(
        ",1,1.0\n"
    )
    assert "Patterns by size" in Path("a.svg").read_text()
    assert "mathdefault" not in Path("a.svg").read_text()


def test_labels_give_pair_figures_and_the_bound_is_said_to_be_another_scores(pbound, model, new):
    flags = ("discover", "new.csv", "--model", model, "--into", "a.csv", "--overwrite")
    short, whole = (" ".join(pbound(*flags, *more).out.split()) for more in ([], ["--details"]))
    assert all(words in short for words in ("pair recall", "linking nothing", "simpler score"))
    assert ("expected loss" in short, "expected loss" in whole) == (False, True)


def test_true_pairs_that_are_only_a_sample_are_warned_of():
    frame = people(120, "hard", 4)
    whole = read_labels(read_table(frame, ReadingOptions()))
    assert sample_warnings(whole, FEATURES, "all") == []
    first = frame.groupby("pattern")["id"].transform("first")
    pairs = pd.DataFrame({"left": first, "right": frame["id"]}).query("left != right")
    options = DiscoverOptions(train=frame.drop(columns="pattern"), true_pairs=pairs[::3])
    (text,) = [one.text for one in train(options).warnings if one.id == "sampled-pairs"]
    assert "--answers" in text
