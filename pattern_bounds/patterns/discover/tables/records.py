"""Stacked tables and their keys in, what names each row and what describes it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.discover.tables.load import Tables
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import unguarded


@dataclass(frozen=True, eq=False)
class KeyedTables:
    """Records with no ids are named by their row in their own file, from 1."""

    tables: Tables
    keys: Keys

    @property
    def table(self) -> Table:
        return self.tables.table

    @property
    def content(self) -> list[str]:
        """The columns that describe a record."""
        return [column for column in self.tables.columns if column not in self.keys.columns]

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([0, *(part.rows for part in self.tables.parts)])

    def file_start(self, rows: Ints) -> Ints:
        return self._starts[np.searchsorted(self._starts, rows, side="right") - 1]

    def ids(self, rows: Ints) -> Texts:
        if self.keys.id_column is None:
            return (rows - self.file_start(rows) + 1).astype(str).astype(object)
        return self.table.text(self.keys.id_column, rows)

    def label(self, row: int) -> str:
        """As --why takes it: 17, or a:17."""
        rows, source = np.array([row]), self.keys.source_column
        id: str = self.ids(rows)[0]
        return id if source is None else f"{self.table.text(source, rows)[0]}:{id}"

    def check_ids(self, user: str) -> None:
        if self.keys.id_column is not None:
            self.keys.check(user)


def group_codes(table: Table, column: str | None, what: str, *, by_name: bool) -> Ints:
    """A code for each row's collection or source: in order of appearance, or `by_name`."""
    if column is None:
        return np.zeros(table.rows, dtype=np.intp)
    codes = table.codes(column)
    if codes.empty is not None:
        raise InputError(
            f"{table.place(int(codes.first_rows[codes.empty]), column)}: the {what} is empty. "
            "Fill it in, or remove the row."
        )
    return pd.factorize(table.text(column, codes.first_rows), sort=by_name)[0][codes.of_row]


def mostly_equal(ours: Sequence[Texts], theirs: Sequence[Texts], rows: int) -> Bools:
    """For each row, whether more than half of the cells that both sides fill agree, or none is."""
    filled, equal = np.zeros(rows), np.zeros(rows)
    for columns in zip(ours, theirs, strict=True):
        one, other = (
            np.array([unguarded(c).casefold() for c in cells], object) for cells in columns
        )
        filled += (one != "") & (other != "")
        equal += (one != "") & (one == other)
    return (2 * equal > filled) | (filled == 0)
