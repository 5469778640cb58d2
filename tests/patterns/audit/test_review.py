"""`audit review`: its decisions in this process, and its keys through a pseudo-terminal."""

import os
import re
import signal
import sys

import pytest

from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.review.desk import ReviewDesk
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


def opened(start=None):
    return Session(ReviewDesk(Folder.open(FOLDER)), None, start)


def marked(session, mark):
    return {one.record.row for one in session.view.listed if one.mark == mark}


def answer_truly(session, frame):
    truth = frame["pattern"]
    same = set(frame.index[truth == truth[session.view.drawn.row]]) - {session.view.drawn.row}
    while session.compared or same - marked(session, "y"):
        if session.compared is None:
            session.search(frame["id"][min(same - marked(session, "y"))])
        session.mark("y" if session.compared.row in same else "n")
    session.finish()


def test_the_terminal_and_the_worksheet_give_one_report(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new,old", "--reserve", 1, "--look-alikes", 0, size=15)
    session = opened()
    while session.view is not None:
        answer_truly(session, frame)
    in_terminal = numbers(pbound(*REPORT))
    shown, reported = session.progress.bounds[0], in_terminal["candidates"][0]["metrics"]
    assert shown.precision.model_dump() == reported["bcubed_precision"]
    review(frame)
    assert numbers(pbound(*REPORT)) == in_terminal
    (FOLDER / "answers.jsonl").unlink()
    assert numbers(pbound(*REPORT)) == in_terminal


def test_enter_asks_before_no_matches_and_rejects_only_what_was_on_the_screen(pbound):
    draw_strangers_first(pbound)
    session = opened()
    Screen(session).text(80, 12)
    session.finish()
    assert "more record" in session.message and session.cursor > 0
    Screen(session).text(80, 40)
    session.finish()
    assert "Enter again" in session.message and not (FOLDER / "answers.jsonl").exists()
    session.finish()
    assert (session.view.number, session.progress.statuses[0]) == (2, "reviewed")


def test_undo_reaches_back_into_a_finished_draw(pbound):
    draw_strangers_first(pbound)
    session = opened()
    session.mark("y")
    Screen(session).text(80, 60)
    session.finish()
    session.skip()
    assert (session.view.number, pbound(*REPORT).report["draws"]["reviewed"] > 0) == (3, True)
    for _ in range(3):
        session.undo()
    assert (session.view.number, session.cursor, marked(session, "y")) == (1, 0, set())
    assert pbound(*REPORT).report["draws"]["reviewed"] == 0


def plain(picture):
    return re.sub(r"\x1b\[[\d;]*m", "", picture).splitlines()


def test_the_screen_fits_marks_differences_and_obeys_no_cell(pbound):
    names = ["Jon \x1b[2J[red]Smith", "John \x1b[2J[red]Smith"]
    save(records(count=2).assign(name=names, town="x " * 2000, new="both"))
    draw(pbound, "--predicted", "new", size=1)
    picture = Screen(opened()).text(80, 16)
    lines = plain(picture)
    assert len(lines) == 16 and max(map(len, lines)) <= 80
    assert all("\x1b" not in line for line in lines)
    assert re.search(r"Joh?n \\x1b\[2J\[red\]Smith +≠ Joh?n", lines[2])
    assert "43mh\x1b[0m" in picture


def test_long_values_wrap_in_two_columns_that_line_up(pbound):
    words = " ".join(f"word{number}" for number in range(90))
    save(records(count=2).assign(name=words, town="Bonn", new="both"))
    draw(pbound, "--predicted", "new", size=1)
    lines = plain(Screen(opened()).text(81, 40))
    assert sum(line.count("word89") for line in lines) == 2
    starts = {
        line.rindex(word)
        for line in lines[:25]
        for word in ("word0 ", "Bonn")
        if line.count(word) == 2
    }
    assert starts == {44}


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
    arguments = ["-m", "pattern_bounds", "audit", "review", str(FOLDER), "--reviewer", "Ann"]

    def started():
        environment = os.environ | settings
        return pexpect.spawn(
            sys.executable, arguments, env=environment, timeout=120, dimensions=(70, 100)
        )

    with started() as terminal:
        terminal.expect("Draw 1 of 40, 0 reviewed")
        terminal.expect("B-cubed precision")
        # Keys that are typed ahead count too. The last opens a prompt, to show that all arrived.
        terminal.send(f"ynyu/{frame['name'][stranger]}x\x7f\r/{frame['id'][stranger]}\ryg")
        terminal.expect("Go to draw")
        terminal.kill(signal.SIGKILL)
    session = opened()
    assert (session.view.number, marked(session, "y")) == (1, {suggested[0][0], stranger})
    assert b'"reviewer":"Ann"' in (FOLDER / "answers.jsonl").read_bytes()
    session.desk.close()
    files = set(FOLDER.iterdir())

    with started() as terminal:
        terminal.expect("Draw 1 of 40.*B-cubed")
        assert not terminal.getecho()
        terminal.send("\r")
        terminal.expect("Draw|2")
        terminal.kill(signal.SIGTERM)
        terminal.expect(pexpect.EOF)
        assert terminal.getecho()
    assert (terminal.exitstatus, set(FOLDER.iterdir())) == (128 + signal.SIGTERM, files)
