"""Raw cells in, which of them are numbers or dates out: tells data from headers and notes."""

import re

from pattern_bounds.reading.values.date_fields import is_date
from pattern_bounds.reading.values.numbers import MISSING, is_number

_TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|totale|totaal|sum|summe|gesamt|mean|average|avg|median):?",
    re.IGNORECASE,
)


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_missing_or_value(cell: str) -> bool:
    return cell in MISSING or is_value(cell)


def is_total_label(row: list[str]) -> bool:
    """Whether a word such as Total leads the row, and only values follow."""
    label, *rest = [cell for cell in row if cell] or [""]
    return _TOTAL.fullmatch(label) is not None and all(map(is_value, rest))


def word_columns(row: list[str]) -> set[int]:
    return {index for index, cell in enumerate(row) if not is_missing_or_value(cell)}


def filled_columns(row: list[str]) -> set[int]:
    return {index for index, cell in enumerate(row) if cell}


def value_columns(rows: list[list[str]]) -> set[int]:
    """The columns in which these rows hold numbers or dates and nothing else."""
    present = {index for row in rows for index, cell in enumerate(row) if cell not in MISSING}
    return present.difference(*map(word_columns, rows))
