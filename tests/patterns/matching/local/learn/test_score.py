import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.local.learn import score
from pattern_bounds.patterns.matching.local.learn.split import TrainingRecords
from tests.patterns.matching.local.learn.records import (
    column,
    fit_mask,
    learn,
    pairs_among,
    patterns_of,
    people,
    table_of,
)

PEOPLE = people()
FIT = fit_mask(PEOPLE)
CERTIFIED_PAIRS = pairs_among(~FIT)


@pytest.fixture(scope="module")
def learned():
    return learn(PEOPLE)


def errors_by_threshold(learned, frame):
    left, right = pairs_among(~fit_mask(frame))
    same = patterns_of(frame)[left] == patterns_of(frame)[right]
    linked = learned.score(left, right) >= np.array(learned.thresholds)[:, None]
    return (~linked[:, same]).sum(axis=1), linked[:, ~same].sum(axis=1), same


def test_new_records_are_matched(learned):
    missed, false_links, same = errors_by_threshold(learned, PEOPLE)
    assert (missed + false_links).min() <= 0.03 * same.sum()


def test_each_column_has_its_kind_and_a_weight_that_reflects_its_use(learned):
    assert {use.name: use.kind for use in learned.columns if use.used} == {
        "name": "text",
        "phone": "code",
        "born": "date",
        "height": "number",
        "eyes": "category",
        "noise": "number",
    }
    assert abs(column(learned, "noise").weight) < 0.2 < 2 < column(learned, "name").weight
    assert column(learned, "pattern").reason == "the label"
    assert learned.warnings == ()


def test_nothing_learned_depends_on_the_certified_records(learned):
    # Other words, scales and kinds, more records, and a copy of the label.
    others = people(400, seed=1).assign(
        height="1e9", born="soon", phone="", eyes=lambda f: f["name"]
    )
    others = others.assign(noise=others["pattern"])[~fit_mask(others)]
    kept = PEOPLE[FIT | (patterns_of(PEOPLE) > 100)]
    others["pattern"] = (patterns_of(others) + 1000).astype(str)
    again = learn(pd.concat([others, kept], ignore_index=True))
    assert (again.thresholds, again.columns) == (learned.thresholds, learned.columns)
    left, right = pairs_among(np.ones(len(kept), dtype=bool))
    before = learned.score(kept.index.to_numpy()[left], kept.index.to_numpy()[right])
    assert np.array_equal(again.score(left + len(others), right + len(others)), before)


def test_a_score_is_symmetric_and_the_same_in_any_batch(learned, monkeypatch):
    left, right = CERTIFIED_PAIRS
    scores = learned.score(left, right)
    assert np.array_equal(learned.score(right, left), scores)
    # Scattered pairs are compared one by one, where all pairs were compared as a table.
    some = np.random.default_rng(0).choice(len(left), 200)
    assert np.array_equal(learned.score(left[some], right[some]), scores[some])
    monkeypatch.setattr(score, "PAIRS_AT_ONCE", 7)
    assert np.array_equal(learned.score(left[some], right[some]), scores[some])
    assert learned.score(left[:0], right[:0]).shape == (0,)


def test_the_order_of_rows_and_columns_changes_nothing(learned):
    order = np.random.default_rng(0).permutation(len(PEOPLE))
    shuffled = table_of(PEOPLE.iloc[order, ::-1].reset_index(drop=True))
    again = learn(PEOPLE, table=shuffled, rows=np.argsort(order))
    assert (again.thresholds, again.columns) == (learned.thresholds, learned.columns)
    assert np.array_equal(again.score(*CERTIFIED_PAIRS), learned.score(*CERTIFIED_PAIRS))


@pytest.mark.parametrize("features", [("height", "eyes"), ("phone",), ("eyes",)])
def test_the_best_threshold_is_inside_the_grid(features):
    learned = learn(PEOPLE, features=features)
    assert len(learned.thresholds) <= 32
    assert (np.diff(learned.thresholds) > 0).all()
    missed, false_links, same = errors_by_threshold(learned, PEOPLE)
    risks = missed / same.sum() + false_links / (~same).sum()
    assert risks.min() < min(risks[0], risks[-1])
    assert false_links[-1] <= 0.001 * len(same)


def test_training_pairs_stay_inside_the_fit_split_and_their_collection():
    patterns = np.array([5, 0, 0, 1, 2, 2, 2, 3, 4, 4, 5])
    collections = np.array([2, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2])
    split = TrainingRecords.of(patterns, collections, collections != 1)
    rng = np.random.default_rng(0)
    for pairs, expected in (
        (split.true_pairs(500, rng), [{1, 2}, {8, 9}, {0, 10}]),
        (split.false_pairs(500, rng), [{1, 3}, {2, 3}, {0, 8}, {0, 9}, {8, 10}, {9, 10}]),
    ):
        drawn = map(frozenset, zip(pairs.left.tolist(), pairs.right.tolist(), strict=True))
        assert set(drawn) == set(map(frozenset, expected))
        assert pairs.shares.sum() == pytest.approx(1)


def test_an_empty_cell_that_the_fit_split_never_had_is_neutral():
    frame = PEOPLE[["pattern", "name"]].copy()
    twin, other = np.flatnonzero(patterns_of(frame) == 5)[0], len(frame) - 1
    frame.loc[other - 1, "name"] = ""
    scores = learn(frame).score(np.full(3, twin), np.array([twin, other - 1, other]))
    assert scores[0] > scores[1] > scores[2]


def test_extreme_numbers_give_finite_scores():
    frame = PEOPLE[["pattern", "height"]].copy()
    frame.loc[:5, "height"] = ["1.7e308", "-1.7e308", "5e-324", "0", "inf", "1e999"]
    assert np.isfinite(learn(frame).score(*pairs_among(FIT))).all()


def test_rounding_noise_in_some_true_pairs_does_not_blind_the_score_to_the_others():
    rng, patterns = np.random.default_rng(0), patterns_of(PEOPLE)
    noise = np.where(patterns % 2, 1e-14, 1e-4) * rng.normal(size=len(patterns))
    frame = PEOPLE[["pattern"]].assign(x=rng.random(patterns.max() + 1)[patterns] + noise)
    missed, false_links, same = errors_by_threshold(learn(frame), frame)
    assert (missed / same.sum() + false_links / (~same).sum()).min() < 0.05


def test_one_true_pair_and_one_stranger_are_enough():
    frame = pd.DataFrame({"pattern": ["0", "0", "1"], "x": ["0.1", "0.2", "5.0"]})
    together, apart = learn(frame).score(np.array([0, 0]), np.array([1, 2]))
    assert together > apart


@pytest.mark.parametrize(
    ("fit_patterns", "cause"),
    [([0, 3, 6], "no two records"), ([], "no two records"), ([2], "holds two patterns")],
)
def test_a_fit_split_without_both_kinds_of_pair_is_refused(fit_patterns, cause):
    with pytest.raises(InputError, match=f"{cause}.*--fit-share"):
        learn(PEOPLE, fit=np.isin(patterns_of(PEOPLE), fit_patterns))
