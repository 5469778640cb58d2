"""The user's rows and their patterns in, a DataFrame or CSV out."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import all_guarded
from pattern_bounds.threads import slices

ADDED = ("discovered", "confidence")
ROWS_AT_ONCE = 2**15


@dataclass(frozen=True, eq=False)
class Rows:
    """`given` is the DataFrame that the table was read from, if it was."""

    table: Table
    given: pd.DataFrame | None
    patterns: Ints
    confidence: Floats

    def frame(self) -> pd.DataFrame:
        table, frame = self.table, self.given
        if frame is None or len(frame) != table.rows:
            frame = pd.DataFrame({name: table.verbatim(name) for name in table.columns})
        return frame.assign(discovered=self.patterns, confidence=self.confidence)

    def csv(self) -> Iterator[bytes]:
        yield csv_lines([[*all_guarded(np.array(self.table.columns, dtype=object)), *ADDED]])
        for some in tracked(slices(self.table.rows, ROWS_AT_ONCE), "Writing rows"):
            rows = np.arange(some.start, some.stop)
            cells = [all_guarded(self.table.verbatim(name, rows)) for name in self.table.columns]
            added = self.patterns[some].tolist(), self.confidence[some].tolist()
            yield csv_lines(zip(*cells, *added, strict=True))

    def formulas(self) -> int:
        """How many cells the CSV marks as text."""
        columns = (self.table.verbatim(name) for name in self.table.columns)
        return sum(int((all_guarded(cells) != cells).sum()) for cells in columns)


def csv_lines(rows: Iterable[Iterable[Any]]) -> bytes:
    # The writer quotes a cell's carriage return only if its own lines end in one.
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return "".join([f"{line[:-2]}\n" for line in lines]).encode(errors="backslashreplace")
