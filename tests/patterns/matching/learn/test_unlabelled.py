import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.matching.learn.best_matches import lenience
from pattern_bounds.patterns.matching.matcher import Matcher
from simulations.people import people
from simulations.record_sets import records_of
from tests.patterns.matching.cases import f1_of

EASY = people(500, "easy", 1)
FULL = EASY[EASY.ne("").all(axis=1)].drop_duplicates("pattern").reset_index(drop=True)


def matched(frame):
    return Matcher(records_of(frame)).match()


def test_people_who_move_are_found_and_their_housemates_are_not():
    homes = {name: FULL[name][-15:].to_numpy() for name in ("street", "town", "postcode")}
    others = {name: FULL[name][-15:].to_numpy() for name in ("first_name", "birth_date", "email")}
    rest = EASY[~EASY["pattern"].isin([*FULL["pattern"][:30], *FULL["pattern"][-15:]])]
    frame = pd.concat([FULL[:30], FULL[:15].assign(**homes), FULL[15:30].assign(**others), rest])
    clusters = matched(frame).clusters
    linked = clusters[:30] == clusters[30:60]
    assert linked[:15].sum() >= 13
    assert linked[15:].sum() <= 3


def test_broad_columns_that_the_sources_disagree_on_hide_no_duplicates():
    rng, count = np.random.default_rng(0), len(FULL)
    frame = pd.concat([FULL, FULL[:50]])[["pattern", "first_name", "surname", "street", "email"]]
    for name, values in {"area": ["north", "hub", "coast"], "tier": ["gold", "sub", "vip"]}.items():
        own = rng.integers(3, size=count)
        frame[name] = np.array(values)[np.r_[own, (own[:50] + (rng.random(50) < 0.5)) % 3]]
    found = matched(frame)
    assert np.mean(found.clusters[:50] == found.clusters[count:]) > 0.95
    assert f1_of(found, frame) > 0.8


def test_a_note_that_each_row_has_to_itself_hides_no_duplicates():
    rng, frame = np.random.default_rng(0), EASY[:300]
    words = ["".join(letters) for letters in rng.choice(list("abcdefghijklmnop"), (900, 4))]
    noted = frame.assign(note=[" ".join(rng.choice(words, 25)) for _ in range(300)])
    assert f1_of(matched(noted), frame) > 0.85


def test_the_variants_of_a_product_are_no_duplicates_but_its_copies_are():
    rng = np.random.default_rng(0)
    titles = [
        f"{brand} {line} {town} {number % 90}w speaker {brand[:2]}{number}{colour}"
        for brand, line, town in FULL[["surname", "first_name", "town"]].to_numpy()
        for number in [rng.integers(1000, 9999)]
        for colour in "bw"[: rng.integers(1, 3)]
    ]
    frame = pd.DataFrame({"pattern": range(len(titles)), "title": titles})
    frame = pd.concat([frame, frame[:10]])
    assert f1_of(matched(frame), frame) > 0.9


def test_two_columns_are_enough_where_one_is_often_empty():
    frame = people(500, "easy", 1, mean_size=5)
    dates = frame["birth_date"].where(np.arange(500) % 2 == 0, "")
    frame = frame[["pattern"]].assign(name=frame["first_name"] + " " + frame["surname"], born=dates)
    assert f1_of(matched(frame), frame) > 0.8


def test_the_threshold_falls_only_where_more_pairs_lie_than_look_alikes_explain():
    rng = np.random.default_rng(0)
    look_alikes, matches = rng.exponential(1.8, 1000) - 6, rng.normal(0, 1.5, 300)
    assert lenience(look_alikes) < 0
    assert lenience(np.r_[look_alikes, matches + 6]) < 0
    assert lenience(np.r_[look_alikes, matches]) > 1
    assert lenience(np.zeros(0)) == pytest.approx(0)


def test_rows_kept_apart_by_their_own_text_are_reported():
    rng = np.random.default_rng(0)
    names = (FULL["first_name"] + " " + FULL["surname"])[:40].to_numpy().repeat(5)
    notes = [" ".join(rng.choice(EASY["surname"], 8)) for _ in names]
    frame = pd.DataFrame({"pattern": np.arange(200) // 5, "holder": names, "note": notes})
    (warning,) = matched(frame).warnings
    assert warning.id == "unclear-entity"
    assert "holder" in warning.text
    assert "--features" in warning.text
    found = matched(frame.drop(columns="note"))
    assert f1_of(found, frame) > 0.9
    assert ["namesakes" in warning.text for warning in found.warnings] == [True]
    assert not matched(EASY).warnings
