"""A column's cells in, a field out: its kind, its distinct standard values, and each row's."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.kinds import CELLS_TO_JUDGE, ColumnKind, column_kind
from pattern_bounds.patterns.matching.features.spellings import SECONDS_A_DAY, Spelling, respelled
from pattern_bounds.patterns.matching.features.text import hashed, standardised
from pattern_bounds.reading.grid import first_rows
from pattern_bounds.reading.values.numbers import is_missing

# Beyond this, a float drops the last digits of a whole number.
LARGEST_WHOLE = 1e15
LATEST_DAY = 3e6
COMMON = 6
# A hash table that starts small stays in the cache, for a column of few values.
FEW_VALUES = 2**14
NUMERIC = ("number", "code", "date")


@dataclass(frozen=True)
class Field:
    """`codes` index the distinct values, whose last is the empty one: so an empty cell is −1.

    `texts` are their standard spellings, of these `lengths`. `written` is a spelling from the
    file, for a common value or a misfit. `numbers` are NaN where a value is no number or date.
    Term frequencies are those of the `counted` records. The texts' `hashes` are kept only until
    the records are in order.
    """

    name: str
    kind: ColumnKind
    codes: Ints
    texts: Texts
    lengths: Ints
    written: Texts
    numbers: Floats
    counted: Bools
    hashes: Ints | None = None

    @cached_property
    def counts(self) -> Ints:
        """How many counted records hold each value; 0 for the empty one."""
        return np.bincount(self.codes[self.counted & (self.codes >= 0)], minlength=len(self.texts))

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
    of_row, distinct, hashes = _distinct(cells)
    missing, copies = is_missing(distinct), np.bincount(of_row, minlength=len(distinct))
    kind, spelling = _kind(distinct, np.where(missing, 0, copies), options, kind)
    numbers = np.full(len(distinct), np.nan) if spelling is None else spelling.read(distinct)
    numbers = np.where(np.isfinite(numbers), numbers + 0.0, np.nan)
    texts = _spelled(kind, distinct, numbers)
    texts[missing] = ""
    # The empty text goes first to be numbered −1, and last among the values.
    texts = np.concatenate([[""], texts], dtype=object)
    text_hashes = hashed(texts)
    codes = pd.factorize(text_hashes)[0]
    firsts, codes = np.roll(first_rows(codes), -1), codes[1:].astype(np.int32) - 1
    texts, numbers = texts[firsts], np.r_[np.nan, numbers][firsts]
    # Only a common value or a misfit is ever quoted, and millions of other spellings fill memory.
    is_quoted = np.bincount(codes + 1, copies, len(texts))[1:] >= COMMON
    quoted = np.flatnonzero(is_quoted | np.isnan(numbers[:-1]) & (kind in NUMERIC))
    written = texts.copy()
    written[quoted] = distinct[firsts[quoted] - 1]
    lengths = np.fromiter(map(len, texts.tolist()), np.int32, len(texts))
    if spelling is None:
        numbers = np.broadcast_to(np.nan, len(texts))
    counted = np.ones(len(cells), dtype=bool)
    field = Field(
        name, kind, codes[of_row], texts, lengths, written, numbers, counted, text_hashes[firsts]
    )
    return field, hashes[of_row]


def _kind(
    distinct: Texts, copies: Ints, options: FileOptions, kind: ColumnKind | None
) -> tuple[ColumnKind, Spelling | None]:
    held = copies.cumsum()
    places = np.arange(0, held.max(initial=0), 1 + held.max(initial=0) // CELLS_TO_JUDGE)
    sample = distinct[np.searchsorted(held, places, side="right")]
    if kind is None:
        return column_kind(sample, options, short_codes=True)
    if kind in NUMERIC and len(sample):
        return kind, respelled("ymd" if kind == "date" else ".", sample, options)
    return kind, None


def _distinct(cells: Texts) -> tuple[Ints, Texts, Ints]:
    """Each cell's code, the distinct cells in the order of their hashes, and those hashes.

    Among ten million values, two share a hash in one column of 400,000.
    """
    # Equal cells are mostly one object, and addresses are far quicker to tell apart than texts.
    cells = cells.astype(object, copy=False)
    of_row = pd.factorize(np.frombuffer(cells.tobytes(), np.intp), size_hint=FEW_VALUES)[0]
    objects = cells[first_rows(of_row)[: len(cells)]]
    hashes, of_object = np.unique(hashed(objects), return_inverse=True)
    places = np.empty(len(hashes), dtype=np.intp)
    places[of_object] = np.arange(len(objects))
    return of_object[of_row], objects[places], hashes


def _spelled(kind: ColumnKind, cells: Texts, numbers: Floats) -> Texts:
    """Equal numbers and dates are spelled alike. A cell that is neither stays text."""
    texts = np.empty(len(cells), dtype=object)
    read = np.abs(numbers) < (LATEST_DAY if kind == "date" else LARGEST_WHOLE)
    if not read.any():
        return standardised(cells)
    texts[~read] = standardised(cells[~read])
    if kind == "date":
        seconds = np.round(numbers[read] * SECONDS_A_DAY).astype(np.int64).astype("datetime64[s]")
        dates = [text.removesuffix("T00:00:00") for text in seconds.astype(str).tolist()]
        texts[read] = standardised(np.array(dates, dtype=object))
    else:
        whole = read & (numbers == np.rint(numbers))
        texts[whole] = list(map(str, numbers[whole].astype(np.int64).tolist()))
        texts[read & ~whole] = list(map(repr, numbers[read & ~whole].tolist()))
    return texts
