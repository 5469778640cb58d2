"""The user's rows and their patterns in, a DataFrame or a sheet to write out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.discover.output.formats import ROWS_AT_ONCE, Cells, Sheet, plain_lines
from pattern_bounds.patterns.discover.tables.load import ADDED, HIGHEST, Tables
from pattern_bounds.progress import tracked
from pattern_bounds.report.spreadsheet import all_guarded
from pattern_bounds.threads import slices


@dataclass(frozen=True, eq=False)
class Rows:
    """`highest` is the highest number ever given, if the numbers are to last."""

    tables: Tables
    patterns: Ints
    confidence: Floats
    highest: int | None = None

    def frame(self) -> pd.DataFrame:
        table, columns, given = self.tables.table, self.tables.columns, self.tables.given[0]
        if isinstance(given, pd.DataFrame) and len(given) == table.rows:
            frame = given.drop(columns=list({*table.columns} - {*columns}), errors="ignore")
        else:
            typed = self._typed()
            frame = pd.DataFrame(
                {name: typed[name] if name in typed else table.verbatim(name) for name in columns}
            )
        return frame.assign(**self._added())

    def sheet(self) -> Sheet:
        names = [*self.tables.columns, *self._added()]
        return Sheet(names, self._batches(), self._typed(), self._csv_batches())

    def formulas(self) -> int:
        """How many cells a CSV would guard, for rows that are printed after the report is made."""
        columns = map(self.tables.table.verbatim, self.tables.columns)
        return sum(int((safe != c).sum()) for c in columns if (safe := all_guarded(c)) is not c)

    def _added(self) -> dict[str, Cells]:
        added: dict[str, Cells] = dict(zip(ADDED, (self.patterns, self.confidence), strict=True))
        if self.highest is not None:
            added[HIGHEST] = np.full(len(self.patterns), self.highest)
        return added

    def _typed(self) -> dict[str, pd.Series]:
        columns = {name: self.tables.table.original(name) for name in self.tables.columns}
        return {name: column for name, column in columns.items() if column is not None}

    def _batches(self) -> Iterator[list[Cells]]:
        added = self._added().values()
        for some in self._spans():
            yield [*self._cells(some), *(column[some] for column in added)]

    def _csv_batches(self) -> Iterator[list[Cells | list[str]]]:
        """Rows that came from plain text are copied whole, without a string for each cell."""
        table, added = self.tables.table, self._added().values()
        for some in self._spans():
            joined = table.joined_rows(some) if self.tables.columns == table.columns else None
            lines = joined and plain_lines(joined, some.stop - some.start, len(table.columns))
            yield [*([lines] if lines else self._cells(some)), *(column[some] for column in added)]

    def _spans(self) -> Iterable[slice]:
        return tracked(slices(self.tables.table.rows, ROWS_AT_ONCE), "Writing rows")

    def _cells(self, some: slice) -> list[Cells]:
        rows = np.arange(some.start, some.stop)
        return [self.tables.table.verbatim(name, rows) for name in self.tables.columns]
