"""A lesson in, the commands and lines that say how to go on from it out."""

import sys

from pattern_bounds.patterns.discover import next_steps
from pattern_bounds.patterns.discover import text as discover
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.teach.lesson import Lesson
from pattern_bounds.patterns.teach.options import TeachOptions
from pattern_bounds.reading.context import counted
from pattern_bounds.report.text import literal


def repeating_command(lesson: Lesson) -> str | None:
    """None if the records came through a pipe."""
    records, options = lesson.linker.records, lesson.linker.options
    return next_steps.discover_command(
        records,
        options,
        answers=options.answers,
        into=options.into or next_steps.ROWS,
        overwrite=options.into is not None,
    )


def say_what_was_guessed(lesson: Lesson) -> None:
    """Before an hour goes into answers about a table that was misread."""
    for guess in lesson.linker.records.tables.guesses():
        label = f"warning ({guess.warning})" if guess.warning else f"note ({guess.file})"
        override = f" Override it with {guess.option}." if guess.option else ""
        print(literal(f"{label}: {guess.text}{override}"), file=sys.stderr)


def say_what_is_kept(lesson: Lesson) -> None:
    held = counted(len(lesson.file.judged.left), "answer")
    print(literal(f"{lesson.file.path} holds {held}."), file=sys.stderr)


def say_how_to_go_on(lesson: Lesson) -> None:
    if command := repeating_command(lesson):
        print(f"To write the groups that they give:\n  {literal(command)}", file=sys.stderr)


def show(found: Discovery | None, options: TeachOptions) -> None:
    if found is not None and options.given("into", "why"):
        discover.show(found, options)
