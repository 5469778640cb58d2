import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.matching import learning
from pattern_bounds.patterns.matching.matcher import Matcher
from simulations.people import people
from simulations.record_sets import answered, records_of, truth_of
from tests.patterns.matching.cases import answers_of, f1_of, stacked

PEOPLE, TABLES = people(500, "hard", 1), stacked(400)


@pytest.fixture(scope="module")
def matchers():
    return {
        "all": Matcher(records_of(PEOPLE)),
        "one-to-one": Matcher(records_of(TABLES, "one-to-one")),
    }


def test_answers_help_and_no_pair_is_asked_twice(matchers):
    found, given = answered(matchers["all"], truth_of(PEOPLE), rounds=2, count=40)
    assert f1_of(found[-1], PEOPLE) > f1_of(found[0], PEOPLE) + 0.03
    assert len(set(map(frozenset, zip(given.left, given.right, strict=True)))) == 80


@pytest.mark.parametrize("links", ["all", "one-to-one"])
def test_every_answer_is_obeyed_or_reported_however_wrong(matchers, links):
    matcher, rng = matchers[links], np.random.default_rng(0)
    left, right, scores = next(matcher.match().pairs())
    some = np.argsort(-scores)[:250]
    left, right = np.r_[left[some], rng.integers(99, size=20)], np.r_[right[some], 100:120]
    same = rng.random(len(left)) < 0.5
    found = matcher.match(answers_of(*zip(left, right, same, strict=True)))
    disobeyed = np.flatnonzero((found.clusters[left] == found.clusters[right]) != same)
    assert np.array_equal(disobeyed, found.contradictory)
    assert 0 < len(disobeyed) < len(same) / 3
    if links == "one-to-one":
        assert not TABLES.assign(found=found.clusters).duplicated(["found", "table"]).any()


def test_a_few_slips_among_many_answers_are_doubted(matchers, monkeypatch):
    matcher, truth = matchers["all"], truth_of(PEOPLE)
    found, given = answered(matcher, truth, rounds=1, count=80)
    left, right, scores = next(found[-1].pairs())
    plain = np.flatnonzero((truth[left] != truth[right]) & (scores < found[-1].threshold - 6))[:4]
    slips = zip(left[plain], right[plain], [True] * 4, strict=True)
    told = answers_of(*zip(given.left, given.right, given.same, strict=True), *slips)
    doubting = matcher.match(told).score(left[plain], right[plain])
    monkeypatch.setattr(learning, "MANY_SURPRISES", -1)
    assert (doubting < matcher.match(told).score(left[plain], right[plain]) - 0.1).all()


def test_a_no_inside_a_chain_of_yes_gives_way(matchers):
    found = matchers["all"].match(answers_of((0, 1, 1), (1, 2, 1), (2, 0, 0), (3, 4, 0)))
    assert found.contradictory.tolist() == [2]
    assert found.clusters[0] == found.clusters[2]


def test_a_wrong_answer_moves_one_record_and_no_more():
    full = PEOPLE[PEOPLE.ne("").all(axis=1)].drop_duplicates("pattern")
    matcher = Matcher(records_of(pd.concat([full.iloc[[0] * 5 + [1] * 5], PEOPLE[:200]])))
    joined = matcher.match(answers_of((0, 5, 1))).clusters
    assert sorted(np.unique(joined[:10], return_counts=True)[1]) == [4, 6]
    split = matcher.match(answers_of((0, 1, 0))).clusters
    assert sorted(np.unique(split[:5], return_counts=True)[1]) == [1, 4]
