"""One column's byte offsets in, its strings or label codes out, without a loop over cells."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.reading.formats.delimited.records import QUOTE, RecordSpans
from pattern_bounds.reading.grid import Codes, first_rows
from pattern_bounds.threads import FOR_TABLES, in_threads

_LONGEST = 80  # beyond this, a string for each cell is the faster way
_ROWS_AT_ONCE = 2**15
_FEW_RUNS = 0.25  # for each row; a column sorted into so few is numbered by the first of each
_LOW_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_HIGH_BITS = np.uint64(0x8080808080808080)
_MARK_TO_NUL = bytes.maketrans(b"\xff", b"\0")
_ODD = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Spans:
    records: RecordSpans
    starts: Ints
    lengths: Ints

    @classmethod
    def between(cls, records: RecordSpans, starts: Ints, ends: Ints) -> "Spans":
        if records.has_quotes:
            is_quoted = records.view[starts] == QUOTE
            starts, ends = starts + is_quoted, ends - is_quoted
        return cls(records, starts, ends - starts)

    def at(self, rows: Ints | slice) -> "Spans":
        return Spans(self.records, self.starts[rows], self.lengths[rows])

    def text(self) -> Texts:
        """Equal cells share one string, unless nearly all differ, as ids do."""
        sample = self.at(slice(_ROWS_AT_ONCE))._strings()
        if len(sample) == len(self.starts):
            return sample
        if len(set(sample)) < 0.9 * len(sample) and (codes := self.codes()):
            return self.at(codes.first_rows)._strings()[codes.of_row]
        return self._strings()

    def joined(self) -> bytes:
        """The cells with a NUL between them."""
        if self.lengths.max(initial=0) > _LONGEST or not len(self.starts):
            places = zip(self.starts.tolist(), (self.starts + self.lengths).tolist(), strict=True)
            text = b"\0".join([self.records.data[start:end] for start, end in places])
        else:
            # UTF-8 never holds 0xFF, so it can mark each cell's end while the padding is deleted.
            padded = np.vstack([self._words(), np.full(len(self.starts), 0xFF, "<u8")])
            text = padded.T.tobytes().translate(_MARK_TO_NUL, b"\0")[:-1]
        return text.replace(b'""', b'"') if self.records.has_quotes else text

    def is_tidy(self) -> bool:
        for _, part in self._parts():
            filled = part.at(np.flatnonzero(part.lengths)) if part.lengths.min() == 0 else part
            outer = filled.starts, filled.starts + filled.lengths - 1
            if any((self.records.view.take(places) <= ord(" ")).any() for places in outer):
                return False
        return self.records.is_ascii or (
            self.lengths.max() <= _LONGEST
            and not any((part._words() & _HIGH_BITS).any() for _, part in self._parts())
        )

    def characters(self) -> Ints | None:
        width = int(self.lengths[0])
        if not 0 < width <= _LONGEST or (self.lengths != width).any():
            return None
        cells = self._at_each_byte(f"V{width}")[self.starts]
        return cells.view(np.uint8).reshape(-1, width)

    def codes(self) -> Codes | None:
        if self.lengths.max() > _LONGEST:
            return None
        if self.at(slice(_ROWS_AT_ONCE))._opens_a_run().mean() > _FEW_RUNS:
            return self._codes()
        opening = in_threads(lambda part: part[1]._opens_a_run(), self._parts(), FOR_TABLES)
        heads = np.flatnonzero(np.concatenate(opening))
        if (runs := self.at(heads)._codes()) is None:
            return None
        of_row = np.repeat(runs.of_row, np.diff(heads, append=len(self.starts)))
        return Codes(of_row, heads[runs.first_rows], runs.empty)

    def _opens_a_run(self) -> Bools:
        """Where a cell differs from the one above it."""
        words = self._words()
        return np.concatenate([[True], (words[:, 1:] != words[:, :-1]).any(axis=0)])

    def _codes(self) -> Codes | None:
        leaders = _first_alike(np.concatenate(in_threads(lambda p: p[1]._keys(), self._parts())))
        first = np.flatnonzero(is_first := leaders == np.arange(len(leaders), dtype=np.int32))
        codes = first
        if len(first) < len(leaders):
            # Up to eight bytes, a key is the cell itself, scrambled. Longer cells could collide.
            if self.lengths.max() > 8 and not self._equal_to(leaders):
                return None
            codes = np.subtract(np.cumsum(is_first, dtype=np.int32).take(leaders), 1, dtype=int)
        empty = codes[self.lengths.argmin()] if self.lengths.min() == 0 else None
        return Codes(codes, first, None if empty is None else int(empty))

    def _parts(self) -> Iterator[tuple[slice, "Spans"]]:
        for start in range(0, len(self.starts), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            yield rows, self.at(rows)

    def _strings(self) -> Texts:
        cells = np.empty(len(self.starts), object)
        for rows, part in self._parts():
            cells[rows] = part.joined().decode().split("\0")
        return cells

    def _at_each_byte(self, dtype: str) -> np.ndarray:
        """Overlapping items of that type, one beginning at each byte of the file."""
        data = self.records.data.ljust(size := np.dtype(dtype).itemsize)
        return np.ndarray(len(data) - size + 1, dtype, data, strides=(1,))

    def _words(self) -> np.ndarray:
        """Row k holds bytes 8k to 8k + 7 of every cell, with zeros past the cell's end."""
        at_each_byte = self._at_each_byte("<u8")
        offsets = np.arange(0, max(1, self.lengths.max()), 8)[:, None]
        places, last = self.starts + offsets, len(at_each_byte) - 1
        if places[-1].max() <= last:
            words = at_each_byte[places]
        else:
            inside = np.minimum(places, last)
            words = at_each_byte[inside] >> (8 * (places - inside)).astype(np.uint64)
        return words & _LOW_BYTES.take(self.lengths - offsets, mode="clip")

    def _keys(self) -> np.ndarray:
        keys = np.zeros(len(self.starts), np.uint64)
        # From the last word, so that the zeros past a cell's end leave its key alone.
        for word in self._words()[::-1]:
            keys = (keys ^ (keys >> np.uint64(29)) ^ word) * _ODD
        return keys

    def _equal_to(self, others: Ints) -> bool:
        def is_equal(rows: slice) -> bool:
            return np.array_equal(self.at(rows)._words(), self.at(others[rows])._words())

        return all(in_threads(is_equal, (rows for rows, _ in self._parts()), FOR_TABLES))


def _first_alike(keys: np.ndarray) -> Ints:
    """For each row, the first with the same key.

    Keys are sorted with the row's number in place of their low bits, which is twice as fast as
    a hash table. The few that differ in those bits alone are parted afterwards.
    """
    low = np.uint64(2 ** len(keys).bit_length() - 1)
    packed = keys & ~low
    packed |= (leaders := np.arange(len(keys), dtype=np.int32)).view(np.uint32)
    packed.sort()
    begins = np.flatnonzero(np.r_[True, (packed[1:] ^ packed[:-1]) > low])
    if len(begins) < len(keys):
        rows = np.bitwise_and(packed, low, out=packed).view(np.int64)
        leaders[rows] = np.repeat(rows[begins].astype(np.int32), np.diff(begins, append=len(keys)))
        if (others := np.flatnonzero(keys.take(leaders) != keys)).size:
            codes = pd.factorize(keys[others])[0]
            leaders[others] = others[first_rows(codes)][codes]
    return leaders
