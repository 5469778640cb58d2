"""Paths or DataFrames in, named tables stacked into one out."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import STANDARD_INPUT
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.keys import SOURCE_COLUMN
from pattern_bounds.patterns.discover.tables.alignment import Alignment, align
from pattern_bounds.patterns.discover.tables.stack import Origins, StackedTable
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table

Sources: TypeAlias = Source | Sequence[Source] | Mapping[str, Source]
ADDED = ("discovered", "confidence")
HIGHEST = "highest_number"
MOST_TABLES, MOST_ALIGNED = 100, 1000


@dataclass(frozen=True, eq=False)
class Tables:
    """`table` has the rows of all `parts`. Its `columns` leave out what an earlier run added."""

    table: Table
    columns: tuple[str, ...]
    parts: tuple[Table, ...]
    names: tuple[str, ...]
    given: tuple[Source, ...]
    alignment: Alignment

    @property
    def are_several(self) -> bool:
        return len(self.parts) > 1

    def find(self, name: str) -> str | None:
        """The stacked column, by its own name or by the name that any table gives it."""
        if (column := self.table.find(name)) is not None:
            return column
        for column, origins in self.alignment.origins.items():
            if any(own == (self.parts[part].find(name),) for part, own in origins.items()):
                return column
        return None

    def require(self, name: str, flag: str) -> str:
        return self.find(name) or self.table.require(name, flag)

    def guesses(self) -> list[Guess]:
        if not self.are_several:
            return self.table.guesses
        holders: dict[Guess, list[str]] = {}
        for name, part in zip(self.names, self.parts, strict=True):
            for guess in part.guesses:
                holders.setdefault(guess, []).append(name)
        return [
            *(
                guess.model_copy(update={"text": f"In {' and '.join(names)}: {guess.text}"})
                for guess, names in holders.items()
            ),
            *self.table.guesses,
        ]


def load_tables(
    data: Sources,
    reading: ReadingOptions,
    names: Sequence[str] | None = None,
    by_hand: Sequence[str] | None = None,
    id: str | None = None,
) -> Tables:
    """`names`, `by_hand` and `id` are --names, --align and --id."""
    given, names = _named(data, names)
    if len(given) == 1 and by_hand:
        raise InputError("--align pairs the columns of several tables. Give another table.")
    parts = tuple(read_table(source, reading, nested=True) for source in given)
    columns = [_own_columns(part) for part in parts]
    if len(parts) == 1:
        return Tables(parts[0], columns[0], parts, names, given, Alignment())
    sources: Origins = {}
    for position, (part, name) in enumerate(zip(parts, names, strict=True)):
        if len(part.columns) > MOST_ALIGNED:
            raise InputError(
                f"{part.name} has {len(part.columns):,} columns, and one of several tables may "
                f"have {MOST_ALIGNED:,}. Keep those that describe the records."
            )
        if not isinstance(given[position], str | os.PathLike):
            part.name = part.context.name = f"the table {shown(name)}"
        sources[position] = name
        if (column := part.find(SOURCE_COLUMN)) is not None:
            part.note(f"The rows keep their own {column!r}.", None)
            sources[position] = (column,)
            columns[position] = tuple(other for other in columns[position] if other != column)
    alignment = align(parts, names, columns, by_hand or (), id)
    table = StackedTable(parts, {SOURCE_COLUMN: sources, **alignment.origins})
    return Tables(table, table.columns, parts, names, given, alignment)


def _named(
    data: Sources, names: Sequence[str] | None
) -> tuple[tuple[Source, ...], tuple[str, ...]]:
    if isinstance(data, Mapping):
        if names is not None:
            raise InputError("A dict of tables names them already. Leave `names` out.")
        data, names = list(data.values()), [str(name).strip() for name in data]
    given = tuple(data) if isinstance(data, list | tuple) else (data,)
    if not 0 < len(given) <= MOST_TABLES:
        raise InputError(
            f"discover takes 1 to {MOST_TABLES} tables, and got {len(given):,}. Give rows as one "
            "DataFrame, with any table names in a column 'source_dataset'."
        )
    if names is None:
        names = [_default_name(source, position) for position, source in enumerate(given)]
    if len(names) != len(given) or not all(names):
        raise InputError(f"--names needs one name for each table, which is {len(given)} in all.")
    if len(clashes := pd.Index(names)[pd.Index(names).duplicated()]):
        raise InputError(
            f"Two tables would both be called {shown(clashes[0])}. Name each with --names."
        )
    return given, tuple(names)


def _default_name(source: Source, position: int) -> str:
    if not isinstance(source, str | os.PathLike) or os.fspath(source) == STANDARD_INPUT:
        return f"table{position + 1}"
    name = Path(source).name
    # An extension has a letter first, so the dots of 2024.01.31 stay in the name.
    while (suffix := Path(name).suffix)[1:2].isalpha() and suffix[1:].isalnum():
        name = name.removesuffix(suffix)
    return name


def _own_columns(table: Table) -> tuple[str, ...]:
    added = [column for name in ADDED if (column := table.find(name)) is not None]
    if len(added) == 1:
        raise InputError(
            f"{table.name} already has the column {added[0]!r}, which discover adds. Rename it "
            "or remove it."
        )
    if added:
        table.note("This is an earlier output, so the columns that it gained are replaced.", None)
        added.append(table.find(HIGHEST) or HIGHEST)
    return tuple(column for column in table.columns if column not in added)
