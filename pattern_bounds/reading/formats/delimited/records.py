"""Delimited text in, the byte offsets of its records and cells out."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.decoding import line_at
from pattern_bounds.threads import FOR_TABLES, in_threads

QUOTE, NEWLINE = ord('"'), ord("\n")
BLOCK = 2**18  # small enough to stay in the processor's cache
_BLOCKS_AT_ONCE = 32
_MOST_KEPT, _WIDEST_KEPT = 2**26, 32


class RecordSpans:
    """The records of `data`, which ends with a line feed and whose quotes follow RFC 4180."""

    def __init__(self, data: bytes, delimiter: str, context: Context) -> None:
        self.data, self.delimiter, self._context = data, delimiter, context
        self.view, self.has_quotes = np.frombuffer(data, np.uint8), b'"' in data
        self._position: Any = np.int32 if len(data) < 2**31 - BLOCK else np.int64
        ends, cells_so_far, seen, count = [np.array([-1])], [np.array([-1])], 0, 0
        self._kept: list[Ints] | None = []
        for edges, last_cells in self._edges():
            ends.append(edges.take(last_cells))
            cells_so_far.append((last_cells + seen).astype(self._position))
            seen, count = seen + len(edges), count + len(last_cells)
            context.check_shape(count, 1)
            # Labels and dates need the edges again, but a wide table is mostly numbers.
            if self._kept is not None and seen <= min(_MOST_KEPT, _WIDEST_KEPT * (count + 1)):
                self._kept.append(edges)
            else:
                self._kept = None
        bounds: Ints = np.concatenate(ends, dtype=self._position)
        self.starts, self.ends = bounds[:-1] + 1, bounds[1:]
        self.widths = np.diff(np.concatenate(cells_so_far, dtype=self._position))
        escaped = re.escape(delimiter)
        self._cell = re.compile(f'(?:"((?:[^"]++|"")*+)"|([^{escaped}]*)){escaped}')

    def __len__(self) -> int:
        return len(self.ends)

    @cached_property
    def is_ascii(self) -> bool:
        return self.data.isascii()

    def raw(self, record: int) -> bytes:
        return self.data[self.starts[record] : self.ends[record]]

    def cells(self, record: int) -> list[str]:
        """One record's cells without the spaces around them."""
        return [cell.strip() for cell in self.verbatim(record)]

    def verbatim(self, record: int) -> list[str]:
        text = self.raw(record).decode()
        if '"' not in text:
            return text.split(self.delimiter)
        found = self._cell.findall(text + self.delimiter)
        return [quoted.replace('""', '"') or bare for quoted, bare in found]

    def line(self, record: int) -> int:
        if self._context.line_word == "row":
            return int(record) + 1
        return line_at(self.data, int(self.starts[record]))

    def cell_ends(self, first: int, count: int) -> Ints:
        """The position after each cell, for a run of records that are equally wide."""
        width, kept, self._kept = int(self.widths[first]), self._kept, None
        if kept is None:
            kept = [edges for edges, _ in self._edges()]
        ends = np.concatenate(kept)[self.widths[:first].sum() :]
        return ends[: count * width].reshape(count, width)

    def _edges(self) -> Iterator[tuple[Ints, Ints]]:
        """Block by block: the delimiters and line feeds that end a cell, and which end a record."""
        starts = range(0, len(self.data), BLOCK)
        if not self.has_quotes:
            for first in range(0, len(starts), _BLOCKS_AT_ONCE):
                some = starts[first : first + _BLOCKS_AT_ONCE]
                yield from in_threads(
                    lambda at: self._placed(at, self._marks(at)), some, FOR_TABLES
                )
            return
        is_open = False
        for start in starts:
            if (edges := self._marks(start)).size:
                is_quote = self.view[start:].take(edges) == QUOTE
                within = np.logical_xor.accumulate(is_quote) ^ is_open
                is_open = within[-1]
                yield self._placed(start, edges.compress(~(is_quote | within)))

    def _placed(self, start: int, edges: Ints) -> tuple[Ints, Ints]:
        last_cells = np.flatnonzero(self.view[start:].take(edges) == NEWLINE)
        return np.add(edges, start, dtype=self._position, casting="unsafe"), last_cells

    def _marks(self, start: int) -> Ints:
        block = self.view[start : start + BLOCK]
        marks = (block == ord(self.delimiter)) | (block == NEWLINE)
        return np.flatnonzero(marks | (block == QUOTE) if self.has_quotes else marks)
