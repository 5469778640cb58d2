"""A table in, the columns that name its records out: the id, the source and the collection."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import guarded, unguarded

ID_COLUMNS = ("id", "unique_id")
SOURCE_COLUMN = "source_dataset"


def label_codes(table: Table, column: str, absent: Iterable[str] = ()) -> Ints:
    """A code for each row's label, or -1 where it is blank or one of `absent`."""
    codes, absent = table.codes(column), set(absent)
    blank = [] if codes.empty is None else [codes.empty]
    if absent or table.context.options.spaces == "keep":
        spelled = table.text(column, codes.first_rows)
        blank = [code for code, text in enumerate(spelled) if text in absent or not text.strip()]
    return np.where(np.isin(codes.of_row, blank), -1, codes.of_row) if blank else codes.of_row


def codes_in(table: Table, column: str, other: Table, other_columns: Sequence[str]) -> Ints:
    """The cells of `other_columns`, end to end, as codes of `column`; -1 if it lacks them.

    A cell may have gained or lost the apostrophe that keeps a spreadsheet from running it.
    """
    known = pd.Index(table.text(column, table.codes(column).first_rows), dtype=object)
    found = []
    for name in other_columns:
        codes = other.codes(name)
        spelled = pd.Index(other.text(name, codes.first_rows), dtype=object)
        places = known.get_indexer(spelled)
        for respelled in (unguarded, guarded):
            lost = np.flatnonzero(places < 0)
            places[lost] = known.get_indexer(spelled[lost].map(respelled).astype(object))
        found.append(places[codes.of_row])
    return np.concatenate(found)


def repeats(codes: Ints) -> Bools:
    """Which entries equal an earlier one."""
    if (codes[1:] > codes[:-1]).all():
        return np.zeros(len(codes), dtype=bool)
    return pd.Index(codes).duplicated()


@dataclass(frozen=True)
class Keys:
    """The columns that name a record. An id need be unique only in its collection and source."""

    table: Table
    id_column: str | None
    source_column: str | None = None
    collection_column: str | None = None
    id_is_given: bool = False

    @property
    def columns(self) -> list[str]:
        named = (self.collection_column, self.source_column, self.id_column)
        return [column for column in named if column is not None]

    def named(self, row: int) -> str:
        """The record as a message names it: '007', or '007' of 'crm'."""
        parts = [self.table.text(name, np.array([row]))[0] for name in self.columns]
        return " of ".join(map(repr, reversed(parts)))

    def repeated(self, rows: Ints | None = None) -> Bools:
        """Which of the rows, by default all, have the key of an earlier one."""
        which = slice(None) if rows is None else rows
        if self.id_column is None:
            return np.zeros(self.table.rows, dtype=bool)[which]
        filled = label_codes(self.table, self.id_column)[which] >= 0
        return repeats(self._combined(self.columns)[which]) & filled

    def check(self, user: str, rows: Ints | None = None) -> str:
        """The id column, if each row has a key of its own. `user` needs that, as "--pairs" does."""
        table, column = self.table, self.id_column
        if column is None:
            raise InputError(
                f"{user} refers to records by id, and {table.name} has no column 'id'. "
                "Name the column of ids with --id."
            )
        empty = label_codes(table, column)[slice(None) if rows is None else rows] < 0
        for bad, fault in ((empty, "is empty"), (self.repeated(rows), "is repeated")):
            if bad.any():
                row = int(bad.argmax() if rows is None else rows[bad.argmax()])
                fix = "Give each row its own id, or name another column with --id."
                if bad is not empty and self.source_column is None:
                    fix += " If the rows come from several tables, name that column with --source."
                raise InputError(
                    f"{table.place(row, column)}: the id {table.text(column, np.array([row]))[0]!r}"
                    f" {fault}, so {user} cannot refer to the row. {fix}"
                )
        return column

    def identify(self, columns: Sequence[str], rows: Ints | None = None) -> bool:
        """Whether these columns alone tell the rows apart."""
        return not repeats(self._combined(columns)[slice(None) if rows is None else rows]).any()

    def locate(
        self, other: Table, spelled: dict[str, Sequence[str]], rows: Ints | None = None
    ) -> Ints:
        """The record that each row of `other` names, as a position in `rows`, or -1.

        `spelled` gives `other`'s columns for each of ours, which must `identify` the rows. With
        two columns each, as for pairs, the answers for the second follow those for the first.
        """
        ours: Ints = np.zeros(1, dtype=np.intp)
        theirs: Ints = np.zeros(1, dtype=np.intp)
        for column, names in spelled.items():
            codes, found = self.table.codes(column), codes_in(self.table, column, other, names)
            count = len(codes.first_rows)
            ours = ours * count + codes.of_row
            theirs = np.where((found < 0) | (theirs < 0), -1, theirs * count + found)
            if ours.max() >= self.table.rows:
                ours, distinct = pd.factorize(ours)
                theirs = pd.Index(distinct).get_indexer(theirs)
        ours = ours if rows is None else ours[rows]
        position = np.full(self.table.rows + 1, -1)
        position[ours] = np.arange(len(ours))
        return position[theirs]

    def _combined(self, columns: Sequence[str]) -> Ints:
        combined = self.table.codes(columns[0]).of_row
        for column in columns[1:]:
            codes = self.table.codes(column)
            combined = pd.factorize(combined)[0] * len(codes.first_rows) + codes.of_row
        return combined


def find_keys(
    table: Table,
    id: str | None = None,
    source: str | None = None,
    *,
    collection_column: str | None = None,
    pairs: Table | None = None,
    taken: Iterable[str | None] = (),
    needed: bool = True,
) -> Keys:
    """The columns that --id and --source name, or else those found by name outside `taken`.

    A file of `pairs` says which id it means. `unique_id` is looked for only if ids are `needed`.
    """
    taken = {*taken, collection_column}

    def found(name: str) -> str | None:
        column = table.find(name)
        return None if column in taken else column

    id_column = None if id is None else table.require(id, "--id")
    if id is None:
        present = [column for name in ID_COLUMNS[: 1 + needed] if (column := found(name))]
        meant = [name for name in present if pairs is not None and pairs.find(f"{name}_l")]
        id_column = next(iter(meant or present), None)
        if id_column is not None and present != [found("id")]:
            table.note(f"The ids are the column {id_column!r}.", "--id")
    taken.add(id_column)
    source_column = found(SOURCE_COLUMN) if source is None else table.require(source, "--source")
    if source is not None and source_column in taken:
        raise InputError(f"--source names {source_column!r}, which has another role. Name another.")
    if source is None and source_column and id_column and needed:
        table.note(f"A record is named by its {source_column!r} and its {id_column!r}.", "--source")
    return Keys(table, id_column, source_column, collection_column, id is not None)
