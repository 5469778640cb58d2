"""A file's name and reading options in; its notes and its placed error messages out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import flag
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.reading import limits
from pattern_bounds.reading.guess import Guess


@dataclass
class Context:
    name: str
    role: str = "data"  # or "config", or what a second file is for, such as "pairs"
    options: FileOptions = field(default_factory=FileOptions)
    guesses: list[Guess] = field(default_factory=list)
    line_word: str = "line"  # a workbook has rows
    form: tuple[str, ...] = ()  # the columns of a form that a person filled in, if this is one
    # Whether the `guesses` reach the user. If not, a file that needs a doubtful one is refused.
    is_reported: bool = False

    def flag(self, option: str, value: object = None) -> str:
        """How the user would set a reading option for this file."""
        if self.role == "data":
            return flag(option) if value is None else f"{flag(option)} {value}"
        return f"--side-reading {flag(option)[2:]}={'...' if value is None else value}"

    def guess(self, text: str, option: str | None = None) -> None:
        """Record a guess once, unless the user has settled the matter with its option."""
        if option is not None and getattr(self.options, option) is not None:
            return
        guess = Guess(file=self.role, text=text, option=self.flag(option) if option else None)
        if guess not in self.guesses:
            self.guesses.append(guess)

    def error(self, problem: str, line: int | None = None) -> InputError:
        place = self.name if line is None else f"{self.name}, {self.line_word} {line}"
        return InputError(f"{place}: {problem}")

    def refuse_options(self, what: str, *names: str) -> None:
        for name in names:
            if getattr(self.options, name) is not None:
                raise self.error(f"{self.flag(name)} has no effect on {what}. Leave it out.")

    def check_size(self, size: int, limit: int, it: str = "it") -> None:
        if size > limit:
            most = limit // limits.MEBIBYTE
            fix = "Use a smaller file"
            if limit == limits.MAX_BYTES:
                fix += ", or name a plain CSV file, whose limit is higher"
            raise self.error(f"{it} is larger than {most:,} MiB, the limit. {fix}.")

    def check_shape(self, rows: int, columns: int) -> None:
        for count, limit, unit in (
            (rows, limits.MAX_LINES, "rows"),
            (columns, limits.MAX_COLUMNS, "columns"),
            (rows * columns, limits.MAX_CELLS, "cells"),
        ):
            if count > limit:
                raise self.error(f"it has more than {limit:,} {unit}, the limit. Use fewer.")


class CellError(Exception):
    """A cell that cannot be read. The table, which knows its place, makes an InputError of it."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(problem)
        self.row, self.problem = int(row), problem


def shown(text: str) -> str:
    """A user's text in a message: quoted, escaped and short."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def some(items: Sequence[object], count: int | None = None, most: int = 5) -> str:
    """The first few of `count` items."""
    rest = (len(items) if count is None else count) - len(items[:most])
    return ", ".join(map(str, items[:most])) + (f" and {rest:,} more" if rest else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
