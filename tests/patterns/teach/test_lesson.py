import errno
import itertools
import shutil
import threading

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, discover
from pattern_bounds.patterns.discover_command import linker_of
from pattern_bounds.patterns.teach.answer_file import AnswerFile, check_same_records, sole_writer
from pattern_bounds.patterns.teach.learner import regrouped
from pattern_bounds.patterns.teach.lesson import Lesson
from pattern_bounds.patterns.teach.options import TeachOptions
from pattern_bounds.patterns.teach.run import open_lesson
from pattern_bounds.patterns.teach.search import RecordFinder
from tests.patterns.teach.people import answers_in, two_tables

TABLES = ["customers.csv", "members.csv"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    two_tables(folder := tmp_path_factory.mktemp("people"))
    return folder


@pytest.fixture(scope="module")
def linker(folder):
    return linker_of([folder / name for name in TABLES], TeachOptions())


@pytest.fixture(autouse=True)
def tables(folder, tmp_path, monkeypatch):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lesson(linker, tmp_path):
    with sole_writer(path := tmp_path / "answers.csv"):
        opened = Lesson(linker, AnswerFile(path, linker))
        yield opened
        opened.learner.stop()


def linked(lesson):
    index = lesson.learner.latest.groups
    return [group.rows for group in map(index.group, range(index.count)) if len(group.rows) == 2]


def test_no_answer_waits_for_learning_and_none_is_left_unlearned(lesson, monkeypatch):
    group, may_learn = lesson.linker.group, threading.Event()
    monkeypatch.setattr(lesson.linker, "group", lambda some: may_learn.wait(60) and group(some))
    asked = []
    for mark in "yn?":
        asked.append(lesson.question())
        assert lesson.question() == asked[-1]
        lesson.answer(*asked[-1], mark)
    assert [mark for _, mark in answers_in("answers.csv")] == ["y", "n", "?"]
    assert len({row for pair in asked for row in pair}) == 6
    assert lesson.learner.is_busy
    may_learn.set()
    found = discover(TABLES, answers="answers.csv").to_frame()
    assert lesson.finished().rows.frame().equals(found)
    assert lesson.question() not in asked


def test_twice_is_once_and_undo_brings_back_the_earlier_answer(lesson):
    pair = lesson.question()
    lesson.answer(*pair, "y")
    lesson.answer(*pair[::-1], "y")
    first = lesson.last_step.number
    lesson.answer(*pair, "n")
    assert [mark for _, mark in answers_in("answers.csv")] == ["n"]
    second = lesson.last_step.number
    assert lesson.undo(second)
    assert lesson.undo(second) is None
    assert [mark for _, mark in answers_in("answers.csv")] == ["y"]
    lesson.undo(first)
    assert (answers_in("answers.csv"), lesson.question(), lesson.last_step) == ([], pair, None)


def test_a_failed_save_changes_nothing(lesson, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    lesson.answer(*lesson.question(), "y")
    before = (answers_in("answers.csv"), lesson.question(), lesson.last_step, lesson.learner.step)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        lesson.answer(*lesson.question(), "n")
    with pytest.raises(InputError, match="No space left"):
        lesson.undo(lesson.last_step.number)
    after = (answers_in("answers.csv"), lesson.question(), lesson.last_step, lesson.learner.step)
    assert after == before


def test_a_split_and_a_join_are_obeyed_and_overrule_each_other(lesson):
    first, second, *_ = linked(lesson)
    rows = [*first, *second]

    def groups():
        return len(set(lesson.finished().matching.clusters[rows]))

    lesson.join(first, second)
    assert groups() == 1
    lesson.split(second, rows)
    assert groups() == 2
    lesson.join(second, first)
    assert groups() == 1
    assert not len(lesson.finished().matching.contradictory)
    lesson.undo(lesson.last_step.number)
    assert groups() == 2
    with pytest.raises(InputError, match="leave at least one"):
        lesson.split(rows, rows)


def test_what_the_links_forbid_is_refused_and_not_saved():
    with open_lesson(TABLES, TeachOptions(links="one-to-one")) as lesson:
        with pytest.raises(InputError, match="one record of each table"):
            lesson.join(*linked(lesson)[:2])
        with pytest.raises(InputError, match="in one table"):
            lesson.answer(0, 1, "y")
    assert answers_in("answers.csv") == []


def test_lines_that_another_program_adds_are_kept_and_learned(lesson, tmp_path):
    one, other = sorted(linked(lesson)[0])
    names = [lesson.linker.records.label(row) for row in (one, other)]
    line = ";".join(["no", *names[0].split(":"), *names[1].split(":"), "twins"])
    header = "same;source_dataset_l;id_l;source_dataset_r;id_r;note"
    (tmp_path / "answers.csv").write_text(f"{header}\n{line}\n", encoding="utf-16")
    lesson.answer(*linked(lesson)[1], "y")
    clusters = lesson.finished().matching.clusters
    assert clusters[one] != clusters[other]
    assert "twins" in (tmp_path / "answers.csv").read_text(encoding="utf-8")


def test_failed_learning_is_told_and_gives_no_stale_result(lesson, monkeypatch, capsys):
    monkeypatch.setattr(lesson.linker, "group", lambda answers: 1 / 0)
    lesson.answer(*lesson.question(), "y")
    with pytest.raises(InputError, match="saved, but learning failed"):
        lesson.finished()
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_search_finds_an_id_some_words_or_a_misspelling(lesson):
    records = lesson.linker.records
    finder = RecordFinder(records)
    assert list(map(records.label, finder.find("customers:3"))) == ["customers:3"]
    assert records.label(finder.find("chabey BONDCHAN")[0]) == "customers:3"
    assert "customers:3" in map(records.label, finder.find("Bondchon Zeamviddon")[:2])


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ("answers.csv", "Another teach keeps"),
        ("absent/answers.csv", "does not exist"),
        ("answers.xlsx", "End the name in .csv"),
        ("customers.csv", "customers.csv"),
    ],
)
def test_a_file_that_cannot_keep_the_answers_is_refused(lesson, pbound, tmp_path, answers, cause):
    before = (tmp_path / "customers.csv").read_bytes()
    outcome = pbound("teach", *TABLES, "--answers", answers, "--no-open")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert (tmp_path / "customers.csv").read_bytes() == before


def test_answers_that_were_only_found_must_be_about_these_records(lesson, tmp_path):
    lesson.answer(*lesson.question(), "y")
    check_same_records(tmp_path / "answers.csv", lesson.linker)
    for name in TABLES:
        table = pd.read_csv(name, dtype=str)
        table.assign(id=table.id.to_numpy()[::-1]).to_csv(name, index=False)
    with pytest.raises(InputError, match="about other records"):
        check_same_records(tmp_path / "answers.csv", linker_of(TABLES, TeachOptions()))


def test_regrouped_rows_are_those_whose_companions_differ():
    for before, after in itertools.product(itertools.product(range(2), repeat=4), repeat=2):
        before, after = np.array(before), np.array(after) + 1
        moved = ((before[:, None] == before) != (after[:, None] == after)).any(axis=1)
        assert regrouped(before, after) == moved.sum()
