"""A stacked table in, the columns that the matcher compares out, spelled alike in all tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.patterns.matching.features.kinds import filled_sample
from pattern_bounds.patterns.matching.features.spellings import (
    SECONDS_A_DAY,
    Spelling,
    best_spelling,
)
from pattern_bounds.reading.table import Table

MOST_SPELLED_APART = 100


class ComparedColumns(Mapping[str, Texts]):
    """Keyed by the names that a model knows. Each is read only when it is asked for."""

    def __init__(self, table: Table, columns: Mapping[str, str], sources: Ints | None) -> None:
        self._table, self._columns = table, columns
        count = 0 if sources is None else int(sources.max()) + 1
        count = count if 1 < count <= MOST_SPELLED_APART else 0
        self._rows = [np.flatnonzero(sources == k) for k in range(count)]

    def __getitem__(self, name: str) -> Texts:
        cells, options = self._table.text(self._columns[name]), self._table.context.options
        filled = [(rows, some) for rows in self._rows if len(some := filled_sample(cells[rows]))]
        found = [(rows, one) for rows, some in filled if (one := best_spelling(some, options))]
        if len(found) < max(2, len(filled)) or len({one.kind for _, one in found}) > 1:
            return cells
        # Only a decimal comma, and dates that are not year first, come with a guess.
        for rows, spelling in found:
            if spelling.guess is not None:
                self._table.context.guess(*spelling.guess)
                cells[rows] = _respelled(cells[rows], spelling)
        return cells

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)


@dataclass(frozen=True)
class IdCells:
    """Only a few rows' ids are ever needed."""

    table: Table
    column: str

    def __getitem__(self, rows: Ints | Bools) -> Texts:
        return self.table.text(self.column, cast(Ints, rows))


def _respelled(cells: Texts, spelling: Spelling) -> Texts:
    """As ISO dates, or with a decimal point. What cannot be read stays as it is."""
    codes, distinct = pd.factorize(cells)
    values = spelling.read(distinct)
    read = np.isfinite(values)
    if spelling.kind == "date":
        times = np.rint(values[read] * SECONDS_A_DAY).astype("datetime64[s]")
        distinct[read] = np.datetime_as_string(times, "s" if (values[read] % 1).any() else "D")
    else:
        distinct[read] = [cell.replace(".", "").replace(",", ".") for cell in distinct[read]]
    return distinct[codes]
