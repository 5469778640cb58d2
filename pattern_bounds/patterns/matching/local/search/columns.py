"""Decides which of a table's columns are searched as text, and which as numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.patterns.matching.features.kinds import CELLS_TO_JUDGE, column_kind
from pattern_bounds.reading.table import Table
from pattern_bounds.reading.values.numbers import is_missing

# Or a search for 1985 would find the 1,985th day after the epoch.
OFF_WHOLE_DAYS = 2**-20


def searched_columns(table: Table, names: Sequence[str]) -> tuple[list[Texts], list[Floats]]:
    """A date is both, since it may be near another or a typing error away from it."""
    texts, numbers = [], []
    for name in names:
        codes, distinct = pd.factorize(table.text(name))
        distinct = np.where(is_missing(distinct), "", distinct)
        cells = distinct[codes]
        filled = np.flatnonzero((distinct != "")[codes])
        sample = cells[filled[:: 1 + len(filled) // CELLS_TO_JUDGE]]
        kind, spelling = column_kind(sample, table.context.options)
        if spelling is not None and kind != "code":
            shift = OFF_WHOLE_DAYS if kind == "date" else 0
            numbers.append((spelling.read(distinct) + shift)[codes])
        if kind != "number":
            texts.append(cells)
    return texts, numbers
