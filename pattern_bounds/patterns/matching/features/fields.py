"""A column's cells in, a field out: its kind, its distinct standard values, and each row's."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.kinds import CELLS_TO_JUDGE, ColumnKind, column_kind
from pattern_bounds.patterns.matching.features.spellings import SECONDS_A_DAY, respelled
from pattern_bounds.patterns.matching.features.text import hashed, standardised
from pattern_bounds.reading.values.numbers import is_missing

# Beyond this, a float drops the last digits of a whole number.
LARGEST_WHOLE = 1e15
LATEST_DAY = 3e6


@dataclass(frozen=True)
class Field:
    """`codes` index the distinct values, whose last is the empty one: so an empty cell is −1.

    `texts` are their standard spellings, `written` one spelling from the file, and `numbers` are
    NaN where a value is no number or date. Term frequencies are those of the `counted` records.
    """

    name: str
    kind: ColumnKind
    codes: Ints
    texts: Texts
    written: Texts
    numbers: Floats
    counted: Bools

    @cached_property
    def counts(self) -> Ints:
        """How many counted records hold each value; 0 for the empty one."""
        return np.bincount(self.codes[self.counted & (self.codes >= 0)], minlength=len(self.texts))

    @cached_property
    def lengths(self) -> Ints:
        return np.fromiter(map(len, self.texts), np.int32, len(self.texts))

    @cached_property
    def mean_length(self) -> float:
        return float((self.counts * self.lengths).sum() / max(self.counts.sum(), 1))

    @cached_property
    def mean_words(self) -> float:
        return 1 + float(np.mean([text.count(" ") for text in self.texts[:CELLS_TO_JUDGE]]))

    @cached_property
    def is_wordy(self) -> bool:
        """Whether it holds names or phrases, and not categories or serial numbers."""
        some = self.texts[: min(CELLS_TO_JUDGE, len(self.texts) - 1)]
        held = sum(any(map(str.isalpha, text.split())) for text in some)
        return self.kind == "text" and 2 * held > len(some)

    @cached_property
    def collision(self) -> float:
        """The chance that two filled cells are equal."""
        filled = float(self.counts.sum())
        return float((self.counts * (self.counts - 1.0)).sum() + 1) / (filled * (filled - 1) + 1)

    def without(self, records: Bools) -> "Field":
        return replace(self, codes=np.where(records, -1, self.codes))


def read_field(
    name: str, cells: Texts, options: FileOptions, kind: ColumnKind | None = None
) -> tuple[Field, Ints]:
    """The field, as `kind` if a model has fixed that, and a hash of each cell as it is written."""
    of_row, distinct = pd.factorize(cells)
    hashes = hashed(distinct)
    order = np.argsort(hashes)
    distinct, hashes, of_row = distinct[order], hashes[order], np.argsort(order)[of_row]
    missing = is_missing(distinct)
    held = np.where(missing, 0, np.bincount(of_row, minlength=len(distinct))).cumsum()
    places = np.arange(0, held.max(initial=0), 1 + held.max(initial=0) // CELLS_TO_JUDGE)
    sample = distinct[np.searchsorted(held, places, side="right")]
    if kind is None:
        kind, spelling = column_kind(sample, options, short_codes=True)
    elif kind in ("number", "code", "date") and len(sample):
        spelling = respelled("ymd" if kind == "date" else ".", sample, options)
    else:
        spelling = None
    numbers = np.full(len(distinct), np.nan) if spelling is None else spelling.read(distinct)
    numbers = np.where(np.isfinite(numbers), numbers + 0.0, np.nan)
    texts = _spelled(kind, distinct, numbers)
    texts[missing | (texts == "")] = None
    codes, texts = pd.factorize(texts)
    firsts = np.unique(codes, return_index=True)[1][int((codes < 0).any()) :]
    field = Field(
        name,
        kind,
        codes.astype(np.int32)[of_row],
        np.append(texts, ""),
        np.append(distinct[firsts], ""),
        np.append(numbers[firsts], np.nan),
        np.ones(len(cells), dtype=bool),
    )
    return field, hashes[of_row]


def _spelled(kind: ColumnKind, cells: Texts, numbers: Floats) -> Texts:
    """Equal numbers and dates are spelled alike. A cell that is neither stays text."""
    texts = np.empty(len(cells), dtype=object)
    read = np.abs(numbers) < (LATEST_DAY if kind == "date" else LARGEST_WHOLE)
    texts[~read] = standardised(cells[~read])
    if kind == "date":
        seconds = np.round(numbers[read] * SECONDS_A_DAY).astype(np.int64).astype("datetime64[s]")
        dates = [text.removesuffix("T00:00:00") for text in seconds.astype(str).tolist()]
        texts[read] = standardised(np.array(dates, dtype=object))
    else:
        texts[read] = [repr(number).removesuffix(".0") for number in numbers[read].tolist()]
    return texts
