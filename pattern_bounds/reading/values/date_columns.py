"""A grid's column in; its dates out, or None if it holds anything else."""

import re
from contextlib import suppress

import numpy as np

from pattern_bounds.reading.context import CellError, Context
from pattern_bounds.reading.grid import Grid
from pattern_bounds.reading.values.date_fields import is_date
from pattern_bounds.reading.values.dates import Dates, read_alike, read_dates
from pattern_bounds.reading.values.label_columns import LabelColumns
from pattern_bounds.reading.values.numbers import MISSING

_MONTH_DOT_YEAR = re.compile(r"(0[1-9]|1[0-2])\.(19|20)\d\d")


class DateColumns:
    def __init__(self, cells: Grid, labels: LabelColumns, context: Context) -> None:
        self._cells, self._labels, self._context = cells, labels, context
        self._found: dict[int, Dates | None] = {}

    def find(self, index: int) -> Dates | None:
        if index not in self._found:
            self._found[index] = None
            if self._begins_with_a_date(index):
                if (characters := self._cells.characters(index)) is not None:
                    self._found[index] = read_alike(characters, self._context)
                with suppress(CellError):
                    self.require(index)
        return self._found[index]

    def require(self, index: int) -> Dates:
        """Raises CellError at the first cell that is no date."""
        dates = self._found.get(index) or read_dates(self._labels.trimmed(index), self._context)
        self._found[index] = dates
        return dates

    def _begins_with_a_date(self, index: int) -> bool:
        if (first := self._labels.sample(index)[0]) in MISSING:
            typed = self._cells.typed(index)
            if typed is not None and (np.abs(np.modf(typed[0])[0] - 0.2) > 0.011).any():
                return False
            first = next((cell for cell in self._labels.trimmed(index) if cell not in MISSING), "")
        if not re.fullmatch(r"\d+\.\d+", first):
            return is_date(first)
        # Only months like 01.2024 are both numbers and dates, and a leading zero gives them away.
        cells = self._labels.trimmed(index) if _MONTH_DOT_YEAR.fullmatch(first) else [first]
        months = (_MONTH_DOT_YEAR.fullmatch(cell) or cell in MISSING for cell in cells)
        return all(months) and any(cell.startswith("0") for cell in cells)
