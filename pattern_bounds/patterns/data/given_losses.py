"""A table with a row for each collection in, a loss for each candidate and row out."""

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table


def read_losses(table: Table, collection: str) -> tuple[list[str], Floats]:
    """The candidates' names, and their losses with the rows sorted by content."""
    label = table.find(collection)
    if collection != "collection":
        label = table.require(collection, "--collection")
    names = [column for column in table.columns if column != label]
    if not names:
        raise InputError(
            f"{table.name} holds no losses. --losses needs one row per collection and one column "
            "per candidate."
        )
    if label is not None:
        _check_one_row_each(table, label)
    losses = np.column_stack([_losses(table, name) for name in names])
    return names, losses[np.lexsort(losses.T)]


def _check_one_row_each(table: Table, label: str) -> None:
    repeats = np.flatnonzero(pd.Index(table.text(label)).duplicated())
    if len(repeats):
        row = int(repeats[0])
        raise InputError(
            f"{table.place(row, label)}: the collection {table.text(label)[row]!r} has a second "
            "row. With --losses each row is one independent collection: merge or remove repeats."
        )


def _losses(table: Table, column: str) -> Floats:
    values = table.numbers(column)
    outside = np.flatnonzero((values < 0) | (values > 1))
    if len(outside):
        row = int(outside[0])
        raise InputError(
            f"{table.place(row, column)}: the loss {values[row]:.15g} is outside [0, 1]. Rescale "
            "the column, or name it with --collection if it labels the rows."
        )
    return values
