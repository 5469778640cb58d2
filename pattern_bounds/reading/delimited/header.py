"""Finds the row of column names among titles and notes."""

from collections import Counter

import numpy as np

from pattern_bounds.arrays import Bools
from pattern_bounds.reading.column_names import default_name
from pattern_bounds.reading.context import Context, counted
from pattern_bounds.reading.delimited.records import Records
from pattern_bounds.reading.numbers import MISSING
from pattern_bounds.reading.values import is_value, value_columns

_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 200_000


def find_header(
    records: Records, blank: Bools, context: Context, required: bool
) -> tuple[list[str], int | None, int]:
    """The column names, the record that holds them if any does, and the first record after it."""
    filled = np.flatnonzero(~blank)[:_SAMPLE_ROWS].tolist()
    given = context.options.header_line
    if given and given - 1 not in filled[:1]:
        raise context.error(f"{context.flag('header_line', given)} names no line with text.")
    if not filled:
        raise context.error("it has no rows of data.")
    widest = int(records.widths[filled].max())
    context.check_shape(1, widest)
    filled = filled[: _SAMPLE_CELLS // widest]
    rows = [records.cells(record) for record in filled]
    at = 0 if given is not None else _first_table_row(rows, filled)
    if at:
        context.guess(f"Skipped {counted(at, 'title row')} above the table.", "header_line")
    names, record = rows[at], filled[at]
    if given == 0 or (given is None and not required and _is_data_row(rows[at:])):
        return [default_name(index) for index in range(len(names))], None, record
    if given is None and required and _holds_only_values(names):
        line = records.line(record)
        if not _counts_from_zero(names):
            raise context.error(
                "this looks like data, not column names. Add a line of names, or give "
                f"{context.flag('header_line', 0)} if there are none, or "
                f"{context.flag('header_line', line)} if these are the names.",
                line,
            )
        context.guess(f"The numbers on line {line} were read as column names.", "header_line")
    return names, record, record + 1


def _first_table_row(rows: list[list[str]], records: list[int]) -> int:
    """How many of the first rows that are not blank are titles."""
    lower_half = rows[len(rows) // 2 :]
    width = Counter(map(len, lower_half)).most_common(1)[0][0]
    used = {index for row in lower_half for index, cell in enumerate(row) if cell}
    most = max(_filled(row) for row in rows)

    def is_title(row: list[str]) -> bool:
        is_comment = row[0].startswith("#") and len(row) != width
        return most > 1 and (is_comment or (_filled(row) == 1 and bool(row[0])))

    first = next((at for at, row in enumerate(rows) if not is_title(row)), 0)
    if first and _holds_only_values(rows[first]) and len(rows[first - 1]) == len(rows[first]):
        return first - 1  # not a title after all, for nothing else could be the header
    for at in range(first + 1, len(rows) - 1):
        row, above = rows[at], rows[first:at]
        if not _names_all(row, used) or any(is_value(c) or c in MISSING - {""} for c in row):
            continue
        sparser = not any(_names_all(title, used) and title[0][:1] != "#" for title in above)
        narrower = all(len(title) < len(row) - 1 for title in above)
        apart = records[at] > records[at - 1] + 1 and records[at + 1] == records[at] + 1
        few = len(above) == 1 or (width == 2 and len(above) < 4)
        below = rows[at + 1 : at + 1 + (len(rows) - at) // 2]
        if (
            narrower
            or (sparser and apart)
            or ((sparser or (apart and few)) and value_columns(below))
        ):
            return first if row in above else at
    return first


def _names_all(row: list[str], used: set[int]) -> bool:
    """Whether the row has a cell over every column in use; a row index needs no name."""
    return used - {0} <= {index for index, cell in enumerate(row) if cell}


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _holds_only_values(row: list[str]) -> bool:
    cells = [cell for cell in row if cell not in MISSING]
    return bool(cells) and all(map(is_value, cells))


def _counts_from_zero(row: list[str]) -> bool:
    """Whether these are the names that pandas gives to the columns of an array."""
    names = row[1:] if not row[0] else row
    return names == [str(number) for number in range(len(names))]


def _is_data_row(rows: list[list[str]]) -> bool:
    """Whether a square matrix begins at its first row, which may name the states by number."""
    first = rows[0]
    if not first[0] or not _holds_only_values(first[1:] or first):
        return False
    numbers_states = all(cell.isdigit() for cell in first[1:]) and len(set(first)) == len(first)
    if not numbers_states:
        return True
    has_labels = not is_value(first[0])
    # Distinct whole numbers are a row of probabilities only as 0,1 or 1,0.
    return len(rows) == _filled(first) - has_labels <= 2
