"""What the result of every command has."""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, Literal, Self

from pattern_bounds.record import Record
from pattern_bounds.report.text import literal

Status = Literal["declared", "estimated", "contradicted"]


STRONGEST_FIRST: tuple[Status, ...] = ("declared", "estimated", "contradicted")


class Assumption(Record):
    id: str
    status: Status
    text: str


class Notice(Record):
    """One of the report's warnings."""

    id: str
    text: str


def weakest(assumptions: Iterable[Assumption]) -> Status:
    return max((assumption.status for assumption in assumptions), key=STRONGEST_FIRST.index)


@dataclass(frozen=True)
class Overview:
    """A result in a few lines: the answer in a sentence, and a short table."""

    sentence: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@singledispatch
def overview_of(result: Record) -> Overview:
    """Each command's text.py registers its own, so that a result imports no printer."""
    return Overview("to_dict() gives the report.", (), ())


class Result(Record):
    """A frozen result. `to_dict()` is the JSON report, and `from_dict()` opens a saved one.

    Each kind declares `schema_version`, `engine`, `delta`, `data` (with `guesses`), `assumptions`,
    `warnings` and `config`, and if it can be gated, `gate` (with `passed` and `text`).
    """

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        return cls.model_validate(saved)

    def __repr__(self) -> str:
        overview = overview_of(self)
        rows = [[literal(cell) for cell in row] for row in (overview.header, *overview.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join((f"{type(self).__name__}: {literal(overview.sentence)}", *lines))

    __str__ = __repr__

    def _repr_html_(self) -> str:
        overview = overview_of(self)
        rows = (_html_row("th", overview.header), *(_html_row("td", row) for row in overview.rows))
        return f"<p>{_html(overview.sentence)}</p><table>{''.join(rows)}</table>"


def _html_row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{_html(cell)}</{tag}>' for cell in cells)}</tr>"


def _html(text: str) -> str:
    # A notebook typesets what lies between two dollar signs of one element.
    return html.escape(literal(text)).replace("$", "<span>$</span>")
