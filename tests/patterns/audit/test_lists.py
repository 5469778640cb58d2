"""What the search lists for a drawn record."""

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import audit_draw, audit_report
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.review import look_alikes
from pattern_bounds.patterns.audit.review.narrowing import RareTerms
from pattern_bounds.patterns.audit.review.suggestions import Suggester
from simulations.audit_reviewer import review_the_lists


def words(count, seed=0):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice(list("abcdefghijklmnopqrstuvwxyz"), 12)) for _ in range(count)]


@pytest.fixture(params=["exact", "narrowed"])
def first_list(request, tmp_path, monkeypatch):
    if request.param == "narrowed":
        monkeypatch.setattr(look_alikes, "MOST_COMPARED", 0)
        monkeypatch.setattr(look_alikes, "BYSTANDERS", 100)

    def of_the_first_record(**columns):
        frame = pd.DataFrame(columns).assign(id=lambda frame: frame.index, alone="")
        audit_draw(frame, predicted="alone", size=1, into=tmp_path / "review")
        suggester = Suggester.of(Folder.open(tmp_path / "review"))
        return set(suggester.draws(np.array([0]), np.ones(1))[0].suggested)

    return of_the_first_record


def test_each_table_is_searched_apart_the_records_own_included(first_list):
    names = [f"blue widget deluxe {word[:2]}" for word in words(150)] + words(150)
    names[1], names[299] = names[0], "widget"
    listed = first_list(name=names, source_dataset=["a"] * 150 + ["b"] * 150)
    assert {1, 299} <= listed


def test_one_column_alone_finds_what_the_whole_record_hides(first_list):
    notes = [" ".join(words(2)) + f" {word}" for word in words(200, 1)] + words(100, 2)
    codes = [word[:5] for word in words(300, 3)]
    codes[299] = codes[0]
    assert 299 in first_list(note=notes, code=codes)


@pytest.mark.parametrize("size", [2, 40])
def test_a_list_is_as_long_as_its_cluster_needs(first_list, size):
    names = words(300)
    names[:size] = [f"{names[0]} {word[0]}" for word in words(size, 1)]
    listed = first_list(name=names)
    assert set(range(1, size)) <= listed and len(listed) <= max(9, size + 4)


def test_no_list_leaves_its_collection(first_list):
    assert first_list(name="the same", collection=[1, 2, 1, 2, 1]) == {2, 4}


def test_narrowing_sees_through_typos_case_accents_and_punctuation():
    names = ["José O'Neil", "Жуковский", "7", "", *words(200), "JOSE ONEAL", "жуковскии\0", "7"]
    cells, tables = np.array(names, dtype=object), np.arange(len(names)) // 100
    found = RareTerms([cells], tables).nearest([cells[:4]], 1, 1)
    assert [{row, 204 + row} <= set(found[row]) for row in range(3)] == [True] * 3
    assert max(map(len, found)) <= 6 and not len(found[3])


def test_a_large_table_is_searched_by_text_and_by_closeness_of_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(look_alikes, "MOST_COMPARED", 0)
    monkeypatch.setattr(look_alikes, "BYSTANDERS", 5)
    frame = pd.DataFrame(
        {"id": range(300), "name": words(300), "x": np.arange(850, 1150) / 100, "c": ""}
    )
    for name in ("name", "x"):
        audit_draw(frame, predicted="c", features=name, size=1, into=tmp_path / name)
    by_name, by_number = (Suggester.of(Folder.open(tmp_path / name)) for name in ("name", "x"))
    assert by_name.find(frame["name"][123][:-2] + "q", 1) == [123] and not by_name.find(" ", 1)
    # 9.99 and 10.0 share no run of digits.
    assert 150 in by_number.neighbours(np.array([149]))[149]


def test_the_chicago_listings(real_data, tmp_path):
    data, into = real_data / "chicago_sites.csv", tmp_path / "review"
    truth = pd.factorize(pd.read_csv(data)["True Id"])[0]
    splink = {"id": "Id", "pairs": real_data / "chicago_splink_pairs.csv.gz", "thresholds": 0.9}
    audit_draw(data, **splink, features="Site name,Address,Zip,Phone", into=into)
    review_the_lists(into, truth)
    draws, report = Folder.open(into).plan.draws, audit_report(into)
    listed = sum((truth[list(one.suggested)] == truth[one.record]).sum() for one in draws)
    assert listed >= 0.97 * sum((truth == truth[one.record]).sum() - 1 for one in draws)
    metrics = report.candidates[0].metrics
    assert metrics.bcubed_precision.lower > 0.88 and metrics.bcubed_recall.lower > 0.82
