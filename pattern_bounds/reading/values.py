"""Which cells hold a number or a date, for telling data from the words around it."""

from pattern_bounds.reading.date_fields import is_date
from pattern_bounds.reading.numbers import MISSING, is_number


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_missing_or_value(cell: str) -> bool:
    return cell in MISSING or is_value(cell)


def word_columns(row: list[str]) -> set[int]:
    return {index for index, cell in enumerate(row) if not is_missing_or_value(cell)}


def filled_columns(row: list[str]) -> set[int]:
    return {index for index, cell in enumerate(row) if cell}


def value_columns(rows: list[list[str]]) -> set[int]:
    """The columns in which these rows hold numbers or dates and nothing else."""
    present = {index for row in rows for index, cell in enumerate(row) if cell not in MISSING}
    return present.difference(*map(word_columns, rows))
