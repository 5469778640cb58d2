"""A grid of raw cells in; named columns of labels, numbers or times out, parsed on demand."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.reading.column_names import loose, name_columns
from pattern_bounds.reading.context import CellError, Context, shown, some
from pattern_bounds.reading.grid import Codes, Grid
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.values.date_columns import DateColumns
from pattern_bounds.reading.values.dates import Dates, to_seconds
from pattern_bounds.reading.values.joined_times import join_times
from pattern_bounds.reading.values.label_columns import LabelColumns
from pattern_bounds.reading.values.number_columns import NumberColumns
from pattern_bounds.reading.values.numbers import MISSING, number_in, truth_values, why_not_a_number

Content = Literal["number", "date", "text", "empty"]
_MOSTLY = 0.9
ROW_NUMBERS = "(row number)"


def listed_columns(names: Sequence[str]) -> str:
    return some(list(map(shown, names)), most=12)


@dataclass(frozen=True)
class Times:
    """Seconds since the epoch in UTC if `is_date`, else the plain numbers. NaN where missing."""

    values: Floats
    is_date: bool


class Table:
    """`guesses` grows as columns are interpreted, so read it last."""

    def __init__(self, cells: Grid, sha256: str, context: Context) -> None:
        self._cells, self.context = cells, context
        self._index, self._repeated = name_columns(cells, context)
        self._labels = labels = LabelColumns(cells, context)
        self._dates = DateColumns(cells, labels, context)
        self._numbers = NumberColumns(cells, self._index.values(), labels.trimmed, context)
        self.name, self.sha256, self.rows = context.name, sha256, cells.rows
        self.columns: tuple[str, ...] = tuple(self._index)
        self.guesses: list[Guess] = context.guesses
        if not self.columns:
            raise context.error("it has no columns of data.")

    def find(self, name: str) -> str | None:
        """The column of that name, or else the one that differs only in case and spaces."""
        if name in self._index:
            return name
        key = loose(name)
        found = [column for column in self.columns if loose(column) == key]
        found += [new for old, news in self._repeated.items() if loose(old) == key for new in news]
        if len(found) > 1:
            raise self.context.error(
                f"the column {shown(name)} could be {' or '.join(map(shown, found[:5]))}. "
                "Give one of those names, or rename the columns."
            )
        return found[0] if found else None

    def require(self, name: str, flag: str) -> str:
        if (found := self.find(name)) is not None:
            return found
        by_key = {loose(column)[:100]: column for column in self.columns}
        near = [by_key[key] for key in difflib.get_close_matches(loose(name), by_key)]
        if near:
            hint = f"Did you mean {' or '.join(map(shown, near))}?"
        else:
            hint = f"Its columns are {listed_columns(self.columns)}."
        fix = f"Name the column with {flag}"
        if self._cells.delimiter is not None and not near:
            layout = f"{self.context.flag('header_line')} or {self.context.flag('delimiter')}"
            fix += f"; if those are not the column names, give {layout}"
        raise InputError(f"{self.name} has no column {shown(name)}. {hint} {fix}.")

    def join_times(self, columns: Sequence[str]) -> str:
        """Make one time of several columns, such as a date and a time of day.

        The name returned serves wherever a column's does, but is not among `columns`.
        """
        name = ",".join(columns)
        if name not in self._index:
            parts = [self._labels.trimmed(self._index[column]) for column in columns]
            self._index[name] = self._labels.add(join_times(parts))
            with self._placed(name):
                self._dates.require(self._index[name])
        return name

    def number_rows(self) -> str:
        """A column that counts the rows from 1. Like a joined time, it is not among `columns`."""
        if ROW_NUMBERS not in self._index:
            numbers = np.arange(1, self.rows + 1).astype(str).astype(object)
            self._index[ROW_NUMBERS] = self._labels.add(numbers)
        return ROW_NUMBERS

    def note(self, text: str, flag: str | None) -> None:
        """Record a guess about the meaning of columns, and the flag that overrides it."""
        self.guesses.append(Guess(file=self.context.role, text=text, option=flag))

    def place(self, row: int, column: str | None = None) -> str:
        place = f"{self.name}, {self._cells.where(int(row))}"
        return place if column is None else f"{place}, column {shown(column)}"

    def codes(self, column: str) -> Codes:
        """The result is shared between calls, so do not write to it."""
        return self._labels.codes(self._index[column], column)

    def verbatim(self, column: str, rows: Ints | None = None) -> Texts:
        """Cells as they are in the file, for writing them back."""
        return self._cells.text(self._index[column], rows).copy()

    def original(self, column: str) -> pd.Series | None:
        """The column with its own type, if the table came from a DataFrame or from Parquet."""
        return self._cells.original(self._index[column])

    def joined(self, column: str, rows: slice) -> bytes:
        """Those rows' cells verbatim, spaces and all, in UTF-8 with a NUL between them."""
        if column not in self.columns:
            return "\0".join(self._labels.trimmed(self._index[column])[rows]).encode()
        return self._cells.joined(self._index[column], rows)

    def joined_rows(self, rows: slice) -> bytes | None:
        """As `joined`, but every column, row by row. None if there is no quick way."""
        is_whole = len(self.columns) == len(self._cells.names)
        return self._cells.joined_rows(rows) if is_whole else None

    def text(self, column: str, rows: Ints | None = None) -> Texts:
        """Labels as written, but for stray spaces; "" where a cell is empty."""
        if rows is not None:
            rows = np.flatnonzero(rows) if np.asarray(rows).dtype == bool else np.asarray(rows, int)
        return self._labels.text(self._index[column], rows)

    def kind(self, column: str) -> Content:
        index = self._index[column]
        if self._dates.find(index) is not None:
            return "date"
        sample = self._labels.sample(index)
        filled = [number_in(cell) for cell in sample if cell not in MISSING]
        if 2 * len(filled) >= len(sample) and np.isnan(filled).all():
            return "text"
        numbers = self._numbers.readings(index)[0]
        if not numbers.unread.any():
            return "empty" if np.isnan(numbers.values).all() else "number"
        read, unread = int((~np.isnan(numbers.values)).sum()), int(numbers.unread.sum())
        if read >= _MOSTLY * (read + unread):
            example = min(self._labels.trimmed(index)[numbers.unread])
            self.context.guess(
                f"The column {shown(column)} is mostly numbers, but counts as text because it "
                f"holds {shown(example)}."
            )
        return "text"

    def parse_numbers(self, columns: Iterable[str]) -> None:
        """Optional: with this, asking for these columns' numbers does not parse all the others."""
        self._cells.parse_numbers(self._index[column] for column in columns)

    def numbers(self, column: str, missing: bool = False, infinite: bool = False) -> Floats:
        """Floats. An empty or NA cell is NaN with `missing`, and else an error; so is infinity."""
        index = self._index[column]
        with self._placed(column):
            numbers = self._numbers.settled(index)
            values = numbers.values
            if numbers.unread.any():
                cells, row = self._labels.trimmed(index), int(numbers.unread.argmax())
                if (truths := truth_values(cells)) is None:
                    raise CellError(row, why_not_a_number(cells[row], self.context.flag("decimal")))
                values = truths
            if not np.isfinite(values).all():
                bad = (np.isnan(values) & (not missing)) | (np.isinf(values) & (not infinite))
                self._refuse(column, bad, "number")
        return values + 0.0  # a copy, in which -0 is 0 by every route

    def times(self, column: str, missing: bool = False, series: Ints | None = None) -> Times:
        """`series` has a code for each row; --timezone follows the order of the rows in each."""
        with self._placed(column):
            index = self._index[column]
            if self._dates.find(index) is None:
                numbers = self._numbers.readings(index)[0]
                if numbers.unread.sum() <= (~np.isnan(numbers.values)).sum():
                    return Times(self.numbers(column, missing), is_date=False)
            values = to_seconds(self._dates.require(index), self.context, self._all_dates, series)
            if not missing:
                self._refuse(column, np.isnan(values), "time")
        return Times(values, is_date=True)

    def _all_dates(self) -> list[Dates]:
        return list(filter(None, (self._dates.find(self._index[name]) for name in self.columns)))

    def _refuse(self, column: str, bad: Bools, wanted: str) -> None:
        if bad.any():
            row = int(bad.argmax())
            cell = self._labels.trimmed(self._index[column])[row]
            if cell in MISSING:
                found = f"holds {shown(cell)}" if cell else "is empty"
                raise CellError(row, f"the cell {found}. Give it a {wanted}, or remove the row.")
            raise CellError(row, f"{shown(cell)} is not a finite number. Correct the cell.")

    @contextmanager
    def _placed(self, column: str) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            raise InputError(f"{self.place(error.row, column)}: {error.problem}") from None
