"""Text to numbers, with a decimal point or a decimal comma."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Texts
from pattern_bounds.reading.context import shown

# These are missing only where a number or a time is wanted; as labels they are text.
MISSING = frozenset(
    {"", "NA", "N/A", "na", "n/a", "NaN", "nan", "NAN", "NaT", "null", "NULL", "#N/A", "<NA>"}
    | {"\\N"}  # as PostgreSQL and MySQL export it
)
CURRENCY_SIGNS = "$€£¥₹"
OTHER_MARK = {".": ",", ",": "."}
_SPACERS = " '\u2019\u00a0\u2009\u202f"
_INFINITY = re.compile(r"[+-]?inf(inity)?", re.IGNORECASE | re.ASCII)
# A spreadsheet's formats: -$5, $-5, 5 €, 5%, and the accountant's (5) and 5-.
_FORMATTED = re.compile(
    rf"(?P<open>\()?(?P<minus>-)?(?P<before>[{CURRENCY_SIGNS}])?\s?(?P<late>-)?"
    rf"(?P<digits>[\d.,．\s']++)(?P<trailing>-)?(?P<after>[%{CURRENCY_SIGNS}])?(?(open)\))"
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．", "0123456789.")
_PLAIN_CHARACTERS = str.maketrans("", "", "0123456789.eE+-")


def _grammar(mark: str) -> re.Pattern[str]:
    point, other = re.escape(mark), OTHER_MARK[mark]
    plain = rf"(?:\d++(?:{point}\d*+)?|{point}\d++)(?:[eE][+-]?\d++)?"
    thousands = rf"[1-9]\d{{0,2}}(?P<spacer>[{other}{_SPACERS}])\d{{3}}(?:(?P=spacer)\d{{3}})*"
    lakhs = rf"[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}" if mark == "." else "(?!)"
    grouped = rf"(?P<grouped>{thousands}|{lakhs})(?:{point}\d*+)?"
    return re.compile(rf"[+\-\u2212]?(?:{plain}|{grouped})", re.ASCII)


GRAMMAR = {mark: _grammar(mark) for mark in OTHER_MARK}
_TO_PLAIN = {
    mark: str.maketrans(mark + "\u2212", ".-", other + _SPACERS)
    for mark, other in OTHER_MARK.items()
}


@dataclass(frozen=True)
class Numbers:
    """A column read with one decimal mark. `values` is NaN where a cell is missing or unread."""

    values: Floats
    unread: Bools
    mark: str | None  # None if the cells read alike with either
    grouped: bool = False
    unit: str = ""  # % or a currency sign


def is_missing(cells: Texts) -> Bools:
    return pd.Series(cells, dtype=object).isin(MISSING).to_numpy()


def number_in(cell: str) -> float:
    """The cell with a decimal point, or failing that a decimal comma; NaN if it is no number."""
    if cell.isascii() and cell.removeprefix("-").replace(".", "", 1).isdigit():
        return float(cell)  # the usual case, and the rules of layout ask about thousands of cells
    value = _read_cell(cell, ".", False).value
    return _read_cell(cell, ",", False).value if math.isnan(value) else value


def is_number(cell: str) -> bool:
    return math.isfinite(number_in(cell))


def sole_mark(cell: str) -> str | None:
    """The decimal mark, if the cell is a number with one of the two only."""
    marks = [mark for mark, grammar in GRAMMAR.items() if grammar.fullmatch(cell)]
    return marks[0] if len(marks) == 1 else None


def readings(cells: Texts, mark: str | None, point_is_decimal: bool) -> list[Numbers]:
    """The best reading of a column, or two if the marks fit equally and give different numbers.

    `point_is_decimal` is for formats with typed numbers, where 1.234 never means 1234.
    """
    if mark is not None:
        return [_read(cells, mark, point_is_decimal)]
    point = _read(cells, ".", point_is_decimal)
    joined = "".join(cells)
    if not any(mark in joined for mark in ",.．"):
        return [replace(point, mark=None)]
    if not point.unread.any() and any(sole_mark(cell) == "." for cell in cells):
        return [point]
    comma = _read(cells, ",", point_is_decimal)
    if point.unread.any() or comma.unread.any():
        return [min(point, comma, key=lambda reading: int(reading.unread.sum()))]
    return [point, comma]


def each_alone(cells: Texts, mark: str) -> Floats:
    """Every cell read without regard to the others; NaN where it is no number."""
    return _read(cells, mark, point_is_decimal=False, one_unit=False).values


def _read(cells: Texts, mark: str, point_is_decimal: bool, one_unit: bool = True) -> Numbers:
    present = ~is_missing(cells)
    values = np.full(len(cells), np.nan)
    if mark == "." and not "".join(cells[present]).translate(_PLAIN_CHARACTERS):
        # On these characters Python's grammar is ours.
        with suppress(ValueError):
            values[present] = cells[present].astype(float)
            return Numbers(values, np.zeros(len(cells), bool), mark)
    codes, distinct = pd.factorize(cells[present])
    found = [_read_cell(cell, mark, point_is_decimal) for cell in distinct]
    values[present] = np.array([cell.value for cell in found])[codes]
    read = [cell for cell in found if cell is not _UNREAD]
    units = {cell.unit for cell in read}
    if one_unit and len(units) > 1:  # 5 beside 5% or $5 may be in another unit
        has_unit = np.array([bool(cell.unit) for cell in found])[codes]
        values[np.flatnonzero(present)[has_unit]] = np.nan
    unit = min(units, default="")
    grouped = any(cell.grouped for cell in read)
    return Numbers(values, present & np.isnan(values), mark, grouped, unit)


class _Cell(NamedTuple):
    value: float
    grouped: bool = False
    unit: str = ""


_UNREAD = _Cell(np.nan)


def _read_cell(cell: str, mark: str, point_is_decimal: bool) -> _Cell:
    sign, unit = 1, ""
    if not (match := GRAMMAR[mark].fullmatch(cell)):
        if _INFINITY.fullmatch(cell):
            return _Cell(-np.inf if cell[0] == "-" else np.inf)
        if not (formatted := _FORMATTED.fullmatch(cell)):
            return _UNREAD
        minus = [part for part in formatted.group("open", "minus", "late", "trailing") if part]
        sign, unit = (-1) ** len(minus), (formatted["before"] or "") + (formatted["after"] or "")
        cell = formatted["digits"].strip().translate(_FULL_WIDTH)
        if len(minus) > 1 or not (match := GRAMMAR[mark].fullmatch(cell)):
            return _UNREAD
    if point_is_decimal and mark == "," and cell.count(".") == 1 and "," not in cell:
        return _UNREAD
    plain = cell.translate(_TO_PLAIN[mark]) + ("e-2" if "%" in unit else "")
    return _Cell(sign * float(plain), match["grouped"] is not None, unit)


def truth_values(cells: Texts) -> Floats | None:
    """1 and 0 for a column of true and false, as a comparison in pandas or R writes it."""
    codes, distinct = pd.factorize(cells)
    known = {"true": 1.0, "false": 0.0}
    if not all(cell.lower() in known or cell in MISSING for cell in distinct):
        return None
    return np.array([known.get(cell.lower(), np.nan) for cell in distinct])[codes]


def why_not_a_number(cell: str, decimal_flag: str) -> str:
    if is_number(cell) and set(cell) & {"%", *CURRENCY_SIGNS}:
        return f"{shown(cell)} is not written like the rest of its column. Use one unit and mark."
    if is_number(cell):
        return (
            f"{shown(cell)} does not fit the decimal mark of its column. "
            f"Use one mark throughout, and name it with {decimal_flag}."
        )
    return f"{shown(cell)} is not a number. Correct the cell."
