"""Records in, the rows of data out: no empty rows, repeated headers, units or footers."""

import re

import numpy as np

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.reading.context import Context, counted
from pattern_bounds.reading.formats.delimited.footer import without_footer
from pattern_bounds.reading.formats.delimited.records import QUOTE, RecordSpans
from pattern_bounds.reading.values.recognise import is_value, value_columns, word_columns

_RULE = re.compile(r"[-:+=]{3,}")  # under the header of a Markdown table or an SQL client
_UNIT = re.compile(r"\[.*\]|\(.*\)|:?--+:?")


def blank_records(records: RecordSpans) -> Bools:
    """The records with nothing in any cell."""
    filler = (records.delimiter + ' \t"\n').encode()
    blank, is_filler = records.starts == records.ends, np.isin(np.arange(256), list(filler))
    maybe = np.flatnonzero(is_filler.take(records.view.take(records.starts)) & ~blank)
    for offset in (1, 2):
        places = np.minimum(records.starts[maybe] + offset, records.ends[maybe])
        maybe = maybe[is_filler[records.view[places]]]
    for record in maybe.tolist():
        blank[record] = not records.raw(record).strip(filler) and not any(records.cells(record))
    return blank


def data_records(
    records: RecordSpans, blank: Bools, header: int | None, start: int, width: int, context: Context
) -> Ints:
    if width == 1:
        # pandas writes a missing value as "" to keep it apart from a blank line.
        blank = blank & (records.view[records.starts] != QUOTE)
    rows: Ints = np.arange(start, len(records), dtype=np.int32)[~blank[start:]]
    if rows.size == 0:
        return rows
    if context.options.extra_rows == "keep":
        return np.arange(start, rows[-1] + 1)
    if header is not None:
        rows = _without_repeated_headers(records, rows, header, context)
        rows = _without_units(records, rows, context)
    rows = without_footer(records, rows, blank, width, context)
    if rows.size and (empty := int(blank[start : rows[-1]].sum())):
        context.guess(f"Skipped {counted(empty, 'empty row')} among the data.", "extra_rows")
    return rows


def _without_repeated_headers(
    records: RecordSpans, rows: Ints, header: int, context: Context
) -> Ints:
    names = [name.casefold() for name in records.cells(header)]
    if all(is_value(name) or not name for name in names):
        return rows  # a row of data may equal such a header
    bare, lengths = len(records.delimiter.join(names).encode()), records.ends - records.starts
    as_long = (lengths == lengths[header]) | (lengths == bare) | (lengths == bare + 2 * len(names))
    suspects = np.flatnonzero(as_long[rows[0] :]) + rows[0]
    starts = records.starts[suspects]
    firsts = records.view[starts + (records.view[starts] == QUOTE)]
    initials = b"".join(name.encode()[:1] + name.upper().encode()[:1] for name in names)
    longest, repeats = max(names, key=len), []
    for record in suspects[np.isin(firsts, list(initials + records.raw(header)[:2]))].tolist():
        if longest not in records.raw(record).decode().casefold():
            continue
        cells = [cell.casefold() for cell in records.cells(record)]
        if cells == names:
            repeats.append(record)
        elif sorted(cells) == sorted(names):
            raise context.error(
                "the column names appear again in another order. Give every part of the file the "
                f"same order, or {context.flag('extra_rows', 'keep')} if this row is data.",
                records.line(record),
            )
    if not repeats:
        return rows
    context.guess(f"Skipped {counted(len(repeats), 'repeat')} of the header.", "extra_rows")
    return np.setdiff1d(rows, repeats, assume_unique=True)


def _without_units(records: RecordSpans, rows: Ints, context: Context) -> Ints:
    """Skip a first row that has words over every column of numbers, and no label elsewhere."""
    if rows.size < 3 or any(map(is_value, cells := records.cells(rows[0]))):
        return rows
    if _RULE.fullmatch("".join(cells)):
        context.guess("Skipped a line of dashes below the header.", "extra_rows")
        return rows[1:]
    numeric = value_columns([records.cells(record) for record in rows[1:6]])
    words = word_columns(cells)
    marked = {index for index in words if _UNIT.fullmatch(cells[index])}
    marked |= {index for index in words if cells[index] == "-" and len(cells) > 1}
    # One stray word among numbers is a bad cell, and must stay an error.
    if words - marked <= numeric and (len(words & numeric) > 1 or marked & numeric):
        context.guess("Skipped a row of units below the header.", "extra_rows")
        return rows[1:]
    return rows


def rectangle(
    records: RecordSpans, rows: Ints, names: list[str], context: Context
) -> tuple[RecordSpans, int]:
    """Records that hold the rows in one run, with a cell for each name, and the first of them."""
    uneven = ((records.widths != len(names)) | (records.starts == records.ends))[rows]
    if rows[-1] - rows[0] + 1 == len(rows) and not uneven.any():
        return records, int(rows[0])
    breaks = np.flatnonzero((np.diff(rows) > 1) | uneven[1:] | uneven[:-1]) + 1
    pieces = []
    for first, stop in zip([0, *breaks], [*breaks, len(rows)], strict=True):
        if uneven[first]:
            pieces.append(_evened(records, int(rows[first]), names, context))
        else:
            pieces.append(records.data[records.starts[rows[first]] : records.ends[rows[stop - 1]]])
    return RecordSpans(b"\n".join([*pieces, b""]), records.delimiter, context), 0


def _evened(records: RecordSpans, record: int, names: list[str], context: Context) -> bytes:
    raw, delimiter = records.raw(record), records.delimiter.encode()
    count = int(records.widths[record])
    if count > len(names):
        if not any(records.cells(record)[len(names) :]):
            return raw.rsplit(delimiter, count - len(names))[0] or b'""'
        fix = (
            f"Quote any cell that holds {records.delimiter!r}, or check "
            f"{context.flag('delimiter')} and {context.flag('header_line')}."
        )
    else:
        if context.options.short_rows == "pad" or not raw.strip() or not any(names[count:]):
            return raw + delimiter * (len(names) - count) or b'""'
        fix = (
            f"Complete it, or give {context.flag('short_rows', 'pad')} if its last cells are empty."
        )
    raise context.error(
        f"the row has {counted(count, 'cell')}, but the table has "
        f"{counted(len(names), 'column')}. {fix}",
        records.line(record),
    )
