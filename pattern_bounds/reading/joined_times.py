"""One time from several columns: a date or its parts, then a time of day or its parts."""

import re

import numpy as np

from pattern_bounds.arrays import Texts
from pattern_bounds.reading.date_fields import is_date
from pattern_bounds.reading.numbers import MISSING

# A spreadsheet gives a date a time of midnight, and a time of day the date of its epoch.
_MIDNIGHT = re.compile(r"[T ]0?0:00(:00)?$")
_EPOCH = re.compile(r"^(1899-12-3[01]|1900-01-01|1970-01-01)[T ]")
_DOTTED_CLOCK = re.compile(r"^(\d\d?)\.(\d\d)\.(\d\d)$")


def join_times(parts: list[Texts]) -> Texts:
    """Each row's parts as one cell, for the reader of dates to judge; "" if any part is missing."""
    first = next((cell for cell in parts[0] if cell not in MISSING), "")
    date_parts = 1 if is_date(first) else 3
    rows = zip(*parts, strict=True)
    cells = [_joined(row, date_parts) if MISSING.isdisjoint(row) else "" for row in rows]
    return np.array(cells, dtype=object)


def _joined(row: tuple[str, ...], date_parts: int) -> str:
    date, clock = _MIDNIGHT.sub("", "-".join(row[:date_parts])), row[date_parts:]
    if all(map(str.isdigit, clock)):
        return f"{date} {':'.join(part.zfill(2) for part in clock)}".rstrip()
    return f"{date} " + _DOTTED_CLOCK.sub(r"\1:\2:\3", _EPOCH.sub("", " ".join(clock)))
