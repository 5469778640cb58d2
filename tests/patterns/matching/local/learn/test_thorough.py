import numpy as np
import pandas as pd
import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.local.features.comparisons import Feature
from pattern_bounds.patterns.matching.local.features.saved import EMPTY, Learned
from pattern_bounds.patterns.matching.local.features.values import read_learned
from pattern_bounds.patterns.matching.local.learn.score import AppliedScore
from simulations.people import people
from tests.patterns.matching.local.learn.records import fit_mask, learn, pairs_among, table_of


def numbered(frame):
    return frame.drop(columns="id").assign(pattern=pd.factorize(frame["pattern"])[0].astype(str))


PEOPLE = numbered(people(700, "hard", 1))
FIT = fit_mask(PEOPLE)


@pytest.fixture(scope="module")
def learned():
    return learn(PEOPLE, thorough=True)


def applied(model, frame):
    table, rows = table_of(frame.reset_index(drop=True)), np.arange(len(frame))
    features = {c.name: Feature(c, read_learned(table, c.name, rows, c)) for c in model.columns}
    return AppliedScore.of(model, features)


def test_the_saved_score_is_the_certified_one_whatever_records_come_with_a_pair(learned):
    reopened = Learned.model_validate_json(learned.model.model_dump_json())
    some = np.flatnonzero(~FIT)[:80]
    left, right = pairs_among(np.ones(80, dtype=bool))
    scores = applied(reopened, PEOPLE.iloc[some])(left, right)
    assert np.array_equal(scores, learned.score(some[left], some[right]))
    assert np.array_equal(scores, learned.score(some[right], some[left]))


def test_nothing_learned_depends_on_the_certified_records(learned):
    changed = PEOPLE.copy()
    changed.loc[~FIT, ["surname", "birth_date", "postcode"]] = ["Same", "soon", "1"]
    again = learn(changed, thorough=True)
    assert (again.model, again.thresholds) == (learned.model, learned.thresholds)


def test_only_values_of_more_than_three_patterns_are_kept(learned):
    towns = next(column for column in learned.model.columns if column.name == "town")
    named = PEOPLE[FIT & (PEOPLE["town"] != "")]
    holders = named.groupby(named["town"].str.lower())["pattern"].nunique()
    assert towns.values.holders == holders[holders > 3].to_dict() != {}


def test_swapped_names_score_far_above_other_names(learned):
    names = {"first_name": ["Maria", "Quill", "Ozzy"], "surname": ["Quill", "Maria", "Fenwick"]}
    score = applied(learned.model, PEOPLE.iloc[[0] * 3].assign(**names))
    swapped, other = score(np.array([0, 0]), np.array([1, 2]))
    assert swapped > other + 3


def test_no_curve_falls_as_records_grow_alike(learned):
    assert all((np.diff(term.points[:EMPTY]) >= 0).all() for term in learned.model.terms)


def test_too_many_comparisons_are_refused():
    wide = pd.concat([PEOPLE["surname"].rename(f"name{k}") for k in range(90)], axis=1)
    with pytest.raises(InputError, match=r"90 columns need 450 comparisons.*--features"):
        learn(wide.join(PEOPLE["pattern"]), thorough=True)
