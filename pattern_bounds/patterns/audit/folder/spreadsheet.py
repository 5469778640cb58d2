"""What a spreadsheet does to text, and how to guard against it."""

import math
import re

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Dates, times, shares, sums of money and truth values, which come back in the local spelling.
_CONVERTED = re.compile(
    rf"(?=.*\d)[\d\s.,:/%$()+-]*(?:{_MONTH}|t)?[\d\s.,:/%$()+-]*(?:[ap]m?)?|true|false",
    re.IGNORECASE,
)
_LONGEST_CONVERTED = 40
DIGITS_KEPT = 15


def guarded(cell: str) -> str:
    """With an apostrophe before what would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def could_become(written: str, cell: str) -> bool:
    """Whether a spreadsheet, or pandas, could have turned `written` into `cell` by itself."""
    if cell == "" or unguarded(cell).strip() == written.strip():
        return True
    if _NUMBER.fullmatch(written) and _NUMBER.fullmatch(cell):
        if math.isclose(_value(written), _value(cell), rel_tol=_rounding(written, cell)):
            return True
        return "." in written or "," in written
    if written.isdigit():
        return False
    if not written.isascii():
        # cp1252 has no place for most letters, and writes a question mark or a plainer letter.
        letters = zip(written, cell, strict=False)
        kept = all(old == new or (new.isascii() and not old.isascii()) for old, new in letters)
        return kept and len(cell) == len(written)
    # A conversion changes the spelling. Other digits in the same places are another id.
    respelled = _DIGIT.sub("0", written) != _DIGIT.sub("0", cell)
    return respelled and len(written) <= _LONGEST_CONVERTED and bool(_CONVERTED.fullmatch(written))


def _value(number: str) -> float:
    return float(number.replace(",", "."))


def _rounding(written: str, cell: str) -> float:
    if "e" in cell.lower():
        return 1e-2
    return 1e-13 if len(written) > DIGITS_KEPT else 0


def as_number(text: str) -> str:
    """An id of digits as it would be written had it been taken for a number."""
    whole = text.removesuffix(".0")
    return (whole.lstrip("0") or "0") if whole.isdigit() else text
