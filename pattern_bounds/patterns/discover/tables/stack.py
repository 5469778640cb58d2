"""Several tables and their paired columns in, one Table with all their rows out."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import reduce

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.grid import Codes, Grid, first_rows
from pattern_bounds.reading.table import Table

# Where a stacked column's cells come from, by the position of each table that has any: that
# table's own columns, which are joined with spaces, or else one text for all its rows.
Origins = dict[int, tuple[str, ...] | str]
Reader = Callable[[Table, str, Ints | None], Texts]


class StackedCells(Grid):
    """No cell is copied until it is asked for."""

    def __init__(self, parts: Sequence[Table], origins: Mapping[str, Origins]) -> None:
        self.parts, self.origins, self.names = parts, origins, list(origins)
        self.starts = np.cumsum([0, *(part.rows for part in parts)])
        self.rows = int(self.starts[-1])

    def text(self, index: int, rows: Ints | None = None) -> Texts:
        return self.read(Table.verbatim, self.names[index], rows)

    def where(self, row: int) -> str:
        part = int(self.part_of(np.array(row)))
        return self.parts[part].place(row - self.starts[part])

    def part_of(self, rows: Ints) -> Ints:
        return np.searchsorted(self.starts, rows, side="right") - 1

    def read(self, reader: Reader, column: str, rows: Ints | None) -> Texts:
        cells = np.full(self.rows if rows is None else len(rows), "", dtype=object)
        for part, origin in self.origins[column].items():
            start, stop = self.starts[part : part + 2]
            at = slice(start, stop) if rows is None else (rows >= start) & (rows < stop)
            own = None if rows is None else rows[at] - start
            if isinstance(origin, str):
                cells[at] = origin
            elif own is None or len(own):
                cells[at] = reduce(_spaced, (reader(self.parts[part], n, own) for n in origin))
        return cells


def _spaced(first: Texts, second: Texts) -> Texts:
    return np.where((first == "") | (second == ""), first + second, first + " " + second)


class StackedTable(Table):
    """Each table tidies its own cells, and names its own lines in messages."""

    def __init__(self, parts: Sequence[Table], origins: Mapping[str, Origins]) -> None:
        self.cells = StackedCells(parts, origins)
        self._numbered: dict[str, Codes] = {}
        digest = hashlib.sha256(" ".join(part.sha256 for part in parts).encode()).hexdigest()
        name = f"the stack of {', '.join(part.name for part in parts)}"
        super().__init__(self.cells, digest, Context(name, options=parts[0].context.options))

    def place(self, row: int, column: str | None = None) -> str:
        part = int(self.cells.part_of(np.array(row)))
        origin = self.cells.origins.get(column or "", {}).get(part)
        own = origin[0] if isinstance(origin, tuple) else column
        return self.cells.parts[part].place(row - self.cells.starts[part], own)

    def text(self, column: str, rows: Ints | None = None) -> Texts:
        return self.cells.read(Table.text, column, rows)

    def codes(self, column: str) -> Codes:
        if column not in self._numbered:
            codes, distinct = pd.factorize(self.text(column))
            empty = next(iter(np.flatnonzero(distinct == "").tolist()), None)
            self._numbered[column] = Codes(codes, first_rows(codes), empty)
        return self._numbered[column]

    def original(self, column: str) -> pd.Series | None:
        """Typed only if every table that has the column gives it one type."""
        pieces = []
        for part, origin in self.cells.origins[column].items():
            if isinstance(origin, str) or len(origin) > 1:
                return None
            if (piece := self.cells.parts[part].original(origin[0])) is None:
                return None
            pieces.append(piece.set_axis(pd.RangeIndex(*self.cells.starts[part : part + 2])))
        if len({piece.dtype for piece in pieces}) > 1:
            kinds = {piece.dtype.kind for piece in pieces}
            # Beside floats, long ids would lose digits.
            if kinds - set("iuf") or any((piece.abs() >= 2**53).any() for piece in pieces):
                return None
        whole = pd.concat(pieces)
        if len(whole) < self.rows and whole.dtype.kind in "iub":
            whole = whole.convert_dtypes()  # so that whole numbers stay whole beside the gaps
        return whole.reindex(pd.RangeIndex(self.rows))
