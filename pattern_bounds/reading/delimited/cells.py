"""The cells of delimited text. pandas parses them, and makes strings only of what is asked for."""

import io
import warnings
from collections import Counter
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.delimited.body import blank_records, data_records, rectangle
from pattern_bounds.reading.delimited.dialect import (
    choose_delimiter,
    spaces_to_tabs,
    split_sep_line,
)
from pattern_bounds.reading.delimited.header import find_header
from pattern_bounds.reading.delimited.records import Records
from pattern_bounds.reading.grid import Grid
from pattern_bounds.reading.numbers import MISSING, is_number, sole_mark

_SAMPLE_ROWS = 20
_SWAP_MARKS = bytes.maketrans(b".,", b",.")


class CsvCells(Grid):
    def __init__(self, data: bytes, context: Context, header_required: bool) -> None:
        self._context = context
        self._records = records = _split(data, context)
        self.delimiter = records.delimiter
        blank = blank_records(records)
        self.names, header, start = find_header(records, blank, context, header_required)
        self._rows = data_records(records, blank, header, start, len(self.names), context)
        self.rows = len(self._rows)
        context.check_shape(self.rows, len(self.names))
        if self.rows:
            self._body, self._start = rectangle(records, self._rows, self.names, context)
        self._texts: dict[int, Texts] = {}
        self._batch = 1

    def where(self, row: int) -> str:
        return f"line {self._records.line(self._rows[row])}"

    def text(self, index: int) -> Texts:
        if index not in self._sample:
            self._numeric  # noqa: B018 (that pass also gathers the columns of text)
        if index not in self._texts:
            # Each pass costs the whole file, so each takes twice as many columns as the last.
            unread = [other for other in range(len(self.names)) if other not in self._texts]
            at = unread.index(index)
            wanted = (unread[at:] + unread[:at])[: self._batch]
            self._batch *= 2
            frame = self._parse(False, usecols=wanted, dtype=object, na_filter=False)
            self._texts.update({other: frame[other].to_numpy(dtype=object) for other in wanted})
        return self._texts[index]

    def typed(self, index: int) -> tuple[Floats, str | None] | None:
        values = self._numeric.get(index)
        if values is None or np.isinf(values).any():
            return None
        if values.dtype.kind != "f":
            return values.astype(float), None
        if any(sole_mark(cell) == self._mark for cell in self._sample[index]):
            return values, self._mark
        return (values, None) if self._mark_is_certain else None

    @cached_property
    def _sample(self) -> dict[int, list[str]]:
        """Some cells of each column that seems to hold numbers."""
        picked = np.unique(np.linspace(0, self.rows - 1, _SAMPLE_ROWS).astype(int))
        rows = [self._records.cells(record) for record in self._rows[picked]]
        columns = (
            [row[index] for row in rows if index < len(row) and row[index] not in MISSING]
            for index in range(len(self.names))
        )
        return {index: cells for index, cells in enumerate(columns) if all(map(is_number, cells))}

    @cached_property
    def _mark(self) -> str:
        """The decimal mark worth a fast pass. A column that does not prove it is read as text."""
        marks = Counter(sole_mark(cell) for cells in self._sample.values() for cell in cells[:5])
        return self._context.options.decimal or ("," if marks[","] > marks["."] else ".")

    @cached_property
    def _mark_is_certain(self) -> bool:
        is_plain = self.delimiter == "," and self._body.find(b'"', self._start) < 0
        return is_plain or self._context.options.decimal is not None

    @cached_property
    def _numeric(self) -> dict[int, np.ndarray]:
        swap = self._mark == ","
        textual = [index for index in range(len(self.names)) if index not in self._sample]
        try:
            frame = self._parse(
                swap,
                usecols=list(self._sample) if swap else range(len(self.names)),
                dtype=None if swap else dict.fromkeys(textual, object),
                na_values={index: list(MISSING) for index in self._sample},
                keep_default_na=False,
                **_exact_floats(),
            )
        except OverflowError:  # an integer of hundreds of digits
            return {}
        if not swap:
            self._texts.update({index: frame[index].to_numpy(dtype=object) for index in textual})
        return {
            index: column.to_numpy()
            for index, column in frame.items()
            if index in self._sample and column.dtype.kind in "iuf"
        }

    def _parse(self, swap_marks: bool, **settings: Any) -> pd.DataFrame:
        body, delimiter = self._body, self._records.delimiter.encode()
        if swap_marks:
            # pandas' own decimal="," would take 1.234 as well, and as a little over one.
            body, delimiter = body.translate(_SWAP_MARKS), delimiter.translate(_SWAP_MARKS)
        stream = io.BytesIO(body)
        stream.seek(self._start)
        with warnings.catch_warnings():
            # A column of mixed types is read again as text.
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            return pd.read_csv(
                stream,
                sep=delimiter.decode(),
                header=None,
                names=range(len(self.names)),
                nrows=self.rows,
                skip_blank_lines=False,
                engine="c",
                **settings,
            )


def _split(data: bytes, context: Context) -> Records:
    declared, data = split_sep_line(data if data.endswith(b"\n") else data + b"\n")
    if line := context.options.header_line:
        *above, rest = data.split(b"\n", min(line - 1, len(data)))
        if not rest.partition(b"\n")[0].strip():
            raise context.error(f"{context.flag('header_line', line)} names no line with text.")
        data = b"\n" * len(above) + rest  # blanked, so that the lines keep their numbers
    delimiter = choose_delimiter(data, declared, context)
    if delimiter == " ":
        data, delimiter = spaces_to_tabs(data), "\t"
    return Records(data, delimiter, context)


@cache
def _exact_floats() -> dict[str, str]:
    """Older pandas loses digits unless told not to; newer pandas deprecates the telling."""
    probes = ["0.30000000000000004", "0.000000000000000012345678"]
    parsed = pd.read_csv(io.StringIO("\n".join(probes)), header=None)[0].tolist()
    return {} if parsed == [float(probe) for probe in probes] else {"float_precision": "round_trip"}
