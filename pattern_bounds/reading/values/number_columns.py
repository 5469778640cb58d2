"""A grid's column in, numbers out. The other columns settle an ambiguous decimal mark."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Texts
from pattern_bounds.reading.context import CellError, Context, shown
from pattern_bounds.reading.grid import Grid
from pattern_bounds.reading.values.numbers import Numbers, readings


class NumberColumns:
    def __init__(
        self, cells: Grid, indices: Iterable[int], text: Callable[[int], Texts], context: Context
    ) -> None:
        self._cells, self._indices, self._text, self._context = cells, list(indices), text, context
        self._readings: dict[int, list[Numbers]] = {}

    def readings(self, index: int) -> list[Numbers]:
        """One reading of the column, or one for each mark if its own cells leave that open."""
        if index not in self._readings:
            if (typed := self._cells.typed(index)) is not None:
                # Not kept: for a DataFrame's whole numbers it would be a second copy.
                return [Numbers(typed[0], np.zeros(self._cells.rows, bool), typed[1])]
            given, is_typed = self._context.options.decimal, self._cells.delimiter is None
            self._readings[index] = readings(self._text(index), given, is_typed)
        return self._readings[index]

    def settled(self, index: int) -> Numbers:
        found = self.readings(index)
        numbers = found[0] if len(found) == 1 else self._choose(index, *found)
        if not numbers.unread.any():
            if numbers.mark == ",":
                self._context.guess("The comma was read as the decimal mark.", "decimal")
            if numbers.grouped:
                self._context.guess("Separators within numbers were read as thousands.", "decimal")
            if "%" in numbers.unit:
                self._context.guess("Percentages were read as hundredths: 5% is 0.05.")
        return numbers

    @cached_property
    def _proven_marks(self) -> set[str | None]:
        found = (self.readings(index) for index in self._indices)
        return {one[0].mark for one in found if len(one) == 1 and not one[0].unread.any()} - {None}

    def _choose(self, index: int, point: Numbers, comma: Numbers) -> Numbers:
        """Between two readings of a column in which every mark is followed by three digits."""
        cells, delimiter, proven = self._text(index), self._cells.delimiter, self._proven_marks
        differs = np.abs(point.values - comma.values) > 0
        only_points = "," not in "".join(cells)
        if proven == {"."}:
            return point
        if proven == {","} and not (only_points and delimiter == ","):
            return comma
        if only_points and not proven:
            if delimiter == ",":
                return point
            # 987 beside 1.234 suggests thousands; a fixed three decimals does not.
            if delimiter != ";" and (differs | np.isnan(point.values)).all():
                self._context.guess("The point was read as the decimal mark.", "decimal")
                return point
        row = int(differs.argmax())
        raise CellError(
            row,
            f"{shown(cells[row])} could be {point.values[row]:.12g} or {comma.values[row]:.12g}. "
            f"Give {self._context.flag('decimal', '.')} for the first, or "
            f"{self._context.flag('decimal', ',')} for the second.",
        )
