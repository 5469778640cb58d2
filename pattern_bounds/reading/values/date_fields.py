"""Split dates, in any supported spelling, into numeric fields such as year and month.

Cells that differ only in their digits share a shape. Each shape is matched once, and its cells'
digits are then read by position, so a million dates cost a handful of regular expressions.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3])
} | {"sept": 9}
# Hours from UTC. An abbreviation with several common meanings, such as IST, is not listed.
_ZONES = {
    **dict.fromkeys(("z", "utc", "gmt", "wet"), 0),
    **{"bst": 1, "west": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9},
    **{"aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
    **{"edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8},
}

_YEAR, _ANY_YEAR = "(?P<year>0000)", "(?P<year>0000|00)"
_MONTH, _DAY = "(?P<month>00?)", "(?P<day>00?)(?:st|nd|rd|th)?"
_NAME = rf"(?P<name>{'|'.join(_MONTHS)})\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?"
_CLOCK = (
    r"(?P<hour>00?)(?::(?P<minute>00)(?::(?P<second>00)(?:[.,](?P<fraction>0{1,9})0*)?)?)?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?"
)
_PACKED_CLOCK = r"(?P<hour>00)(?P<minute>00)(?:(?P<second>00)(?:\.(?P<fraction>0{1,9}))?)?"
_ZONE = (
    rf"(?: ?(?P<zone>{'|'.join(_ZONES)}))?"
    r"(?: ?(?P<sign>[+-])(?P<zone_hour>00?):?(?P<zone_minute>00)?(?: ?[\[(].*[\])]| [a-z]{3,5})?)?"
)
_TIME = rf"(?:(?:t|_|,? +| at ){_CLOCK}{_ZONE})?"
_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        rf"{_WEEKDAY}{_YEAR}[-/.] ?{_MONTH}[-/.] ?{_DAY}\.?{_TIME}",
        rf"{_WEEKDAY}(?P<first>00?)[-/.] ?(?P<middle>00?)[-/.] ?{_ANY_YEAR}{_TIME}",
        rf"{_WEEKDAY}{_DAY}\.?[-/ ]?{_NAME},?[-/ ]?{_ANY_YEAR}{_TIME}",
        rf"{_WEEKDAY}{_NAME}[-/ ]+{_DAY}(?:, ?|[-/ ]){_ANY_YEAR}{_TIME}",
        rf"{_WEEKDAY}{_NAME} +{_DAY} {_CLOCK}{_ZONE} {_YEAR}",
        rf"{_YEAR}[-/ ]{_NAME}(?:[-/ ]{_DAY}{_TIME})?",
        rf"{_YEAR}(?P<month>00)(?P<day>00)[t_ ]{_PACKED_CLOCK}{_ZONE}",
        rf"{_YEAR}(?P<month>00)(?P<day>00)[t_ ]{_CLOCK}{_ZONE}",
        rf"{_YEAR}年{_MONTH}月{_DAY}日{_TIME}",
        rf"{_YEAR}-{_MONTH}-{_DAY}/0000-00-00",  # a week, as pandas writes a Period
        rf"{_YEAR}[-/m]{_MONTH}",
        rf"{_MONTH}[-/.]{_YEAR}",
        rf"{_NAME},?[-/ ]{_YEAR}",
        rf"{_YEAR}[- ]?q(?P<quarter>0)",
        rf"q(?P<quarter>0)[- ]{_YEAR}",
    )
]
_SHAPE = str.maketrans("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "000000000abcdefghijklmnopqrstuvwxyz")
_LONGEST = 80
_ROWS_AT_ONCE = 2**14

# year, month, day, clock (seconds), offset (seconds), short_year (1 for two digits), and `first`
# and `middle` where day and month are not told apart. NaN where a cell has no such field.
Fields = defaultdict[str, Floats]


def is_date(cell: str) -> bool:
    return _match(cell.translate(_SHAPE)) is not None


def split_dates(cells: Texts) -> Fields:
    """The fields of each cell. A cell that is not spelled like a date has no year."""
    fields: Fields = defaultdict(lambda: np.full(len(cells), np.nan))
    shapes = "\0".join(cells).translate(_SHAPE).split("\0")
    if len(shapes) != len(cells):  # a cell holds a NUL
        shapes = [cell.translate(_SHAPE) for cell in cells]
    codes, distinct = pd.factorize(np.array(shapes, dtype=object))
    matches = [_match(shape) for shape in distinct]
    order = np.argsort(codes, kind="stable")
    bounds = np.searchsorted(codes[order], np.arange(len(distinct) + 1))
    for code, match in enumerate(matches):
        if match:
            rows = order[bounds[code] : bounds[code + 1]]
            text = "".join(cells[rows]).encode("ascii", "replace")
            characters = np.frombuffer(text, np.uint8).reshape(len(rows), -1)
            for name, values in _read_fields(match, characters).items():
                fields[name][rows] = values
    return fields


def split_alike(characters: Ints) -> Iterator[Fields]:
    """The same, block by block, for rows of bytes. It stops at one unlike the first in shape."""
    first = characters[0]
    match = _match(first.tobytes().decode("ascii", "replace").translate(_SHAPE))
    is_digit = (first >= ord("0")) & (first <= ord("9"))
    lowest = np.where(is_digit, ord("0"), first).astype(np.uint8)[:, None]
    for start in range(0, len(characters), _ROWS_AT_ONCE):
        by_place = np.ascontiguousarray(characters[start : start + _ROWS_AT_ONCE].T)
        if match is None or ((by_place - lowest).max(axis=1) > 9 * is_digit).any():
            return
        yield defaultdict(lambda: np.nan, _read_fields(match, by_place.T))  # type: ignore[arg-type,return-value]


def _match(shape: str) -> re.Match[str] | None:
    if len(shape) > _LONGEST or "00" not in shape:
        return None
    return next(filter(None, (spelling.fullmatch(shape) for spelling in _SPELLINGS)), None)


def _read_fields(match: re.Match[str], characters: Ints) -> dict[str, Floats | float]:
    found = {name: text for name, text in match.groupdict().items() if text}
    digits: dict[str, Floats | float] = {
        name: _number(characters[:, slice(*match.span(name))])
        for name, text in found.items()
        if text[0] == "0"
    }
    fields = {"day": 1.0, "short_year": float(len(found["year"]) == 2)} | {
        name: digits[name] for name in ("year", "month", "day", "first", "middle") if name in digits
    }
    if "name" in found:
        fields["month"] = _MONTHS[found["name"]]
    if "quarter" in found:
        fields["month"] = 3 * digits["quarter"] - 2
    if "sign" in found:
        hours, minutes = digits["zone_hour"], digits.get("zone_minute", 0.0)
        fields["offset"] = (3600 * hours + 60 * minutes) * (1 if found["sign"] == "+" else -1)
    elif "zone" in found:
        fields["offset"] = 3600 * _ZONES[found["zone"]]
    return fields | {"clock": _clock(found, digits)}


def _number(digits: Ints) -> Floats:
    number = (digits[:, 0] - ord("0")).astype(np.min_scalar_type(10 ** digits.shape[1] - 1))
    for digit in digits.T[1:]:
        number *= 10
        number += digit - ord("0")
    return number.astype(float)


def _clock(found: dict[str, str], digits: dict[str, Floats | float]) -> Floats:
    """Seconds since midnight; NaN for a time that no clock shows."""
    hour, minute, second = (digits.get(name, 0.0) for name in ("hour", "minute", "second"))
    valid = (minute < 60) & (second <= 60)
    if "half" in found:
        valid = valid & (hour <= 12)
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    fraction = digits.get("fraction", 0.0) / 10 ** len(found.get("fraction", ""))
    clock = 3600 * hour + 60 * minute + second + fraction
    return np.where(valid & (clock <= 86400), clock, np.nan)
