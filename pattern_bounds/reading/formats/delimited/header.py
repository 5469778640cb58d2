"""Records in, column names out: finds the header among titles and notes."""

from collections import Counter

import numpy as np

from pattern_bounds.arrays import Bools
from pattern_bounds.reading.column_names import default_name
from pattern_bounds.reading.context import Context, counted
from pattern_bounds.reading.formats.delimited.levels import find_levels
from pattern_bounds.reading.formats.delimited.records import RecordSpans
from pattern_bounds.reading.values.numbers import MISSING
from pattern_bounds.reading.values.recognise import (
    filled_columns,
    is_missing_or_value,
    is_value,
    value_columns,
)

_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 200_000


def find_header(
    records: RecordSpans, blank: Bools, context: Context, required: bool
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
    names, record = rows[at], filled[at]
    levels = None
    if given != 0 and required and context.options.extra_rows != "keep":
        levels = find_levels(rows, at, may_begin_above=at > 0 and filled[at - 1] == record - 1)
    if titles := levels.first if levels else at:
        context.guess(f"Skipped {counted(titles, 'title row')} above the table.", "header_line")
    if levels:
        count = levels.last - levels.first + 1
        context.guess(f"The column names were taken from a header of {count} rows.", "extra_rows")
        return levels.names, record, filled[levels.last] + 1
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
    used = set().union(*map(filled_columns, lower_half))
    most = max(_filled(row) for row in rows)

    def is_title(row: list[str]) -> bool:
        is_comment = row[0].startswith("#") and len(row) != width
        is_one_cell = _filled(row) == 1 and bool(row[0])
        return most > 1 and (is_comment or is_one_cell)

    first = next((at for at, row in enumerate(rows) if not is_title(row)), 0)
    if first and _holds_only_values(rows[first]) and len(rows[first - 1]) == len(rows[first]):
        return first - 1  # not a title after all, for nothing else could be the header
    # Titles of several cells show only by a better header further down.
    for at in range(first + 1, len(rows) - 1):
        row, above = rows[at], rows[first:at]
        if not _names_all(row, used) or any(map(is_missing_or_value, filter(None, row))):
            continue
        all_above_are_narrow = all(len(title) < len(row) - 1 for title in above)
        none_above_is_complete = not any(_names_all(t, used) and t[0][:1] != "#" for t in above)
        follows_a_gap = records[at] > records[at - 1] + 1 and records[at + 1] == records[at] + 1
        # Under two columns, titles such as "Author,Ann" look as complete as a header.
        follows_a_few_and_a_gap = follows_a_gap and len(above) <= (3 if width == 2 else 1)
        below = rows[at + 1 : at + 1 + (len(rows) - at) // 2]
        if (
            all_above_are_narrow
            or (none_above_is_complete and follows_a_gap)
            or ((none_above_is_complete or follows_a_few_and_a_gap) and value_columns(below))
        ):
            is_a_repeat = row in above
            return first if is_a_repeat else at
    return first


def _names_all(row: list[str], used: set[int]) -> bool:
    """Whether the row has a cell over every column in use; a row index needs no name."""
    return used - {0} <= filled_columns(row)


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
