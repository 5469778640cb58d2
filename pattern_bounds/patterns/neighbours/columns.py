"""Decides which of a table's columns are searched as text, and which as numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.patterns.learned.cells import learn_kind
from pattern_bounds.reading.numbers import is_missing
from pattern_bounds.reading.table import Table


def searched_columns(table: Table, names: Sequence[str]) -> tuple[list[Texts], list[Floats]]:
    """A date is both, since it may be near another or a typing error away from it."""
    texts, numbers = [], []
    for name in names:
        codes, distinct = pd.factorize(table.text(name))
        distinct = np.where(is_missing(distinct), "", distinct)
        cells = distinct[codes]
        kind, spelling = learn_kind(table, cells)
        if spelling is not None and kind != "code":
            numbers.append(spelling.read(distinct)[codes])
        if kind != "number":
            texts.append(cells)
    return texts, numbers
