"""A table in, a refusal out if `discover` cannot take it, before any long work."""

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.rows import ADDED
from pattern_bounds.reading.table import Table

MOST_ROWS = 2_000_000
MOST_CELLS_COMPARED = 30_000_000
SPLIT = "Split it by a column that patterns never cross, such as a region."


def check_table(table: Table) -> None:
    if table.rows > MOST_ROWS:
        raise InputError(
            f"{table.name} has {table.rows:,} rows, and discover takes {MOST_ROWS:,}. {SPLIT}"
        )
    for name in ADDED:
        if (column := table.find(name)) is not None:
            raise InputError(
                f"{table.name} already has the column {column!r}, which discover adds. Rename it "
                "or remove it."
            )


def check_cells(table: Table, columns: int) -> None:
    if table.rows * columns > MOST_CELLS_COMPARED:
        raise InputError(
            f"{table.name} has {table.rows * columns:,} cells to compare, and discover takes "
            f"{MOST_CELLS_COMPARED:,}. Train with fewer --features, or split the file."
        )


def collection_codes(table: Table, column: str | None) -> Ints:
    """Numbered by their labels, so that the order of the rows changes nothing."""
    if column is None:
        return np.zeros(table.rows, dtype=np.intp)
    codes = table.codes(column)
    if codes.empty is not None:
        raise InputError(
            f"{table.place(int(codes.first_rows[codes.empty]), column)}: the collection is empty. "
            "Fill it in, or remove the row."
        )
    return pd.factorize(table.text(column, codes.first_rows), sort=True)[0][codes.of_row]
