from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.matching.local.search.look_alikes import LookAlikes
from simulations.people import FEATURES, people
from simulations.search_trials import labelled, matches_shown

SAMPLES = Path(__file__).parents[4] / "sample_data"
PLACED = [
    ("Zoë", "Müller-Weiß", "555-123-4567", "2.5"),
    ("ИВАН", "Петров", "", "7.25"),
    ("小明", "北京市海淀区中关村大街", "", ""),
    ("مُحَمَّد", "الخطيب", "", ""),
    ("प्रिया", "शर्मा", "", ""),
    ("Siobhán", "O'Shaughnessy", "", ""),
]


@pytest.fixture(scope="module")
def search():
    frame = people(3000, "hard")[["first_name", "surname", "phone", "birth_date"]].assign(size="1")
    frame.loc[: len(PLACED) - 1, ["first_name", "surname", "phone", "size"]] = PLACED
    frame.loc[10, "birth_date"] = "1975-06-09"  # day 1,985
    records = labelled(frame, "size", frame.columns)
    return LookAlikes(records.texts, records.numbers)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("weiss ZOE muller", 0),
        ("5551234567", 0),
        ("(555) 123 4567", 0),
        ("петорв иван", 1),
        ("7.25", 1),
        ("中关村", 2),
        ("محمد", 3),
        ("शर्मा", 4),
        ("oshaugnessy", 5),
        ("shaughn", 5),
    ],
)
def test_free_text_finds_a_record_as_people_type_it(search, text, row):
    assert search.find(text)[0] == row


def test_free_text_finds_nothing_rather_than_anything(search):
    assert not any(len(search.find(text)) for text in ("", " ?! ", "qqqqxxxx", "q" * 10**6))
    assert len(search.find("john", most=3)) == 3
    assert 10 not in search.find("1985", most=30)


def shown_share(frame, label, features, draws):
    records = labelled(frame, label, features)
    drawn = np.random.default_rng(0).integers(len(frame), size=draws)
    shown = LookAlikes(records.texts, records.numbers).of(drawn)
    assert all(row not in rows for row, rows in zip(drawn, shown, strict=True))
    assert np.median([len(rows) for rows in shown]) <= 15
    return matches_shown(records.truth, drawn, shown)


def test_the_matches_of_people_are_shown():
    assert shown_share(people(3000, "easy", seed=4), "pattern", FEATURES, 100) > 0.95


def test_the_matches_of_crimes_are_shown():
    crimes = pd.read_csv(SAMPLES / "crimes.csv", dtype=str, keep_default_na=False)
    assert shown_share(crimes, "pattern", crimes.columns[2:], 100) > 0.95


def test_the_matches_of_chicago_listings_are_shown(real_data):
    sites = pd.read_csv(real_data / "chicago_sites.csv", dtype=str, keep_default_na=False)
    assert shown_share(sites, "True Id", sites.columns[2:], 200) > 0.95


def test_more_are_shown_where_more_are_very_alike_up_to_a_limit():
    frame = people(3000, mean_size=1)
    texts = [frame[name].to_numpy(dtype=object, copy=True) for name in FEATURES]
    for cells in texts[1:]:
        cells[:30], cells[100:400], cells[1000:] = cells[0], cells[100], cells[1000]
    texts[0][1000:] = "same"
    thirty, hundreds, identical = LookAlikes(texts).of(np.array([0, 100, 1000]))
    assert set(thirty) >= set(range(1, 30))
    assert len(hundreds) == 60 and set(hundreds) < set(range(101, 400))
    assert len(identical) == 60 and identical.min() > 1000


def test_row_order_does_not_change_what_is_shown():
    frame = people(1500, "hard")[["first_name", "town"]].drop_duplicates()

    def shown(frame):
        search = LookAlikes([frame[name].to_numpy(dtype=object) for name in frame])
        drawn = frame.index.get_indexer(sorted(frame.index)[:20])
        return [frame.index[rows].tolist() for rows in [*search.of(drawn), search.find("mary")]]

    assert shown(frame.sample(frac=1, random_state=1)) == shown(frame)


def test_a_lone_record_has_no_look_alikes():
    assert LookAlikes([np.array(["a"], dtype=object)]).of(np.array([0]))[0].tolist() == []
