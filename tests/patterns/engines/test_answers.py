"""The betting limit in block, candidates' labels, the poor partition, and saving a model."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from pattern_bounds import InputError, block, individual
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.matching.pair_scores import negated_distance
from tests.patterns.engines import oracle

# Twenty patterns of two, 1 apart within and 9 between.
LINE = pd.DataFrame({"id": range(40), "pattern": np.arange(40) // 2})
LINE["x"] = 10 * LINE["pattern"] + LINE["id"] % 2
PAIRS = pd.DataFrame({"left": range(0, 40, 2), "right": range(1, 40, 2), "match_probability": 0.95})


def warnings_of(report):
    return {warning.id: warning.text for warning in report.warnings}


def test_block_bounds_each_candidate_by_the_betting_limit():
    losses = pd.DataFrame(np.random.default_rng(0).random((80, 3)) ** 3).add_prefix("c")
    report = block(losses, losses=True, limit="betting", delta=0.1)
    literal = [oracle.betting_limit(losses[name].to_numpy(), 0.1 / 3) for name in losses]
    assert [row.bound for row in report.candidates] == approx(literal, abs=1e-6)
    assert report.config["limit"] == "betting"
    assert report.selected.bound > block(losses, losses=True, delta=0.1).selected.bound


@pytest.mark.parametrize(
    ("options", "name", "label"),
    [
        ({"features": "x", "thresholds": 1.5}, "complete <= 1.5", "distance ≤ 1.5"),
        (
            {"features": "x", "thresholds": 2, "linkage": "single"},
            "single <= 2",
            "distance ≤ 2 (single)",
        ),
        ({"pairs": PAIRS, "thresholds": 0.9}, "complete >= 0.9", "match_probability ≥ 0.9"),
        ({"scorer": {"f": lambda members: 1}, "thresholds": 0.5}, "f >= 0.5", "f ≥ 0.5"),
        ({"predicted": "x"}, "x", "x"),
    ],
)
def test_a_candidate_keeps_its_name_and_gains_a_label(options, name, label):
    selected = individual(LINE, **options).selected
    assert (selected.name, selected.label) == (name, label)


@pytest.mark.parametrize(
    ("wrong", "expected"),
    [(0, None), (5, None), (6, "precision is only 0.77"), (19, "precision is only 0.51")],
)
def test_a_poor_precision_points_to_audit(wrong, expected):
    false = PAIRS.assign(left=PAIRS["left"] + 2)[:wrong]
    found = warnings_of(individual(LINE, pairs=pd.concat([PAIRS, false]), thresholds=0.9))
    assert list(found) == (["poor-partition"] if expected else [])
    assert all(expected in text and "pbound audit" in text for text in found.values())


@pytest.mark.parametrize("engine", [block, individual])
def test_a_poor_recall_is_pointed_out(engine):
    frame = LINE.assign(collection=LINE["pattern"] // 5) if engine is block else LINE
    found = warnings_of(engine(frame, pairs=PAIRS[:10], thresholds=0.9))
    assert "recall is only 0.5" in found["poor-partition"]
    assert "looser" in found["poor-partition"]


def test_one_cause_prints_one_warning(pbound, tmp_path):
    LINE.to_csv(tmp_path / "line.csv", index=False)
    run = pbound("individual", tmp_path / "line.csv", "--features", "x", "--thresholds", "30")
    assert run.err.count("warning") == 1
    assert "poor-partition" in run.err


@pytest.mark.parametrize("engine", [block, individual])
def test_the_selected_distance_is_saved_with_its_bound(engine, tmp_path):
    frame = LINE.assign(collection=LINE["pattern"] // 5) if engine is block else LINE
    report = engine(frame, features="x", thresholds="0.5,2,30", save_model=tmp_path / "model.json")
    saved = json.loads((tmp_path / "model.json").read_text())["certificate"]
    assert (saved["threshold"], saved["bound"]) == (2, report.selected.bound)


def test_a_saved_score_is_thorough_and_its_config_repeats_it(tmp_path):
    report = individual(LINE, features="x", save_model=tmp_path / "model.json")
    assert (report.config["learner"], report.config["fit_share"]) == ("thorough", 0.7)
    assert report.selected.label.startswith("learned score ≥ ")
    assert individual(LINE, **report.config).selected == report.selected


@pytest.mark.parametrize(
    "own", [{"pairs": "absent.csv"}, {"predicted": "x"}, {"scorer": "a:b"}, {"losses": True}]
)
def test_the_users_own_candidates_are_not_saved(own, tmp_path):
    with pytest.raises(InputError, match=f"cannot save a candidate from --{next(iter(own))}"):
        block(LINE, save_model=tmp_path / "model.json", **own)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("scale", [1, 1e-170, 1e140])
def test_patterns_are_passed_over_only_if_no_two_members_link(scale):
    rng = np.random.default_rng(0)
    pattern = np.sort(np.append(np.arange(60), rng.integers(60, size=100)))
    points = (rng.integers(30, size=(60, 2))[pattern] + rng.integers(3, size=(160, 2))) * scale
    score = negated_distance(list(points.T.astype(float)))
    candidates = Thresholded(score, np.array([-1.0, -5.0]) * scale, "complete")
    left, right = np.divmod(np.arange(160**2), 160)
    near = candidates.may_join(Runs.of(pattern), "greedy")(pattern[left], pattern[right])
    assert near[candidates.links(1, left, right)].all()
    assert near.mean() < 0.5 or scale < 1
