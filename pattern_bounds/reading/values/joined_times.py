"""Join several columns, such as a date and a time of day, into one column of times."""

import re
from collections.abc import Callable
from functools import partial, reduce

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Texts
from pattern_bounds.reading.values.date_fields import is_date
from pattern_bounds.reading.values.numbers import MISSING, is_missing

# A spreadsheet gives a date a time of midnight, and a time of day the date of its epoch.
_MIDNIGHT = re.compile(r"[T ]0?0:00(:00)?$")
_EPOCH = re.compile(r"^(1899-12-3[01]|1900-01-01|1970-01-01)[T ]")
_PACKED_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)")
_PACKED_CLOCK = re.compile(r"\d{3,4}")
_CLOCK_PARTS = re.compile(r"\d\d?(:\d\d?){0,2}|\d\d?\.\d\d\.\d\d")


def join_times(parts: list[Texts]) -> Texts:
    """Each row's parts as one cell, for the reader of dates to judge; "" if any part is missing."""
    first = next((cell for cell in parts[0] if cell not in MISSING), "")
    is_whole_date = is_date(first) or _PACKED_DATE.fullmatch(first)
    dates, clocks = (parts[:1], parts[1:]) if is_whole_date else (parts[:3], parts[3:])
    cells = _each(_date, reduce(lambda left, right: left + "-" + right, dates))
    if clocks:
        # Beside 1300, a 5 is five minutes past midnight.
        is_packed = len(clocks) == 1 and any(map(_PACKED_CLOCK.fullmatch, pd.unique(clocks[0])))
        clock = reduce(lambda left, right: left + ":" + right, clocks)
        cells = cells + " " + _each(partial(_clock, is_packed), clock)
    return np.where(np.logical_or.reduce([is_missing(part) for part in parts]), "", cells)


def _each(spell: Callable[[str], str], cells: Texts) -> Texts:
    codes, distinct = pd.factorize(cells)
    return np.array([spell(cell) for cell in distinct], dtype=object)[codes]


def _date(cell: str) -> str:
    packed = _PACKED_DATE.fullmatch(cell)
    return "-".join(packed.groups()) if packed else _MIDNIGHT.sub("", cell)


def _clock(is_packed: bool, cell: str) -> str:
    if is_packed and cell.isdigit():
        return f"{cell.zfill(4)[:-2]}:{cell.zfill(4)[-2:]}"
    if _CLOCK_PARTS.fullmatch(cell):
        return ":".join(part.zfill(2) for part in re.split("[.:]", cell))
    return _EPOCH.sub("", cell)
