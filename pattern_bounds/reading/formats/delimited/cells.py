"""Turn the records of delimited text into a grid. A column is parsed when it is asked for."""

import io
import warnings
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from threading import Lock

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.delimited.body import blank_records, data_records, rectangle
from pattern_bounds.reading.formats.delimited.header import find_header
from pattern_bounds.reading.formats.delimited.quotes import refuse_swallowed_rows
from pattern_bounds.reading.formats.delimited.records import QUOTE, RecordSpans
from pattern_bounds.reading.formats.delimited.spans import Spans
from pattern_bounds.reading.grid import Codes, Grid, spread
from pattern_bounds.reading.values.numbers import MISSING, is_number, sole_mark
from pattern_bounds.threads import FOR_TABLES, in_threads

_SAMPLE_ROWS = 20
_FEW_ROWS = 256  # as many are split one by one, with no pass over the file
# Smaller pieces are not worth a call of pandas, and for larger ones it maps fresh memory each time.
_PIECE_BYTES, _PIECE_ROWS = 2**20, 10_000
# A thread that wants numbers waits for the pass that another has begun.
_ONE_PASS = Lock()
_ALL = slice(None)
_SWAP_MARKS = bytes.maketrans(b".,", b",.")


class CsvCells(Grid):
    def __init__(self, records: RecordSpans, context: Context, header_required: bool) -> None:
        self._records, self._context, self.delimiter = records, context, records.delimiter
        blank = blank_records(records)
        self.names, header, start = find_header(records, blank, context, header_required)
        refuse_swallowed_rows(records, start, len(self.names), context)
        self._rows = data_records(records, blank, header, start, len(self.names), context)
        self.rows = len(self._rows)
        context.check_shape(self.rows, len(self.names))
        if self.rows:
            self._body, self._first = rectangle(records, self._rows, self.names, context)
        self._numbers: dict[int, tuple[Floats, str | None] | None] = {}
        self._split_rows: dict[int, list[str]] = {}
        self._tidy: dict[int, bool] = {}

    def where(self, row: int) -> str:
        return f"{self._context.line_word} {self._records.line(self._rows[row])}"

    def keep(self, rows: slice) -> None:
        self._rows, self._first = self._rows[rows], self._first + (rows.start or 0)
        self.rows, self._split_rows, self._tidy = len(self._rows), {}, {}
        self._numbers = {at: (one[0][rows], one[1]) for at, one in self._numbers.items() if one}
        for stale in ("_cell_ends", "_sample"):
            vars(self).pop(stale, None)

    def text(self, index: int, rows: Ints | None = None) -> Texts:
        if rows is None:
            return self._spans(index).text()
        if len(rows) > _FEW_ROWS:
            return self._spans(index, rows).text()
        for row in set(rows.tolist()).difference(self._split_rows):
            self._split_rows[row] = self._body.verbatim(self._first + row % self.rows)
        return np.array([self._split_rows[row][index] for row in rows.tolist()], dtype=object)

    def joined(self, index: int, rows: slice) -> bytes:
        return self._spans(index, rows).joined()

    def joined_rows(self, rows: slice) -> bytes:
        ends = self._cell_ends[: self.rows][rows].ravel()
        start = self._body.starts[self._first + rows.indices(self.rows)[0]]
        text, ends = self._body.view[start : ends[-1] + 1].copy(), ends - start
        text[ends] = 0
        if not self._body.has_quotes:
            return text[:-1].tobytes()
        starts = np.r_[0, ends[:-1] + 1]
        is_quoted = text[starts] == QUOTE
        # UTF-8 never holds 0xFF, so it can mark the enclosing quotes for deletion.
        text[starts[is_quoted]] = text[ends[is_quoted] - 1] = 0xFF
        return text[:-1].tobytes().translate(None, b"\xff").replace(b'""', b'"')

    def is_tidy(self, index: int) -> bool:
        if index not in self._tidy:
            self._tidy[index] = self._spans(index).is_tidy()
        return self._tidy[index]

    def codes(self, index: int) -> Codes | None:
        return self._spans(index).codes()

    def characters(self, index: int) -> Ints | None:
        return self._spans(index).characters()

    def typed(self, index: int) -> tuple[Floats, str | None] | None:
        if index in self._sample and index not in self._numbers:
            # A pass costs the whole file, and who asks for one column mostly asks for the rest.
            self.parse_numbers(self._sample)
        return self._numbers.get(index)

    def parse_numbers(self, indices: Iterable[int]) -> None:
        with _ONE_PASS:
            if wanted := sorted((self._sample.keys() & set(indices)) - self._numbers.keys()):
                self._parse_columns(wanted)

    def _parse_columns(self, wanted: list[int]) -> None:
        values = np.empty((len(wanted), self.rows))
        step = max(_PIECE_ROWS, self.rows * _PIECE_BYTES // len(self._body.data))

        def parse(row: int) -> list[str]:
            return self._parse(row, wanted, values[:, row : row + step])

        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            kinds = zip(*in_threads(parse, range(0, self.rows, step), FOR_TABLES), strict=True)
        for index, column, found in zip(wanted, values, map(set, kinds), strict=True):
            is_proven = any(sole_mark(cell) == self._mark for cell in self._sample[index])
            is_sure = found <= set("iuf" if is_proven or self._mark_is_certain else "iu")
            self._numbers[index] = (column, self._mark if is_proven else None) if is_sure else None

    def _parse(self, row: int, wanted: list[int], into: Floats) -> list[str]:
        """Fill `into` from that row on, and give the kind of dtype that each column came as."""
        body, first, count = self._body, self._first + row, into.shape[1]
        piece = body.data[body.starts[first] : body.ends[first + count - 1] + 1]
        delimiter = body.delimiter.encode()
        if self._mark == ",":
            # pandas' own decimal="," would take 1.234 as well, and as a little over one.
            piece, delimiter = piece.translate(_SWAP_MARKS), delimiter.translate(_SWAP_MARKS)
        try:
            frame = pd.read_csv(
                io.BytesIO(piece),
                sep=delimiter.decode(),
                header=None,
                names=range(len(self.names)),
                usecols=wanted,
                na_values=MISSING,
                keep_default_na=False,
                skip_blank_lines=False,
                engine="c",
                **_exact_floats(),
            )
        except OverflowError:  # an integer of hundreds of digits
            return ["O"] * len(wanted)
        for target, (_, column) in zip(into, frame.items(), strict=True):
            if column.dtype.kind in "iuf":
                target[:] = column.to_numpy()
        return [dtype.kind for dtype in frame.dtypes]

    def _spans(self, index: int, rows: Ints | slice = _ALL) -> Spans:
        ends, row_starts = self._cell_ends, self._body.starts[self._first :][: self.rows]
        starts = ends[rows, index - 1] + 1 if index else row_starts[rows]
        return Spans.between(self._body, starts, ends[rows, index])

    @cached_property
    def _cell_ends(self) -> Ints:
        return self._body.cell_ends(self._first, self.rows)

    @cached_property
    def _sample(self) -> dict[int, list[str]]:
        """Some cells of each column that seems to hold numbers."""
        rows = [self._body.cells(self._first + row) for row in spread(self.rows, _SAMPLE_ROWS)]
        columns = ([c for c in column if c not in MISSING] for column in zip(*rows, strict=True))
        return {index: cells for index, cells in enumerate(columns) if all(map(is_number, cells))}

    @cached_property
    def _mark(self) -> str:
        """The decimal mark worth a fast pass. A column that does not prove it is read as text."""
        marks = Counter(sole_mark(cell) for cells in self._sample.values() for cell in cells[:5])
        return self._context.options.decimal or ("," if marks[","] > marks["."] else ".")

    @cached_property
    def _mark_is_certain(self) -> bool:
        is_unquoted = self._body.data.find(b'"', self._body.starts[self._first]) < 0
        return (self.delimiter == "," and is_unquoted) or self._context.options.decimal is not None


@cache
def _exact_floats() -> dict[str, str]:
    """Older pandas loses digits unless told not to; newer pandas deprecates the telling."""
    probes = ["0.30000000000000004", "0.000000000000000012345678"]
    parsed = pd.read_csv(io.StringIO("\n".join(probes)), header=None)[0].tolist()
    return {} if parsed == [float(probe) for probe in probes] else {"float_precision": "round_trip"}
