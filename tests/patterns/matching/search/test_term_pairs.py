import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.matching import compared
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.matcher import Matcher
from pattern_bounds.patterns.matching.search import candidates, term_pairs
from pattern_bounds.patterns.matching.search.term_pairs import TermPairs
from simulations.people import people
from simulations.record_sets import records_of, truth_of
from tests.patterns.matching.cases import f1_of, stacked

PEOPLE = people(1500, "easy", 1)


@pytest.fixture(autouse=True)
def as_if_large(monkeypatch):
    monkeypatch.setattr(candidates, "LARGE", 0)
    monkeypatch.setattr(candidates, "PAIRS_AFFORDED", 0)
    monkeypatch.setattr(compared, "RANDOM_PAIRS", 3000)


def ids_paired(frame):
    found = ComparedPairs(records_of(frame))
    ids = frame["id"].to_numpy()[found.records.rows]
    return set(zip(ids[found.left], ids[found.right], strict=True))


def test_a_sample_of_neighbourhoods_is_enough_to_learn_from(monkeypatch):
    monkeypatch.setattr(compared, "SAMPLED_RECORDS", 500)
    matcher = Matcher(records_of(PEOPLE))
    whole, sample = matcher.compared, matcher.compared.sample()
    assert 0.25 < len(sample) / len(whole) < 0.42
    assert sample.possible_pairs / sample.size == pytest.approx(1499 / 2)
    truth = truth_of(PEOPLE)[whole.records.rows]
    seen, had = (
        np.bincount(truth[one.left][truth[one.left] == truth[one.right]], minlength=1500)
        for one in (sample, whole)
    )
    assert np.mean((seen == had)[seen > 0]) > 0.97
    assert f1_of(matcher.match(), PEOPLE) > 0.9


def test_two_tables_are_linked():
    frame = stacked(900)
    assert f1_of(Matcher(records_of(frame, "one-to-one")).match(), frame) > 0.93


def test_neither_order_nor_chunks_change_the_pairs(monkeypatch):
    expected = ids_paired(PEOPLE)
    monkeypatch.setattr(term_pairs, "RECORDS_AT_ONCE", 400)
    monkeypatch.setattr(term_pairs, "KEYS_AT_ONCE", 1000)
    assert ids_paired(PEOPLE.sample(frac=1, random_state=0).iloc[:, ::-1]) == expected


def test_a_common_value_costs_each_record_a_fixed_number_of_visits(monkeypatch):
    visits, counted = TermPairs._visits, []

    def counting(self, asking):
        counted.append(len(found := visits(self, asking)))
        return found

    monkeypatch.setattr(TermPairs, "_visits", counting)
    rows = 6000
    frame = pd.DataFrame({"id": range(rows), "code": [f"k{k}x" for k in range(rows)]})
    frame["firm"] = np.where(frame["id"] % 10, "Acme Trading Company Limited", "Other")
    assert len(ids_paired(frame)) <= 10 * rows
    assert rows < sum(counted) < 2 * term_pairs.MOST_HOLDERS * rows


def test_a_pattern_with_more_records_than_a_key_may_have_stays_whole():
    one = PEOPLE[PEOPLE.ne("").all(axis=1)].iloc[[0] * 500]
    one = one.assign(email=[f"a{k}@b" for k in range(500)])
    model = Matcher(records_of(PEOPLE[:500])).match().model
    found = Matcher(records_of(pd.concat([one, PEOPLE[500:]])), model).match()
    assert len(set(found.clusters[:500])) == 1


def test_one_misspelt_word_is_found_by_its_3_grams():
    words = PEOPLE["surname"].drop_duplicates()
    words = words[words.str.len() >= 9].tolist()
    frame = pd.DataFrame({"name": [*words, *(word[:-1] for word in words)]})
    pairs = set(map(frozenset, ids_paired(frame.assign(id=frame.index))))
    assert np.mean([{k, k + len(words)} in pairs for k in range(len(words))]) > 0.9


def test_records_that_share_nothing_have_no_pairs():
    assert not ids_paired(
        pd.DataFrame({"id": range(40), "a": [chr(0x4E00 + k) for k in range(40)]})
    )


def test_a_word_that_is_common_only_in_other_collections_is_a_key():
    frame = pd.DataFrame({"id": range(4000)}).eval("collection = id // 20")
    frame["name"] = [f"{chr(0x4E00 + k % 20 // 2)} {chr(0x5000 + k)}" for k in range(4000)]
    assert set(map(frozenset, ids_paired(frame))) == {frozenset({k, k ^ 1}) for k in range(4000)}
