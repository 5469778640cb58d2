"""Rewrite delimited text so that its quotes follow RFC 4180, or refuse it if they are stray."""

import re

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.decoding import line_at
from pattern_bounds.reading.formats.delimited.records import BLOCK, NEWLINE, QUOTE, RecordSpans
from pattern_bounds.reading.values.recognise import is_missing_or_value, value_columns


def with_regular_quotes(data: bytes, delimiter: str, context: Context) -> bytes:
    """Drop the spaces around quoted cells, and escape the quotes within bare ones."""
    as_text = context.options.quotes == "text"
    if b'"' not in data or (not as_text and _are_regular(data, delimiter)):
        return data
    edge = re.escape(delimiter.encode()) + rb"\n"
    quoted = rb"(?!)()" if as_text else rb' *+("(?:[^"]++|"")*+") *+(?=[%b])' % edge
    cell = rb'(?<![^%b])(?:%b|[^%b"]*+"[^%b]*)' % (edge, quoted, edge, edge)

    def regular(match: re.Match[bytes]) -> bytes:
        if match[1]:
            return match[1]
        if not as_text and match[0].lstrip().startswith(b'"') and match[0].count(b'"') % 2:
            raise context.error(
                "a quote opens a cell and is not closed at the cell's end. Close it and double "
                f"any quote within, or give {context.flag('quotes', 'text')} if no cell is quoted.",
                line_at(data, match.start()),
            )
        return b'"' + match[0].replace(b'"', b'""') + b'"'

    return re.sub(cell, regular, data)


def _are_regular(data: bytes, delimiter: str) -> bool:
    view, seen = np.frombuffer(data, np.uint8), 0
    is_edge = np.isin(np.arange(256), [ord(delimiter), NEWLINE, QUOTE])
    for start in range(0, len(view), BLOCK):
        quotes = np.flatnonzero(view[start : start + BLOCK] == QUOTE) + start
        opening, closing = quotes[seen % 2 :: 2], quotes[1 - seen % 2 :: 2]
        # Before a quote at position 0, the index wraps round to the final line feed.
        if not all(is_edge.take(view.take(outer)).all() for outer in (opening - 1, closing + 1)):
            return False
        seen += len(quotes)
    return seen % 2 == 0


def refuse_swallowed_rows(records: RecordSpans, start: int, width: int, context: Context) -> None:
    """Two stray quotes make one cell of the lines between them, which still look like rows."""
    spanning = _spanning_lines(records) if context.options.quotes is None else np.empty(0, int)
    if width == 1 or not spanning.size:
        return
    plain = np.setdiff1d(np.arange(start, min(start + 20, len(records))), spanning)
    numeric = value_columns([records.cells(record) for record in plain[:5]]) & set(range(width))
    for record in spanning[spanning >= start].tolist():
        lines = list(filter(None, records.raw(record).decode().split("\n")))
        rows = [line for line in lines if line.count(records.delimiter) == width - 1]
        if len(rows) < max(2, 0.75 * len(lines)):
            continue
        cells = (row.split(records.delimiter)[index] for row in rows for index in numeric)
        values_fit = all(is_missing_or_value(cell.strip(' "')) for cell in cells)
        # Without numbers to go by, a few lines with commas may well be an address.
        if values_fit and (numeric or records.delimiter != "," or len(rows) > 3):
            raise context.error(
                f"a quote opens a cell that takes in {len(lines):,} lines, which look like rows. "
                f"Give {context.flag('quotes', 'text')} if they are rows, or "
                f"{context.flag('quotes', 'enclose')} if they are one cell.",
                records.line(record),
            )


def _spanning_lines(records: RecordSpans) -> Ints:
    if not records.has_quotes or records.data.count(b"\n") == len(records):
        return np.empty(0, int)
    lines_before = np.searchsorted(np.flatnonzero(records.view == NEWLINE), records.ends)
    return np.flatnonzero(np.diff(lines_before, prepend=-1) > 1)
