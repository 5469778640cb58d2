"""Files in; one table out, with a row for each outcome and a column for each forecast.

No cell is copied. A column is a file's column and a choice of its rows, so a message can always
name the line that a value came from.
"""

import copy
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.reading.grid import Codes, first_rows
from pattern_bounds.reading.table import Content, Table, Times
from pattern_bounds.series.data.column_roles import ModelColumns

ABSENT = -1


@dataclass(frozen=True)
class FileColumn:
    """The file's `rows` of one column, or all of them. A row that is ABSENT is an empty cell."""

    file: Table
    name: str
    rows: Ints | None = None

    def at(self, rows: Ints) -> Self:
        if self.rows is not None:
            rows = np.where(rows == ABSENT, ABSENT, self.rows[rows])
        return replace(self, rows=rows)

    def pick(self, values: Floats) -> Floats:
        if self.rows is None:
            return values
        return np.where(self.rows == ABSENT, np.nan, values[self.rows])


class ForecastTable:
    """It reads like a `Table`.

    `models` has each model's columns, if the file was long, and it `has_levels` if each quantile
    had a row. The `reserved` columns hold no
    forecasts, and `target` is the column of outcomes, if the layout tells.
    """

    def __init__(self, file: Table) -> None:
        self.file, self.name, self.rows = file, file.name, file.rows
        self.context, self.guesses, self.note = file.context, file.guesses, file.note
        self.columns, self.reserved = file.columns, set[str]()
        self.models: dict[str, ModelColumns] | None = None
        self.target: str | None = None
        self.has_levels = False
        self._rows = FileColumn(file, "")
        self._added: dict[str, FileColumn] = {}
        self._joined: dict[str, Sequence[str]] = {}
        self._times: dict[str, Times] = {}
        self._codes: dict[str, Codes] = {}
        # Many columns of a long table come from one of the file's.
        self._parsed = functools.cache(lambda file, name: file.numbers(name, missing=True))
        self._kind = functools.cache(lambda file, name: file.kind(name))

    def at(self, rows: Ints) -> Self:
        table = copy.copy(self)
        table.rows, table._rows, table._codes = len(rows), self._rows.at(rows), {}
        table._added = {name: column.at(rows) for name, column in self._added.items()}
        table._times = {name: replace(t, values=t.values[rows]) for name, t in self._times.items()}
        return table

    def source(self, column: str) -> FileColumn:
        return self._added.get(column) or replace(self._rows, name=column)

    def replace_columns(self, dropped: Iterable[str | None], added: dict[str, FileColumn]) -> None:
        gone = {*dropped, *added}
        self.columns = (*(name for name in self.columns if name not in gone), *added)
        self._added |= added
        self._codes = {name: codes for name, codes in self._codes.items() if name not in gone}

    def set_times(self, column: str, times: Times) -> None:
        self._times[column] = times

    def has_set_times(self, column: str) -> bool:
        return column in self._times

    def join_times(self, columns: Sequence[str]) -> str:
        return self.file.join_times(columns)

    def join_labels(self, columns: Sequence[str]) -> str:
        """A name that serves `codes` and `text` for these columns together."""
        name = ",".join(columns)
        if len(columns) > 1:
            self._joined[name] = columns
        return name

    def find(self, name: str) -> str | None:
        return name if name in self._added else self.file.find(name)

    def first_of(self, names: Iterable[str]) -> str | None:
        return next((found for found in map(self.find, names) if found in self.columns), None)

    def require(self, name: str, flag: str) -> str:
        return self.find(name) or self.file.require(name, flag)

    def place(self, row: int, column: str | None = None) -> str:
        source = self.source(column).at(np.array([row])) if column else None
        if source is None or source.rows is None or source.rows[0] == ABSENT:
            own = self._rows.rows
            return self.file.place(row if own is None else int(own[row]))
        return source.file.place(int(source.rows[0]), source.name)

    def kind(self, column: str) -> Content:
        source = self.source(column)
        return self._kind(source.file, source.name)

    def parse_numbers(self, columns: Iterable[str]) -> None:
        sources, file = map(self.source, columns), self.file
        file.parse_numbers({source.name for source in sources if source.file is file})

    def numbers(self, column: str) -> Floats:
        """NaN where a cell is empty."""
        source = self.source(column)
        if source.rows is None:
            return source.file.numbers(source.name, missing=True)
        return source.pick(self._parsed(source.file, source.name))

    def times(self, column: str, missing: bool = False, series: Ints | None = None) -> Times:
        """`series` numbers the runs of rows whose order tells a repeated hour from the first."""
        file, rows = self.file, self._rows.rows
        times = self._times.get(column)
        if times is None and rows is None:
            return file.times(column, missing, series)
        if times is None:
            runs = -1 - np.arange(file.rows)
            runs[rows] = 0 if series is None else series
            times = file.times(column, missing=True, series=runs)
            times = replace(times, values=times.values[rows])
        if not missing and np.isnan(times.values).any():
            place = self.place(int(np.isnan(times.values).argmax()), column)
            raise InputError(f"{place}: the cell is empty. Give it a time, or remove the row.")
        return times

    def text(self, column: str, rows: Ints | None = None) -> Texts:
        rows = np.arange(self.rows) if rows is None else rows
        if column in self._joined:
            parts = [self.text(part, rows) for part in self._joined[column]]
            return np.array(list(map(" / ".join, zip(*parts, strict=True))), dtype=object)
        source = self.source(column).at(np.asarray(rows))
        assert source.rows is not None
        cells = source.file.text(source.name, np.maximum(source.rows, 0))
        return np.where(source.rows == ABSENT, "", cells)

    def codes(self, column: str) -> Codes:
        if column not in self._codes:
            self._codes[column] = self._numbered(column)
        return self._codes[column]

    def labels(self, column: str) -> list[str]:
        """The distinct cells, in the order of their codes."""
        return list(self.text(column, self.codes(column).first_rows))

    def _numbered(self, column: str) -> Codes:
        if column in self._joined:
            joint = functools.reduce(paired, (self.codes(c).of_row for c in self._joined[column]))
            return Codes(joint, first_rows(joint), None)
        source = self.source(column)
        codes = source.file.codes(source.name)
        if source.rows is None:
            return codes
        empty = ABSENT if codes.empty is None else codes.empty
        own, old = pd.factorize(np.where(source.rows == ABSENT, empty, codes.of_row[source.rows]))
        return Codes(own, first_rows(own), int((old == empty).argmax()) if empty in old else None)


def paired(first: Ints, second: Ints) -> Ints:
    """One code for each distinct pair of codes, numbered as they first appear."""
    return pd.factorize(first.astype(np.int64, copy=False) * (int(second.max()) + 1) + second)[0]
