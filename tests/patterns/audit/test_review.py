"""`audit review`: its decisions in this process, and its keys through a pseudo-terminal."""

import json
import os
import re
import signal
import sys

import pytest

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.review.screen import Screen
from pattern_bounds.patterns.audit.review.session import Session
from tests.patterns.audit.cases import (
    FOLDER,
    REPORT,
    draw,
    draw_strangers_first,
    drawn_rows,
    numbers,
    records,
    refused,
    review,
    save,
)

ANSWERS = FOLDER / "answers.jsonl"


def opened(start=None):
    return Session(Folder.open(FOLDER), [], start)


def answer_truly(session, frame):
    truth = frame["pattern"]
    same = set(frame.index[truth == truth[session.answer.record]]) - {session.answer.record}
    while session.place.cursor < len(session.place.listed):
        session.mark(session.place.listed[session.place.cursor] in same)
    for row in sorted(same - set(session.answer.same)):
        session.search(frame["id"][row])
        session.mark(True)
    session.finish()


def test_the_terminal_and_the_worksheet_give_one_report(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new,old", "--reserve", 1, "--look-alikes", 0, size=15)
    session = opened()
    while session.place.draw is not None:
        answer_truly(session, frame)
    in_terminal = numbers(pbound(*REPORT))
    shown, reported = session.bounds["new"][0], in_terminal["candidates"][0]["metrics"]
    assert shown.model_dump() == reported["bcubed_precision"]
    review(frame)
    assert numbers(pbound(*REPORT)) == in_terminal
    ANSWERS.unlink()
    assert numbers(pbound(*REPORT)) == in_terminal


def test_undo_reaches_back_into_a_finished_draw(pbound):
    draw_strangers_first(pbound)
    session = opened()
    session.mark(True)
    session.finish()
    session.skip()
    assert (session.place.draw, pbound(*REPORT).report["draws"]["reviewed"] > 0) == (3, True)
    for _ in range(3):
        session.undo()
    assert (session.place.draw, session.place.cursor, opened().answer.same) == (1, 0, ())
    assert pbound(*REPORT).report["draws"]["reviewed"] == 0


def test_a_contradiction_is_stopped_and_can_be_settled(pbound):
    frame = draw_strangers_first(pbound)
    first, second = drawn_rows()[:2]
    session = opened()
    session.finish()
    session.search(frame["id"][first])
    session.mark(True)
    with pytest.raises(InputError, match="contradict"):
        session.finish()
    session = opened(1)
    session.move(session.place.listed.index(second))
    session.mark(True)
    session.finish()
    assert session.place.draw == 3
    assert f"r{second}" in pbound(*REPORT).report["errors"][0]["missed"]


def test_a_line_cut_short_costs_no_saved_answer(pbound):
    draw_strangers_first(pbound)
    opened().finish()
    with ANSWERS.open("a") as file:
        file.write('{"draw":2,"rec')
    opened().finish()
    assert opened().place.draw == 3
    ANSWERS.write_text(json.dumps({"draw": 1, "record": drawn_rows()[0] + 1}))
    refused(pbound(*REPORT), "answers.jsonl, line 1")


def test_the_screen_fits_marks_differences_and_obeys_no_cell(pbound):
    names = ["Jon \x1b[2J[red]Smith", "John \x1b[2J[red]Smith"]
    save(records(count=2).assign(name=names, town="x " * 2000, new="both"))
    draw(pbound, "--predicted", "new", size=1)
    picture = Screen(opened()).text(80, 16)
    lines = re.sub(r"\x1b\[[\d;]*m", "", picture).splitlines()
    assert len(lines) == 16 and max(map(len, lines)) <= 80
    assert all("\x1b" not in line for line in lines)
    assert re.search(r"Joh?n \\x1b\[2J\[red\]Smith +≠ Joh?n", lines[2])
    assert "43mh\x1b[0m" in picture


def test_it_needs_a_terminal(pbound):
    save(records())
    draw(pbound, "--predicted", "new")
    refused(pbound("audit", "review", FOLDER), "needs a terminal", "worksheet.csv")


@pytest.mark.skipif(os.name != "posix", reason="pexpect needs a POSIX terminal")
def test_a_review_in_a_pseudo_terminal_survives_being_killed(pbound, pytestconfig):
    import pexpect

    frame = draw_strangers_first(pbound)
    suggested = [one.suggested for one in Folder.open(FOLDER).plan.draws]
    stranger = next(row for row in frame.index if row not in {*drawn_rows(), *suggested[0]})
    settings = {"TERM": "xterm", "PYTHONUTF8": "1", "PYTHONPATH": str(pytestconfig.rootpath)}

    def started():
        arguments = ["-m", "pattern_bounds", "audit", "review", str(FOLDER)]
        return pexpect.spawn(sys.executable, arguments, env=os.environ | settings, timeout=120)

    with started() as terminal:
        terminal.expect("Draw 1 of 40, 0 reviewed")
        terminal.expect("B-cubed precision")
        # Keys that are typed ahead count too. The last opens a prompt, to show that all arrived.
        terminal.send(f"ynyu/{frame['name'][stranger]}x\x7f\r/{frame['id'][stranger]}\ry\rng")
        terminal.expect("Go to draw")
        terminal.kill(signal.SIGKILL)
    session = opened()
    assert set(opened(1).answer.same) == {suggested[0][0], stranger}
    assert (session.place.draw, session.answer.different) == (2, suggested[1][:1])

    with started() as terminal:
        terminal.expect("Draw 2 of 40.*Is record 2 of")
        terminal.send("\rq")
        terminal.expect("draws are reviewed")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    assert opened().place.draw == 3
