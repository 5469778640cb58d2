"""What `discover` saved must mean the same in every later release. Never edit those files."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.discover.result import Discovery
from tests.patterns.discover.cases import read

SAVED = Path(__file__).parents[2] / "saved" / "model" / "1"


@pytest.mark.parametrize("kind", ["people", "distance"])
def test_a_model_gives_the_scores_and_patterns_that_it_gave(pbound, kind):
    flags = ("--model", SAVED / f"{kind}.json", "--into", "found.csv", "--pairs-into", "pairs.csv")
    expected = pd.read_csv(SAVED / f"{kind}-found.csv", dtype=str)
    expected.iloc[:, :-2].to_csv("new.csv", index=False)
    assert pbound("discover", "new.csv", *flags).status == 0
    assert pd.read_csv("found.csv", dtype=str)["discovered"].equals(expected["discovered"])
    then, now = (
        {frozenset(pair): score for *pair, score in pd.read_csv(path).itertuples(index=False)}
        for path in (SAVED / f"{kind}-pairs.csv", "pairs.csv")
    )
    assert len(then) >= 20
    np.testing.assert_allclose([now[pair] for pair in then], list(then.values()))


@pytest.mark.parametrize("engine", ["individual", "block"])
@pytest.mark.parametrize("kind", ["learned", "distance"])
def test_a_model_of_the_release_gives_the_rows_that_it_gave(pbound, engine, kind):
    name = SAVED.with_name("ef62ee6") / f"{engine}-{kind}"
    expected = Path(f"{name}-found.csv").read_text()
    pd.read_csv(f"{name}-found.csv", dtype=str).iloc[:, :-2].to_csv("new.csv", index=False)
    assert pbound("discover", "new.csv", "--model", f"{name}.json").out == expected


@pytest.mark.parametrize("kind", ["records", "labels", "distance"])
def test_a_model_of_version_2_gives_the_patterns_that_it_gave(pbound, kind):
    model, rows = (SAVED.with_name("2") / f"{kind}{end}" for end in (".json", "-found.csv"))
    again = pbound("discover", rows, "--model", model).out
    assert read(again)["discovered"].equals(read(rows)["discovered"])


def test_saved_answers_and_lasting_numbers_give_the_saved_changes(pbound):
    night = SAVED.parents[1] / "discover" / "1"
    flags = ["--answers", night / "answers.csv", "--previous", night / "yesterday.csv"]
    flags += ["--links", "one-to-one", "--into", "today.csv", "--changes-into", "changes.csv"]
    report = pbound("discover", night / "a.csv", night / "b.csv", *flags, "--json").report
    assert report["answers"] == {"same": 2, "different": 1, "unknown_ids": 0, "contradictory": 0}
    assert Path("changes.csv").read_text() == (night / "changes.csv").read_text()
    now, then = (
        read(folder / "today.csv").drop(columns="confidence") for folder in (Path(), night)
    )
    assert now.equals(then)


def test_an_old_models_weights_add_up_to_its_score(pbound):
    flags = ("--model", SAVED / "people.json", "--why", "9,30", "--json")
    why = pbound("discover", SAVED / "people-found.csv", *flags).report["why"]
    assert sum(one["weight"] for one in why["weights"]) == pytest.approx(20.199)


def test_a_model_needs_no_certificate(pbound):
    saved = json.loads((SAVED / "distance.json").read_text())
    del saved["certificate"]
    Path("m.json").write_text(json.dumps(saved))
    Path("a.csv").write_text("east_km,north_km\n0,0\n0,0.1\n9,9\n")
    report = pbound("discover", "a.csv", "--model", "m.json", "--json").report
    assert (report["patterns"], report["certificate"]) == (2, None)


@pytest.mark.parametrize("path", sorted(SAVED.parent.glob("*/*report.json")), ids=lambda p: p.stem)
def test_a_report_opens_whole(path):
    saved = json.loads(path.read_text())
    assert Discovery.from_dict(saved).to_dict() == saved
