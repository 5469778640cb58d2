"""Rows in, the same rows out without the notes and labelled totals at their end."""

import re

import numpy as np

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.reading.context import Context, counted, shown
from pattern_bounds.reading.formats.delimited.records import RecordSpans
from pattern_bounds.reading.values.recognise import (
    is_missing_or_value,
    is_total_label,
    value_columns,
)

_LONGEST_FOOTER = 10
_PROSE = re.compile(r"^#|[^\W\d]{3}:? |\w: | [^\W\d]{3}")


def without_footer(
    records: RecordSpans, rows: Ints, blank: Bools, width: int, context: Context
) -> Ints:
    if rows.size < 2:
        return rows
    tail = rows[max(1, len(rows) - _LONGEST_FOOTER) :]
    numeric = value_columns([records.cells(record) for record in rows[: min(5, len(rows) // 2)]])
    after_gap = np.logical_or.accumulate(blank[tail - 1])
    kept, is_told = len(rows), context.options.extra_rows == "skip"
    for record, is_apart in zip(tail[::-1], after_gap[::-1].tolist(), strict=True):
        cells = records.cells(record)
        under_values = next((at for at, cell in enumerate(cells) if cell), 0) in numeric
        # Among labels, Total may be one more. What the row holds then decides, later on.
        is_total = is_total_label(cells) and (under_values or is_apart or is_told)
        if not (is_total or _is_note(cells, width, under_values, is_apart)):
            break
        kept -= 1
    if kept < len(rows):
        first = shown(next(filter(None, records.cells(rows[kept])), ""))
        skipped = counted(len(rows) - kept, "row")
        context.guess(f"Skipped {skipped} of totals or notes, from {first} on.", "extra_rows")
    return rows[:kept]


def _is_note(cells: list[str], width: int, under_values: bool, is_apart: bool) -> bool:
    """A note is prose or a comment. A row of data that was cut short is none."""
    label = cells[0]
    if is_missing_or_value(label) or not _PROSE.search(label) or is_total_label(cells):
        return False
    stands_alone = not any(cells[1:])
    if len(cells) < width:
        is_comment, is_caption = label.startswith("#"), ": " in label
        return is_apart or is_comment or (stands_alone and (under_values or is_caption))
    if width == 1:  # prose right below the numbers is a bad cell
        return stands_alone and under_values and is_apart
    return stands_alone and (under_values or is_apart)
