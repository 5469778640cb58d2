"""A grid's column in; its labels out, trimmed and normalised, or their integer codes."""

import re
import unicodedata

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.reading.context import Context, shown
from pattern_bounds.reading.grid import Codes, Grid, first_rows, spread

_SHORTENED = re.compile(r"\d[.,]\d{1,5}E\+\d\d")
_SAMPLE_ROWS = 10


class LabelColumns:
    def __init__(self, cells: Grid, context: Context) -> None:
        self._cells, self._context = cells, context
        self._trimmed: dict[int, Texts] = {}
        self._codes: dict[int, Codes] = {}

    def add(self, cells: Texts) -> int:
        """Hold a column that is not in the file, under a negative index."""
        self._trimmed[index := -1 - len(self._trimmed)] = cells
        return index

    def trimmed(self, index: int) -> Texts:
        if index not in self._trimmed:
            raw = self._cells.text(index)
            self._trimmed[index] = raw if self._cells.is_tidy(index) else _trim(raw)
        return self._trimmed[index]

    def sample(self, index: int) -> Texts:
        return _trim(self._raw(index, spread(self._cells.rows, _SAMPLE_ROWS)))

    def text(self, index: int, rows: Ints | None = None) -> Texts:
        labels = self._raw(index, rows)
        if rows is None and self._is_tidy(index):
            return labels
        if self._context.options.spaces != "keep" and (tidied := _trim(labels)) is not labels:
            self._context.guess("Stray and no-break spaces in labels were tidied.", "spaces")
            labels = tidied
        if unicodedata.is_normalized("NFC", "\0".join(labels)):
            return labels.copy()
        # An accent may be stored with its letter or after it; the label is the same.
        return np.array([unicodedata.normalize("NFC", label) for label in labels], dtype=object)

    def codes(self, index: int, name: str) -> Codes:
        if index not in self._codes:
            found = self._cells.codes(index) if self._is_tidy(index) else None
            self._codes[index] = found or _numbered(self.text(index))
            if example := next(filter(_SHORTENED.fullmatch, self.sample(index)), None):
                self._context.guess(
                    f"The column {shown(name)} holds {shown(example)}, which is how a spreadsheet "
                    "shortens a long id, so different ids may have merged. Export them as text."
                )
        return self._codes[index]

    def _is_tidy(self, index: int) -> bool:
        return index >= 0 and self._cells.is_tidy(index)

    def _raw(self, index: int, rows: Ints | None) -> Texts:
        if index >= 0:
            return self._cells.text(index, rows)
        return self._trimmed[index] if rows is None else self._trimmed[index][rows]


def _trim(cells: Texts) -> Texts:
    """The same array if nothing changes."""
    trimmed = np.array([cell.strip().replace("\u00a0", " ") for cell in cells], dtype=object)
    return cells if np.array_equal(cells, trimmed) else trimmed


def _numbered(labels: Texts) -> Codes:
    codes, distinct = pd.factorize(labels)
    empty = np.flatnonzero(distinct == "")
    return Codes(codes, first_rows(codes), int(empty[0]) if empty.size else None)
