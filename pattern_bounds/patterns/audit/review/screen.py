"""A review in progress in, the lines of a terminal's screen out."""

import io
import re
from difflib import SequenceMatcher

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from pattern_bounds.patterns.audit.folder.worksheet import MORE_TO_FIND
from pattern_bounds.patterns.audit.review.session import Session
from pattern_bounds.patterns.audit.review.view import DrawView, ListedRecord, ShownRecord
from pattern_bounds.patterns.audit.words import METRICS, down, draws_named
from pattern_bounds.report.text import literal

KEYS = "y same  n other  ? unsure  Enter done  s skip  / search  u undo  g go to  q quit"
DIFFERENT = "bold black on yellow"
LONGEST_CELL = 2000
LEAST_LISTED = 3
WIDEST_HEADING = 18
# Past this, marking single letters shows nothing, so whole words are compared.
SHORT_CELL = 40


class Screen:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.scroll = 0

    def text(self, width: int, height: int) -> str:
        """Lines with ANSI colours. The user's own text holds no control code."""
        view = self._session.view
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
        if view is not None:
            compared = lines(self._side_by_side(view.drawn, width))
            if len(compared) > (most := room - LEAST_LISTED - 1):
                self.scroll = min(self.scroll, len(compared) - most + 1)
                compared = [*compared[self.scroll :][: most - 1], "… PgDn and PgUp show the rest"]
            middle = [*compared, "", *lines(*self._listing(room - len(compared) - 1))]
        return "\n".join([*top, *middle, *[""] * (room - len(middle)), *bottom])

    def _title(self) -> Text:
        session, progress = self._session, self._session.progress
        reviewed = f"{progress.reviewed:,} reviewed"
        if session.view is None:
            text = f"No draw is left for you: {reviewed} of {progress.size:,}. Press q."
            if rest := [n for n, one in enumerate(progress.statuses, 1) if one != "reviewed"]:
                text += f" Skipped, disputed or with others: {draws_named(rest)}. g opens one."
            return Text(text, style="bold")
        question = f"Is record {session.cursor + 1} of {len(session.listed)} the same?"
        if session.compared is None:
            question = "Search for more, or press Enter."
        place = f"Draw {session.view.number:,} of {progress.size:,}"
        return Text(f"{place}, {reviewed}. {question}", style="bold")

    def _side_by_side(self, drawn: ShownRecord, width: int) -> Table:
        """The two columns are equally wide, and stay in place from one record to the next."""
        other = self._session.compared
        headings = [_one_line(name) for name in self._session.desk.folder.plan.features]
        heading = min(max(map(len, headings), default=1), WIDEST_HEADING)
        each = max((width - heading - 4) // 2, 1)
        table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
        table.add_column(style="dim", width=heading, no_wrap=True)
        table.add_column(Text(f"drawn: {_one_line(drawn.name)}"), width=each, overflow="fold")
        table.add_column(width=1)
        table.add_column(Text(_one_line(other.name) if other else ""), width=each, overflow="fold")
        for at, name in enumerate(headings):
            cells = _one_line(drawn.cells[at]), _one_line(other.cells[at]) if other else ""
            if any(cells):
                table.add_row(Text(name), *_compared(*cells))
        return table

    def _listing(self, count: int) -> list[Table]:
        session, listed = self._session, self._session.listed
        first = max(0, min(session.cursor - count // 3, len(listed) + 1 - count))
        session.seen.update(one.record.row for one in listed[first : first + count])
        styles = {"y": "green", "n": "dim", "?": "yellow", None: ""}
        entries = [(_entry(one), styles[one.mark]) for one in listed[first : first + count]]
        matches = sum(one.mark == "y" for one in listed)
        entries.append((f"Enter: done, with {matches} marked the same and no other", ""))
        return [
            _unwrapped(f"> {entry}", "bold")
            if at == session.cursor
            else _unwrapped(f"  {entry}", style)
            for at, (entry, style) in enumerate(entries[:count], first)
        ]

    def _footer(self) -> list[RenderableType]:
        session, progress = self._session, self._session.progress
        kind = METRICS[f"{progress.metric}_precision"]
        bounds = [
            _unwrapped(
                f"{kind} at least {down(one.precision.lower, 2)}, recall at least "
                f"{down(one.recall.lower, 2)}: {_one_line(one.candidate)}",
                "cyan",
            )
            for one in progress.bounds
        ]
        message = session.message or session.desk.problem or _advice(session.view)
        return [Text(literal(message), style="yellow"), *bounds, _unwrapped(KEYS, "reverse")]


def _advice(view: DrawView | None) -> str:
    if view is not None and view.status == "disputed":
        elsewhere = f", or in {draws_named(view.others)}" if view.others else ""
        return f"Answers disagree about the rows with a !. Correct one here{elsewhere}."
    return MORE_TO_FIND if view is not None and view.is_cut else ""


def _entry(one: ListedRecord) -> str:
    """Round brackets hold a mark that follows from other answers."""
    mark = f"({one.mark})" if one.implied else f"[{one.mark or ' '}]"
    cells = (_one_line(cell[:200]) for cell in (one.record.name, *one.record.cells) if cell)
    return f"{mark}{'!' if one.disputed else ' '}{' | '.join(cells)}"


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
    unit = r"." if max(len(left), len(right)) <= SHORT_CELL else r"\w+|\S"
    ours, theirs = (list(re.finditer(unit, cell)) for cell in (left, right))
    folded = ([part[0].lower() for part in parts] for parts in (ours, theirs))
    steps = SequenceMatcher(None, *folded, autojunk=False).get_opcodes()  # type: ignore[call-overload]
    differences = [step for step in steps if step[0] != "equal"]
    for _, start, end, other_start, other_end in differences:
        for text, parts in ((first, ours[start:end]), (second, theirs[other_start:other_end])):
            if parts:
                text.stylize(DIFFERENT, parts[0].start(), parts[-1].end())
    return first, Text("≠" if differences else "="), second
