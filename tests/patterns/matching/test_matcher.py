import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.features import comparisons
from pattern_bounds.patterns.matching.matcher import Matcher
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.matching.search import keys
from pattern_bounds.patterns.matching.training import train
from simulations.people import Noise, people
from simulations.record_sets import records_of, truth_of
from tests.patterns.matching.cases import f1_of, stacked

PEOPLE, TABLES = people(600, "easy", 1), stacked(900)


@pytest.fixture(scope="module")
def found():
    return Matcher(records_of(PEOPLE)).match()


def matched(frame, links="all", model=None):
    return Matcher(records_of(frame, links), model).match()


def test_one_table_is_grouped_with_no_labels(found):
    assert f1_of(found, PEOPLE) > 0.9


@pytest.mark.parametrize("links", ["across", "one-to-one"])
def test_two_tables_are_linked_with_no_labels(links):
    found = matched(TABLES, links)
    assert f1_of(found, TABLES) > 0.93
    if links == "one-to-one":
        assert not TABLES.assign(found=found.clusters).duplicated(["found", "table"]).any()


def test_tables_that_hold_duplicates_of_their_own_are_linked_across():
    frame = people(600, "easy", 1, mean_size=5).assign(table=np.arange(600) % 2)
    assert f1_of(matched(frame, "across"), frame) > 0.85


def test_three_tables_give_at_most_one_record_each():
    frame = people(600, "easy", 1, mean_size=4).assign(table=np.arange(600) % 3)
    frame = frame.drop_duplicates(["pattern", "table"])
    found = matched(frame, "one-to-one")
    assert not frame.assign(found=found.clusters).duplicated(["found", "table"]).any()
    assert f1_of(found, frame) > 0.9


def test_neither_order_nor_names_nor_chunks_change_anything(found, monkeypatch):
    monkeypatch.setattr(keys, "RECORDS_AT_ONCE", 100)
    monkeypatch.setattr(comparisons, "TERMS_AT_ONCE", 2**17)
    order = np.random.default_rng(0).permutation(len(PEOPLE))
    other = PEOPLE.iloc[order, ::-1].rename(columns={"surname": "a", "town": "first"})
    again = matched(other)
    assert np.array_equal(again.clusters, pd.factorize(found.clusters[order])[0])
    assert np.array_equal(again.confidence, found.confidence[order])
    assert np.array_equal(order[np.array(again.questions(20))], found.questions(20))


@pytest.mark.parametrize(("frame", "links"), [(PEOPLE, "all"), (TABLES, "one-to-one")])
def test_with_one_record_of_each_entity_none_is_invented(frame, links):
    found = matched(frame.sample(frac=1, random_state=0).drop_duplicates("pattern"), links)
    assert np.mean(np.bincount(found.clusters)[found.clusters] > 1) <= 0.01


def test_columns_that_describe_the_row_and_not_the_person_do_no_harm():
    rng, count = np.random.default_rng(0), len(PEOPLE)
    orders = PEOPLE.assign(
        placed=(np.datetime64("2020-01-01") + rng.integers(1500, size=count)).astype(str),
        amount=rng.lognormal(3, 1, count).round(2),
        order=[f"A{number}" for number in rng.integers(10**7, size=count)],
        shop=rng.choice(["north", "south", "east", "west", "web"], count),
    )
    assert f1_of(matched(orders), orders) > 0.88


def test_a_lone_exact_copy_is_found():
    frame = PEOPLE.drop_duplicates("pattern")
    found = matched(pd.concat([frame[frame.ne("").all(axis=1)][:1], frame]))
    assert np.bincount(found.clusters)[found.clusters[0]] == 2


def test_a_handful_of_rows_is_enough():
    rows = [
        ("Ann Miller", "12 High Street", "Leeds"),
        ("Bob Okafor", "3 Quay Road", "Hull"),
        ("ann miler", "12 High St.", "Leeds"),
        ("Chen Wei", "88 Mill Lane", "York"),
        ("Dora Novak", "7 Abbey Walk", "Bath"),
    ]
    frame = pd.DataFrame(rows, columns=["name", "street", "town"])
    assert matched(frame).clusters.tolist() == [0, 1, 0, 2, 3]
    for some, links in ((frame[:1], "all"), (frame[:2], "all"), (frame, "across")):
        alone = matched(some, links)
        assert [warning.id for warning in alone.warnings] == ["no-duplicates"]
        assert len(alone.confidence) == len(some)
        assert len(alone.questions(5)[0]) == (len(some) == 2)


@pytest.mark.parametrize("links", ["all", "across"])
def test_a_toy_file_links_its_copies_and_not_its_strangers(links):
    rows = [
        ("Ann Lee", "York", "555 1234"),
        ("Anne Lee", "York", "555-1234"),
        ("Bob Stone", "Hull", "555 9876"),
        ("Robert Stone", "Hull", "555 9876"),
        ("Carla Diaz", "Leeds", "555 4444"),
        ("Dev Patel", "Bath", "555 7070"),
        ("Dev Patel", "Bath", "555 7070"),
        ("Eve Moss", "York", "555 3131"),
    ]
    frame = pd.DataFrame(rows, columns=["name", "city", "phone"]).assign(table=[0, 1] * 4)
    assert matched(frame, links).clusters.tolist() == [0, 0, 1, 1, 2, 3, 3, 4]


def test_many_identical_rows_are_one_cluster_from_few_pairs():
    copies = PEOPLE[PEOPLE.ne("").all(axis=1)].iloc[[0] * 500]
    found = matched(pd.concat([copies, PEOPLE[:300]]))
    assert len(set(found.clusters[:500])) == 1
    assert found.pairs_scored < 30 * 800


def test_no_link_crosses_a_collection():
    frame = PEOPLE[:400].assign(collection=np.minimum(np.arange(400) % 20, 2) * 1)
    frame = frame.assign(found=matched(frame).clusters)
    assert frame.groupby("found")["collection"].nunique().max() == 1
    assert frame["found"].nunique() < 350


def test_twins_are_doubtful_and_asked_about_early():
    frame = people(500, Noise(0.05, 0, 0, 0, 0, 0), 3).drop(columns="email")
    twins = frame.drop_duplicates("pattern", keep=False)[:8]
    frame = pd.concat(
        [twins, twins.assign(first_name=["Xu", "Quyzz"] * 4), frame.drop(twins.index)]
    )
    found = matched(frame)
    assert found.confidence[:16].max() < 0.8
    left, right = found.questions(50)
    assert np.count_nonzero((left < 16) & (right < 16)) >= 4


def test_the_weights_of_any_pair_add_up_to_its_score(found):
    paired = matched(TABLES[::3], "across")
    for matching, left, right in ((found, 0, 1), (paired, *np.ravel(paired.questions(1)))):
        weights = matching.explain(left, right)
        assert set(weights.columns) == set(matching.model.names)
        assert weights.score == pytest.approx(matching.score(np.r_[left], np.r_[right])[0])
    assert "rivals" in weights.others


def test_a_saved_model_holds_no_value_and_repeats_the_run(found):
    saved = found.model.model_dump_json()
    assert not any(cell in saved for cell in PEOPLE["surname"] if len(cell) > 3)
    again = matched(PEOPLE, model=MatchModel.model_validate_json(saved))
    assert np.array_equal(again.clusters, found.clusters)
    assert again.threshold == found.threshold
    with pytest.raises(ValidationError, match="do not fit"):
        MatchModel.model_validate_json(saved.replace('"kind":"date"', '"kind":"text"'))


def test_ids_and_constants_are_left_out():
    useless = {"rec_id": [f"r{k}" for k in range(50)], "n": range(50), "k": "x", "e": ""}
    found = matched(PEOPLE[:50].assign(**useless))
    assert found.left_out == {
        "rec_id": "an id",
        "n": "a row counter",
        "k": "constant",
        "e": "empty",
    }
    with pytest.raises(InputError, match="No column can tell records apart"):
        matched(pd.DataFrame(useless))


def test_the_held_out_accuracy_owes_nothing_to_the_held_out_labels():
    frame = PEOPLE[:300]
    truth = truth_of(frame)
    fit = truth % 3 > 0
    accuracy = train(records_of(frame), truth, fit)[1]
    assert accuracy.records == (~fit).sum()
    assert min(accuracy.pair_precision, accuracy.pair_recall) > 0.85
    unrelated = train(records_of(frame), np.where(fit, truth, 1000 + np.arange(300)), fit)[1]
    assert (unrelated.threshold, unrelated.pair_precision) == (accuracy.threshold, 0)
    assert (unrelated.pair_recall, unrelated.bcubed_f1_unlinked) == (None, 1)
