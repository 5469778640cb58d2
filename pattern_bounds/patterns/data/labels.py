"""Which rows are observations, and the pattern, collection and id of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.options import BlockOptions, PatternOptions
from pattern_bounds.reading.table import Table


@dataclass(frozen=True)
class Labels:
    """`pattern` and `collection` are codes for the table's `rows`, in the file's order."""

    table: Table
    rows: Ints
    pattern: Ints
    collection: Ints
    pattern_column: str
    collection_column: str | None
    id_column: str | None
    unlabelled: int

    @property
    def reserved(self) -> dict[str, str]:
        """The columns that describe no observation, and why."""
        roles = {
            self.id_column: "the id",
            self.collection_column: "the collection label",
            self.pattern_column: "the pattern label",
        }
        return {column: role for column, role in roles.items() if column is not None}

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

    def repeated_ids(self) -> Bools:
        """The observations whose id an earlier one of their collection already has."""
        if self.id_column is None:
            return np.zeros(len(self.rows), dtype=bool)
        ids, blank = text_codes(self.table.text(self.id_column)[self.rows])
        return pd.Index(self.collection * len(ids) + ids).duplicated() & ~blank


def text_codes(texts: Texts) -> tuple[Ints, Bools]:
    """A code for each distinct text, in order of appearance, and which cells are blank."""
    codes, distinct = pd.factorize(texts)
    return codes, np.array([not text.strip() for text in distinct], dtype=bool)[codes]


def read_labels(table: Table, options: PatternOptions) -> Labels:
    pattern_column = table.require(options.pattern, "--pattern")
    collection_column = None
    if isinstance(options, BlockOptions):
        collection_column = _collection_column(table, options.collection)
    id_column = table.find("id") if options.id is None else table.require(options.id, "--id")
    if options.id is None and id_column in (pattern_column, collection_column):
        id_column = None
    _check_distinct(
        {"--pattern": pattern_column, "--collection": collection_column, "--id": id_column}
    )

    label, blank = text_codes(table.text(pattern_column))
    if blank.any() and options.unlabelled is None:
        raise InputError(
            f"{table.place(int(blank.argmax()), pattern_column)}: the pattern label is empty "
            f"({blank.sum():,} in all). Say what that means with --unlabelled singleton (a pattern "
            "of its own) or --unlabelled drop (leave the row out)."
        )
    rows = np.flatnonzero(~blank) if options.unlabelled == "drop" else np.arange(table.rows)
    if not len(rows):
        raise InputError(f"{table.name} has no labelled rows. Check the column given as --pattern.")
    label = np.where(blank, table.rows + np.arange(table.rows), label)[rows]
    collection = _collection_codes(table, collection_column, rows)
    pattern = pd.factorize(collection * 2 * table.rows + label)[0]
    columns = (pattern_column, collection_column, id_column)
    return Labels(table, rows, pattern, collection, *columns, int(blank.sum()))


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
    codes, blank = text_codes(table.text(column)[rows])
    if blank.any():
        raise InputError(
            f"{table.place(int(rows[blank.argmax()]), column)}: the collection is empty. "
            "Fill it in, or remove the row."
        )
    return codes


def pooled_collections(labels: Labels) -> int:
    """How many collections a file holds that is read as one.

    Labels belong to their collection, so a label in two of them is refused, not merged.
    """
    table, column = labels.table, labels.table.find("collection")
    if column is None or column in labels.reserved:
        return 1
    collection = text_codes(table.text(column)[labels.rows])[0]
    first_seen = collection[np.unique(labels.pattern, return_index=True)[1]]
    strays = labels.rows[collection != first_seen[labels.pattern]]
    if len(strays):
        label = table.text(labels.pattern_column)[strays[0]]
        raise InputError(
            f"{table.place(int(strays[0]), column)}: the pattern {label!r} also occurs in another "
            "collection. Use 'pbound block' for many collections, or rename the column if it is "
            "only a feature."
        )
    return int(collection.max()) + 1
