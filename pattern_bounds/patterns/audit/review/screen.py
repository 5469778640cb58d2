"""A review in progress in, the lines of a terminal's screen out."""

import io
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from pattern_bounds.patterns.audit.folder.worksheet import MORE_TO_FIND
from pattern_bounds.patterns.audit.review.session import Session
from pattern_bounds.patterns.audit.words import METRICS, ranged
from pattern_bounds.report.text import literal

KEYS = "y same  n other  Enter done  s skip  / search  u undo  g go to  ↑↓ move  q quit"
DIFFERENT = "bold black on yellow"
LONGEST_CELL = 400
LEAST_LISTED = 3


class Screen:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._cells: dict[int, list[str]] = {}
        self.scroll = 0

    def text(self, width: int, height: int) -> str:
        """Lines with ANSI colours. The user's own text holds no control code."""
        session = self._session
        console = Console(
            file=io.StringIO(), width=width, force_terminal=True, color_system="standard"
        )

        def lines(*parts: RenderableType) -> list[str]:
            with console.capture() as captured:
                for part in parts:
                    console.print(part)
            return captured.get().splitlines()

        top, bottom = lines(self._title()), lines(*self._footer())
        room = max(height - len(top) - len(bottom), LEAST_LISTED + 3)
        middle = []
        if session.place.draw is not None:
            self._fetch([session.answer.record, *session.place.listed])
            compared = lines(self._side_by_side())
            if len(compared) > (most := room - LEAST_LISTED - 1):
                self.scroll = min(self.scroll, len(compared) - most + 1)
                compared = [*compared[self.scroll :][: most - 1], "… PgDn and PgUp show the rest"]
            middle = [*compared, "", *lines(*self._listing(room - len(compared) - 1))]
        return "\n".join([*top, *middle, *[""] * (room - len(middle)), *bottom])

    def _fetch(self, rows: Sequence[int]) -> None:
        store = self._session.folder.store
        if new := [row for row in rows if row not in self._cells]:
            at, features = np.array(new), self._session.folder.plan.features
            columns = [store.names(at), *(store.text(name, at) for name in features)]
            for row, cells in zip(new, zip(*columns, strict=True), strict=True):
                self._cells[row] = [_one_line(cell) for cell in cells]

    def _title(self) -> Text:
        session, size = self._session, len(self._session.folder.plan.draws)
        place, reviewed = session.place, f"{session.reviewed:,} reviewed"
        if place.draw is None:
            return Text(f"No draw is left: {reviewed} of {size:,}. Press q.", style="bold")
        question = f"Is record {place.cursor + 1} of {len(place.listed)} the same?"
        if place.cursor == len(place.listed):
            question = "Search for more, or press Enter."
        return Text(f"Draw {place.draw:,} of {size:,}, {reviewed}. {question}", style="bold")

    def _side_by_side(self) -> Table:
        session, place = self._session, self._session.place
        drawn = self._cells[session.answer.record]
        other = next((self._cells[row] for row in place.listed[place.cursor :]), None)
        table = Table(box=None, expand=True, pad_edge=False, padding=(0, 1, 0, 0))
        table.add_column(style="dim", max_width=18, no_wrap=True)
        table.add_column(Text(f"drawn: {drawn[0]}"), ratio=1, overflow="fold")
        table.add_column(width=1)
        table.add_column(Text(other[0] if other else ""), ratio=1, overflow="fold")
        for at, name in enumerate(session.folder.plan.features, 1):
            cells = _compared(drawn[at], other[at] if other else "")
            table.add_row(Text(_one_line(name)), *cells)
        return table

    def _listing(self, count: int) -> list[Table]:
        place, answer = self._session.place, self._session.answer
        marks = dict.fromkeys(answer.different, "n") | dict.fromkeys(answer.same, "y")
        entries = [
            (f"[{marks.get(row, ' ')}] {' | '.join(self._cells[row])}", marks.get(row))
            for row in place.listed
        ]
        entries.append((f"Enter: done, with {len(answer.same)} marked the same and no other", None))
        first = max(0, min(place.cursor - count // 2, len(entries) - count))
        styles = {"y": "green", "n": "dim", None: ""}
        return [
            _unwrapped(
                f"{'>' if at == place.cursor else ' '} {entry}",
                "bold" if at == place.cursor else styles[mark],
            )
            for at, (entry, mark) in enumerate(entries[first : first + count], first)
        ]

    def _footer(self) -> list[RenderableType]:
        session, plan = self._session, self._session.folder.plan
        kind = METRICS[f"{plan.config.metric}_precision"]
        bounds = [
            _unwrapped(
                f"{kind} {ranged(precision, 2)}, recall {ranged(recall, 2)}: {_one_line(name)}",
                "cyan",
            )
            for name, (precision, recall) in session.bounds.items()
        ]
        is_cut = session.place.draw and plan.draws[session.place.draw - 1].cut is not None
        message = session.message or (MORE_TO_FIND if is_cut else "")
        return [Text(literal(message), style="yellow"), *bounds, _unwrapped(KEYS, "reverse")]


def _unwrapped(text: str, style: str) -> Table:
    line = Table.grid()
    line.add_column(no_wrap=True, overflow="ellipsis")
    line.add_row(Text(text, style=style))
    return line


def _one_line(cell: str) -> str:
    return literal(" ".join(cell[:LONGEST_CELL].split())) + "…" * (len(cell) > LONGEST_CELL)


def _compared(left: str, right: str) -> tuple[Text, Text, Text]:
    """Both cells with what differs marked, and between them a sign that needs no colour."""
    first, second = Text(left), Text(right)
    if not (left and right):
        return first, Text(), second
    ours, theirs = ([char.lower() for char in cell] for cell in (left, right))
    steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    differences = [step for step in steps if step[0] != "equal"]
    for _, start, end, other_start, other_end in differences:
        first.stylize(DIFFERENT, start, end)
        second.stylize(DIFFERENT, other_start, other_end)
    return first, Text("≠" if differences else "="), second
