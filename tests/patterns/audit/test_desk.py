"""One record of answers, shared by several reviewers and a worksheet."""

import errno
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.review import claims
from pattern_bounds.patterns.audit.review.desk import ReviewDesk, Reviewer
from tests.patterns.audit.cases import (
    FOLDER,
    REPORT,
    SHEET,
    answered,
    draw,
    draw_strangers_first,
    drawn_rows,
    read_sheet,
    records,
    refused,
    review,
    save,
    warnings,
)

ANSWERS = FOLDER / "answers.jsonl"
ANN, BOB = Reviewer("tab 1", "Ann {1}"), Reviewer("tab 2", "Bob")


def desk():
    return ReviewDesk(Folder.open(FOLDER))


def rows(view, mark="any"):
    return [one.record.row for one in view.listed if mark in ("any", one.mark)]


def answer_the_list(at, who, view, truth):
    """Returns the pairs that were asked about."""
    asked = []
    while blank := rows(view, None):
        asked.append(frozenset((view.drawn.row, blank[0])))
        view = at.mark(
            who, view.number, blank[0], "ny"[int(truth[blank[0]] == truth[view.drawn.row])]
        )
    assert at.confirm(who, view.number, rows(view)).status == "reviewed"
    return asked


@pytest.fixture
def frame(pbound):
    return draw_strangers_first(pbound)


def test_reviews_open_at_once_get_different_draws_and_lose_nothing(frame):
    first, second = desk(), desk()
    assert [first.next(ANN).number, second.next(BOB).number, first.next(ANN).number] == [1, 2, 1]
    assert first.next(Reviewer("tab 3")).number == 3
    listed = rows(first.open(ANN, 1))
    with ThreadPoolExecutor(2) as pool:
        list(
            pool.map(
                lambda at: (first, second)[at % 2].mark((ANN, BOB)[at % 2], 1, listed[at], "n"),
                range(6),
            )
        )
    assert rows(desk().open(ANN, 1), "n") == listed[:6]
    saved = [json.loads(line) for line in ANSWERS.read_text(encoding="utf-8").splitlines()]
    assert sorted(line["reviewer"] for line in saved) == [ANN.name] * 3 + [BOB.name] * 3


def test_a_claim_ends_with_its_process_or_when_it_is_idle(frame, monkeypatch):
    hold = (
        "import sys, time, pathlib; from pattern_bounds.patterns.audit.review.claims import Claims;"
        "held = Claims(pathlib.Path('review')); held.take('a', 1); print(flush=True);"
        "time.sleep(99)"
    )
    monkeypatch.setenv("PYTHONPATH", claims.__file__.partition("pattern_bounds")[0])
    with subprocess.Popen([sys.executable, "-c", hold], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        at = desk()
        number = at.next(ANN).number
        other.kill()
    assert (number, at.next(BOB).number) == (2, 1)
    monkeypatch.setattr(claims, "IDLE_SECONDS", 0)
    assert at.next(Reviewer("tab 3")).number == 1
    at.close()
    assert not (FOLDER / claims.CLAIMS).exists()


def test_a_repeated_action_is_saved_once(frame):
    at = desk()
    listed = rows(at.next(ANN))
    for _ in range(2):
        at.mark(ANN, 1, listed[0], "y")
    seen = rows(at.open(ANN, 1))
    for _ in range(2):
        at.confirm(ANN, 1, seen)
    step = at.last_step(ANN)
    for _ in range(2):
        view = desk().undo(ANN, step)
    assert (view.status, rows(view, "y"), rows(view, "n")) == ("begun", listed[:1], [])
    assert len(ANSWERS.read_bytes().splitlines()) == 3
    at.mark(BOB, 1, listed[1], "n")
    with pytest.raises(InputError, match="Somebody has changed"):
        at.undo(ANN)


def test_a_full_disk_or_a_line_cut_short_costs_no_saved_answer(pbound, frame, monkeypatch):
    at = desk()
    listed = rows(at.next(ANN))
    at.mark(ANN, 1, listed[0], "n")
    saved = ANSWERS.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="was not saved"):
        patch.setattr("os.fsync", full)
        at.mark(ANN, 1, listed[1], "n")
    assert (ANSWERS.read_bytes(), rows(at.open(ANN, 1), "n")) == (saved, listed[:1])
    for end in range(len(saved) - 2, 0, -5):
        ANSWERS.write_bytes(saved + saved[:end])
        desk().mark(ANN, 1, listed[1], "n")
        assert rows(desk().open(ANN, 1), "n") == listed[:2]
    ANSWERS.write_text(json.dumps({"draw": 1, "record": drawn_rows()[0] + 1}))
    refused(pbound(*REPORT), "answers.jsonl, line 1")


def test_only_rows_that_were_seen_become_a_no(frame):
    at = desk()
    listed = rows(at.next(ANN))
    view = at.confirm(ANN, 1, listed[:-1])
    assert (view.status, rows(view, None)) == ("begun", listed[-1:])


def test_a_worksheets_unfinished_marks_are_shown_and_kept(pbound, frame):
    at, sheet = desk(), read_sheet()
    listed = rows(at.next(ANN))
    sheet.loc[[1, 2, 3], "same"] = ["y", "n", "?"]
    sheet.to_csv(SHEET, index=False)
    view = at.open(ANN, 1)
    assert [one.mark for one in view.listed[:4]] == ["y", "n", "?", None]
    assert at.confirm(ANN, 1, rows(view)).status == "skipped"
    assert at.next(ANN).number == 2
    view = at.mark(ANN, 1, listed[2], "n")
    assert (view.status, rows(view, "y")) == ("reviewed", listed[:1])
    assert pbound(*REPORT).report["draws"]["reviewed"] >= 1
    sheet.loc[2, "same"] = "y"
    sheet.to_csv(SHEET, index=False)
    assert 1 in pbound(*REPORT).report["reviews"]["disputed"]


def test_confirming_a_finished_draw_leaves_it_finished(pbound, frame):
    review(frame)
    at, before = desk(), pbound(*REPORT).report
    for number in (1, 2, 3):
        view = at.open(ANN, number)
        for one in view.listed:
            assert at.mark(ANN, number, one.record.row, one.mark).status == "reviewed"
        assert at.confirm(ANN, number, rows(view)).status == "reviewed"
    assert pbound(*REPORT).report["candidates"] == before["candidates"]


def test_a_slip_in_a_worksheet_stops_no_review(frame):
    at = desk()
    answered(frame, {1}).to_csv(SHEET, index=False)
    assert at.next(ANN).number == 2
    read_sheet().assign(same="maybe").to_csv(SHEET, index=False)
    assert at.next(ANN).number == 2 and "'maybe' is no answer" in at.problem


def test_a_skipped_draw_waits_until_the_fresh_ones_are_done(pbound):
    save(records())
    draw(pbound, "--predicted", "new", size=2)
    at = desk()
    at.skip(ANN, at.next(ANN).number)
    assert [at.next(BOB).number, at.next(ANN), at.next(Reviewer("tab 3")).number] == [2, None, 1]


def test_a_disagreement_is_saved_costs_its_draws_and_can_be_settled(pbound, frame):
    at, second = desk(), drawn_rows()[1]
    at.mark(ANN, 1, second, "n")
    answer_the_list(at, ANN, at.open(ANN, 1), frame["pattern"])
    view = at.mark(BOB, 2, drawn_rows()[0], "y")
    view = at.confirm(BOB, 2, rows(view))
    assert (view.status, view.others, at.next(BOB).number) == ("disputed", (1,), 3)
    assert "reviews-disagree" in warnings(pbound(*REPORT))
    at.mark(BOB, 2, drawn_rows()[0], "n")
    assert at.progress(bounds=False).statuses[0] == "reviewed"


def test_a_chain_of_neighbours_is_followed_and_no_pair_is_asked_twice(pbound):
    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    chain = [letters[start : start + 9] for start in range(0, 24, 2)]
    frame = records(count=60).assign(town="", new="")
    frame.loc[: len(chain) - 1, ["name", "pattern"]] = [[name, "chain"] for name in chain]
    save(frame)
    draw(pbound, "--predicted", "new", "--look-alikes", 4, size=20)
    at, asked = desk(), []
    first = next(one for one in at.folder.plan.draws if one.record < len(chain))
    assert not set(range(len(chain))) <= set(first.shown)
    while view := at.next(ANN):
        asked += answer_the_list(at, ANN, view, frame["pattern"])
    assert len(asked) == len(set(asked))
    report = pbound(*REPORT).report
    assert max(error["missed_count"] for error in report["errors"]) == len(chain) - 1
    shown = at.progress().bounds[0].recall.model_dump()
    assert shown == report["candidates"][0]["metrics"]["bcubed_recall"]


def test_a_view_holds_nothing_that_the_matcher_chose(pbound):
    told = {
        "discovered": "told",
        "confidence": "told",
        "highest_number": "told",
        "Link Score": "told",
    }
    frame = save(records().assign(**told, new=lambda frame: "told" + frame["new"]))
    assert (
        pbound(
            "audit", "draw", "records.csv", "--predicted", "new", "--into", FOLDER, "--size", 3
        ).status
        == 0
    )
    at = desk()
    assert "told" not in str(asdict(at.next(ANN))) + SHEET.read_text(encoding="utf-8")
    assert at.search("r17")[0].row == 17
    assert 17 in [one.row for one in at.search(frame["name"][17][1:])]
