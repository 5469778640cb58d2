"""Remove rows of totals from a grid. They are found by arithmetic, so in any language.

Data can match by chance, so a match counts only where few other values would have matched. It
may be a little less rare if the row also lacks a label, or has one unlike the others.
"""

import math
import re
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import Context, counted, shown
from pattern_bounds.reading.grid import Grid, spread
from pattern_bounds.reading.values.numbers import MISSING, is_number, number_in, readings
from pattern_bounds.reading.values.recognise import is_total_label, is_value

_MOST_ROWS, _MOST_COLUMNS, _SAMPLE_ROWS = 4, 20, 12
_DIGIT = re.compile(r"\d")
_FEW_CELLS = 1_000_000
# How easily data may match a sum and a mean: in a row like the others, one with an empty label,
# one with an odd label, and one that says Total.
_LARGEST_CHANCES = ((1e-4, 1e-4), (0.05, 1e-4), (0.25, 0.05), (1, 1))


def drop_totals(grid: Grid, context: Context) -> None:
    if context.options.extra_rows == "keep" or grid.rows < 2:
        return None
    rows = grid.rows
    tail = range(max(rows - _MOST_ROWS, (rows + 1) // 2), rows)
    sample = spread(tail[0] - 1, _SAMPLE_ROWS) + 1 if tail[0] > 2 else np.arange(tail[0])
    columns = []
    for index in range(min(len(grid.names), _MOST_COLUMNS)):
        cells = [cell.strip() for cell in grid.text(index, np.r_[0, tail, sample])]
        ends = dict(zip([0, *tail], cells, strict=False))
        is_row_number = not grid.names[index] and all(map(str.isdigit, cells))
        if not is_row_number:
            columns.append(_Column(grid, index, context, ends, cells[len(ends) :]))

    summarises = partial(_is_summary, columns, context)
    for first in tail:
        # A minimum or a count may follow the total, under a label of its own.
        body, below = slice(first), range(first + 1, rows)
        if summarises(first, body) and all(
            any(column.is_stray_word(row) for column in columns) or summarises(row, body)
            for row in below
        ):
            return _drop(grid, body, first, context)
    if rows > 3 and summarises(0, slice(1, rows)):
        return _drop(grid, slice(1, rows), 0, context)
    if grid.delimiter and (label := _total_label(columns, rows - 1)):
        problem = f"{shown(label)} could be a label or a row of totals"
        raise _unclear(grid, rows - 1, problem, context)
    return None


@dataclass
class _Column:
    grid: Grid
    index: int
    context: Context
    ends: dict[int, str]  # the cells of the rows in question
    sample: list[str]

    @cached_property
    def is_numeric(self) -> bool:
        filled = [cell for cell in self.sample if cell not in MISSING]
        return bool(filled) and all(map(is_number, filled))

    @cached_property
    def _letters(self) -> str | None:
        """What all labels share apart from their digits, as W1 and W2 do; "" for values."""
        if self.is_numeric or all(map(is_value, self.sample)):
            return ""
        letters = set(map(_letters_of, self.sample))
        are_numbered = len(set(self.sample)) > 1 and all(map(_DIGIT.search, self.sample))
        return letters.pop() if are_numbered and len(letters) == 1 else None

    def is_stray_word(self, row: int) -> bool:
        """Whether the cell is a word that breaks with its column."""
        cell, letters = self.ends[row], self._letters
        if cell in MISSING or letters is None:
            return False
        return not is_value(cell) and _letters_of(cell) not in ("", letters)

    def is_stray_blank(self, row: int) -> bool:
        return self.ends[row] in MISSING and MISSING.isdisjoint(self.sample)

    def is_key(self) -> bool:
        return not self.is_numeric and self._letters is not None

    def is_far_larger(self, row: int) -> bool:
        """A rising column, such as the ids, ends on its largest value, but only just."""
        size = abs(number_in(self.ends[row]))
        return not any(2 * abs(number_in(cell)) >= size for cell in self.sample)

    @cached_property
    def values(self) -> Floats:
        if (typed := self.grid.typed(self.index)) is not None:
            return typed[0]
        cells = np.array([cell.strip() for cell in self.grid.text(self.index)], dtype=object)
        found = readings(cells, self.context.options.decimal, self.grid.delimiter is None)
        return max(
            found, key=lambda reading: (reading.values == reading.values.round()).sum()
        ).values


def _is_summary(columns: list[_Column], context: Context, row: int, body: slice) -> bool:
    numeric = [column for column in columns if column.is_numeric and is_number(column.ends[row])]
    is_named = _total_label(columns, row) is not None
    has_word = is_named or any(column.is_stray_word(row) for column in columns)
    is_marked = has_word or any(column.is_stray_blank(row) for column in columns)
    if not is_marked and not _is_worth_adding_up(columns, numeric, row):
        return False
    for_sums, for_means = _LARGEST_CHANCES[is_marked + has_word + is_named]
    found = [_chances(column.values[row], column.values[body]) for column in numeric]
    telling = sum(of_sum <= for_sums or of_mean <= for_means for of_sum, of_mean, _ in found)
    unmatched = sum(min(of_sum, of_mean) > 1 for of_sum, of_mean, _ in found)
    # Under a label, some cells may be ratios or maxima.
    if telling and unmatched <= (2 * telling if has_word else telling if is_marked else 0):
        return True
    if has_word and 2 * sum(of_half <= for_sums for *_, of_half in found) > len(found):
        problem = "this row is half the sum of the others, so they seem to include subtotals"
        raise _unclear(columns[0].grid, row, problem, context, "Remove them, or give {keep}.")
    return False


def _is_worth_adding_up(columns: list[_Column], numeric: list[_Column], row: int) -> bool:
    """Without a mark on the row, spare a large file the pass over its numbers where we can."""
    if not numeric or any(column.is_key() for column in columns):
        return False
    if numeric[0].grid.rows * len(numeric[0].grid.names) <= _FEW_CELLS:
        return True
    is_bare = len(numeric) == len(columns) and not all(c.ends[row].isdigit() for c in numeric)
    return is_bare or 2 * sum(column.is_far_larger(row) for column in numeric) > len(numeric)


def _chances(value: float, body: Floats) -> tuple[float, float, float]:
    """For the sum, the mean and half the sum: how easily data would match it; inf for no match."""
    with np.errstate(all="ignore"):
        if not math.isfinite(total := body.sum()):
            total = (body := body[np.isfinite(body)]).sum()
        if len(body) < 2 or not math.isfinite(total + value):
            return math.inf, math.inf, math.inf
        # The cells may have been rounded after they were added up, unless they are counts.
        step = _last_place(body[spread(len(body), _SAMPLE_ROWS)])
        rounding = step * math.sqrt(len(body)) if step < 1 else 0.0
        own = _last_place(np.array([value])) / 2 + 1e-7 * abs(value)

        def chance(target: float, rounding: float) -> float:
            slack = own if abs(value - target) <= own else own + rounding
            if abs(value - target) > slack:
                return math.inf
            if len(body) >= 5 and abs(value) > 3 * np.abs(body).max():
                return 0.0
            reach = max(body.max(), value) - min(body.min(), value)
            return min(1.0, max(np.mean(np.abs(body - target) <= slack), 2 * slack / reach))

        sums = chance(total, rounding), chance(total / 2, rounding)
        return sums[0], chance(total / len(body), rounding / len(body)), sums[1]


def _last_place(values: Floats) -> float:
    """0.01 for numbers that are written with two decimals."""
    scaled = values * 10.0 ** np.arange(13)[:, None]
    is_whole = (np.abs(scaled - scaled.round()) <= 1e-13 * np.abs(scaled)).all(axis=1)
    return 10.0 ** -int(is_whole.argmax() if is_whole.any() else 13)


def _letters_of(cell: str) -> str:
    return re.sub(r"[\W\d_]", "", cell)


def _total_label(columns: list[_Column], row: int) -> str | None:
    """A word such as Total that leads a row of values and labels no other row."""
    filled = [column for column in columns if column.ends[row]]
    if not filled or not is_total_label([column.ends[row] for column in filled]):
        return None
    label = filled[0].ends[row]
    uses = sum(cell.strip() == label for cell in filled[0].grid.text(filled[0].index))
    return label if uses == 1 else None


def _drop(grid: Grid, body: slice, first: int, context: Context) -> None:
    where, before = grid.where(first), grid.rows
    grid.keep(body)
    skipped = counted(before - grid.rows, "row")
    context.guess(f"Skipped {skipped} of sums or means of the others, at {where}.", "extra_rows")


def _unclear(
    grid: Grid, row: int, problem: str, context: Context, fix: str = "Give {keep} or {skip}."
) -> Exception:
    flags = {choice: context.flag("extra_rows", choice) for choice in ("keep", "skip")}
    return InputError(f"{context.name}, {grid.where(row)}: {problem}. {fix.format(**flags)}")
