"""A 100-column page on which no text is ever read as markup or as a control code."""

import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pattern_bounds.report.text import literal

WIDTH = 100


class Page:
    def __init__(self, file: TextIO) -> None:
        self._console = Console(file=file, width=WIDTH, highlight=False)

    def say(self, text: str, style: str = "", indent: int = 0, hang: int = 0) -> None:
        lines = Text(literal(text), style=style).wrap(self._console, WIDTH - indent - hang)
        for number, line in enumerate(lines):
            line.rstrip()
            self._console.print(Text(" " * (indent + (hang if number else 0))) + line)

    def item(self, text: str) -> None:
        self.say(text, indent=2, hang=2)

    def skip(self) -> None:
        self._console.print()

    def heading(self, text: str) -> None:
        self.skip()
        self.say(text, style="bold")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> None:
        """`align` has an l or an r for each column."""
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        for name, side in zip(header, align, strict=True):
            justify = "left" if side == "l" else "right"
            table.add_column(Text(name), justify=justify, overflow="fold")  # type: ignore[arg-type]
        for row in rows:
            table.add_row(*(Text(literal(cell)) for cell in row))
        for segments in self._console.render_lines(
            table, self._console.options.update_width(WIDTH - 2), pad=False
        ):
            line = Text.assemble("  ", *((part.text, part.style or "") for part in segments))
            line.rstrip()
            self._console.print(line)


def show_lines(lines: Iterable[str], options: object) -> None:
    sys.stdout.writelines(lines)
