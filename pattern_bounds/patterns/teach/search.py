"""Typed text in, the rows that hold it out; or, if none does, the rows most like it."""

from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from pattern_bounds.patterns.matching.search.nearest import NearestRecords


class RecordFinder:
    def __init__(self, records: KeyedTables) -> None:
        self._records = records

    def find(self, text: str) -> Ints:
        """An id, such as 17 or a:17, finds its own records only."""
        records, words = self._records, text.casefold().split()
        named = np.flatnonzero(self._ids == text)
        for row in np.flatnonzero(self._ids == text.partition(":")[2]).tolist():
            named = np.r_[named, row] if records.label(row) == text else named
        if len(named):
            return named
        holding = [row for row, line in enumerate(self._lines) if all(w in line for w in words)]
        return np.array(holding) if holding else self._nearest.find(text)

    @cached_property
    def _ids(self) -> np.ndarray:
        return self._records.ids(np.arange(self._records.table.rows))

    @cached_property
    def _lines(self) -> list[str]:
        columns = map(self._records.table.text, self._records.content)
        return [" ".join(cells).casefold() for cells in zip(*columns, strict=True)]

    @cached_property
    def _nearest(self) -> NearestRecords:
        records = self._records
        return NearestRecords({name: records.table.text(name) for name in records.content})
