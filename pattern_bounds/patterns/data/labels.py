"""A labelled table in, the pattern, collection and key of each of its rows out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import Keys, find_keys, label_codes
from pattern_bounds.patterns.data.truth import truth_from_column, truth_from_pairs
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice

Unlabelled = Literal["singleton", "drop"]


@dataclass(frozen=True, kw_only=True)
class Labels:
    """`pattern` and `collection` are codes for the table's `rows`, in the file's order."""

    keys: Keys
    rows: Ints
    pattern: Ints
    collection: Ints
    pattern_column: str | None  # None if the labels came as pairs
    unlabelled: int
    warnings: list[Notice]

    @property
    def table(self) -> Table:
        return self.keys.table

    @property
    def id_column(self) -> str | None:
        return self.keys.id_column

    @property
    def collection_column(self) -> str | None:
        return self.keys.collection_column

    @property
    def dropped(self) -> int:
        return self.table.rows - len(self.rows)

    @property
    def reserved(self) -> dict[str, str]:
        """The columns that describe no observation, and why."""
        roles = {
            self.id_column: "the id",
            self.collection_column: "the collection label",
            self.pattern_column: "the pattern label",
        }
        return {column: role for column, role in roles.items() if column is not None}

    def named(self, row: int) -> str:
        """What follows "the pattern" in a message about this row's."""
        if self.pattern_column is None:
            return f"of {self.keys.named(row)}"
        return repr(self.table.text(self.pattern_column, np.array([row]))[0])

    def columns(self, names: Sequence[str], flag: str, *, may_be_id: bool = False) -> list[str]:
        """The table's spelling of the columns that a flag names."""
        found = [self.table.require(name, flag) for name in names]
        for position, column in enumerate(found):
            if column in self.reserved and not (may_be_id and column == self.id_column):
                raise InputError(
                    f"{flag} names {column!r}, which is {self.reserved[column]}. A candidate "
                    "may not use it: name other columns."
                )
            if column in found[:position]:
                raise InputError(f"{flag} names the column {column!r} twice. Name it once.")
        return found


def read_labels(
    table: Table,
    *,
    pattern: str = "pattern",
    collection: str | None = None,
    id: str | None = None,
    source: str | None = None,
    no_label: Sequence[str] | None = None,
    unlabelled: Unlabelled | None = None,
    true_pairs: Table | None = None,
    pairs: Table | None = None,
) -> Labels:
    """The arguments are the flags of those names. `pairs` only helps to find the ids."""
    column = table.require(pattern, "--pattern") if true_pairs is None else None
    home = None if collection is None else _collection_column(table, collection)
    naming = pairs or true_pairs
    keys = find_keys(
        table, id, source, collection_column=home, pairs=naming, taken=[column], needed=bool(naming)
    )
    _check_distinct({"--pattern": column, "--collection": home, "--id": keys.id_column})
    if true_pairs is not None:
        truth = truth_from_pairs(true_pairs, keys)
    else:
        assert column is not None
        truth = truth_from_column(table, column, no_label, expect_blanks=unlabelled is not None)
    blank = truth.of_row < 0
    if blank.any() and unlabelled is None:
        what = "is empty or a --no-label value" if no_label else "is empty"
        raise InputError(
            f"{table.place(int(blank.argmax()), column)}: the pattern label {what} "
            f"({blank.sum():,} in all). Say what that means with --unlabelled singleton (a pattern "
            "of its own) or --unlabelled drop (leave the row out)."
        )
    rows = np.flatnonzero(~blank) if unlabelled == "drop" else np.arange(table.rows)
    if not len(rows):
        raise InputError(f"{table.name} has no labelled rows. Check the column given as --pattern.")
    label = np.where(blank[rows], table.rows + rows, truth.of_row[rows])
    collections = _collection_codes(table, home, rows)
    return Labels(
        keys=keys,
        rows=rows,
        pattern=pd.factorize(collections * 2 * table.rows + label)[0],
        collection=collections,
        pattern_column=column,
        unlabelled=int(blank.sum()),
        warnings=truth.warnings,
    )


def _collection_column(table: Table, name: str) -> str:
    if name == "collection" and table.find(name) is None:
        raise InputError(
            f"{table.name} has no column 'collection'. Name the column of collections with "
            "--collection, or use 'pbound individual' if the file is one collection."
        )
    return table.require(name, "--collection")


def _check_distinct(columns: dict[str, str | None]) -> None:
    flags: dict[str | None, str] = {}
    for flag, column in columns.items():
        if column is not None and column in flags:
            raise InputError(
                f"{flags[column]} and {flag} both name the column {column!r}. Give each its own."
            )
        flags[column] = flag


def _collection_codes(table: Table, column: str | None, rows: Ints) -> Ints:
    if column is None:
        return np.zeros(len(rows), dtype=np.intp)
    codes = label_codes(table, column)[rows]
    if codes.min() < 0:
        raise InputError(
            f"{table.place(int(rows[codes.argmin()]), column)}: the collection is empty. "
            "Fill it in, or remove the row."
        )
    return pd.factorize(codes)[0]


def pooled_collections(labels: Labels) -> int:
    """How many collections a file holds that is read as one.

    Labels belong to their collection, so a label in two of them is refused, not merged.
    """
    table, column = labels.table, labels.table.find("collection")
    if column is None or column in labels.reserved:
        return 1
    collection = pd.factorize(table.codes(column).of_row[labels.rows])[0]
    first_seen = collection[np.unique(labels.pattern, return_index=True)[1]]
    strays = labels.rows[collection != first_seen[labels.pattern]]
    if len(strays):
        label = labels.named(strays[0])
        raise InputError(
            f"{table.place(int(strays[0]), column)}: the pattern {label} also occurs in another "
            "collection. Use 'pbound block' for many collections, or rename the column if it is "
            "only a feature."
        )
    return int(collection.max()) + 1
