"""A column's cells in, its kind and its standardised values out."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.matching.features.kinds import ColumnKind, column_kind, filled_sample
from pattern_bounds.patterns.matching.features.spellings import (
    SECONDS_A_DAY,
    Spelling,
    SpellingName,
    respelled,
)
from pattern_bounds.patterns.matching.local.features.saved import LearnedColumn
from pattern_bounds.reading.table import Table
from pattern_bounds.reading.values.numbers import is_missing

ACCENTS = re.compile("[\u0300-\u036f]")
PUNCTUATION = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Values:
    """One entry per observation. An empty cell has code −1 and number NaN.

    Equal values have equal `codes`, which index `texts` for the kinds that are compared as text.
    `misfits` are the observations whose cell is not of the kind, and so counts as empty.
    """

    name: str
    kind: ColumnKind
    spelling: SpellingName | None
    keeps_misfits: bool
    written: Texts
    codes: Ints
    texts: Texts
    numbers: Floats
    misfits: Ints

    def simplified(self, observations: Ints | slice) -> Texts:
        """The texts as they are compared; "" where empty."""
        return np.append(self.texts, "")[self.codes[observations]]

    @cached_property
    def words(self) -> tuple[Any, Texts]:
        """A sparse matrix of which text holds which word, and the words."""
        return word_matrix(self.texts)


def word_matrix(texts: Texts) -> tuple[Any, Texts]:
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    held = [{numbers.setdefault(word, len(numbers)) for word in text.split()} for text in texts]
    starts = np.cumsum([0, *map(len, held)])
    words = np.fromiter((word for some in held for word in some), np.int32, starts[-1])
    holds = csr_array((np.ones_like(words), words, starts), shape=(len(texts), len(numbers)))
    holds.sort_indices()
    return holds, np.array(list(numbers), dtype=object)


def read_fitted(
    table: Table, name: str, rows: Ints, fit_members: Ints, thorough: bool = False
) -> Values:
    """The column as the kind that the observations `fit_members` show."""
    cells = table.text(name, rows)
    kind, spelling = column_kind(cells[fit_members], table.context.options, thorough)
    if spelling is not None and spelling.guess:
        table.context.guess(*spelling.guess)
    keeps_misfits = thorough and kind in ("code", "date")
    return _read(name, cells, kind, spelling, keeps_misfits, keeps_marks=True)


def read_learned(table: Table, name: str, rows: Ints, column: LearnedColumn) -> Values:
    """The column `name` of another table, as the kind that was learned."""
    cells, spelling = table.text(name, rows), None
    if column.spelling is not None:
        # Sorted, so that the order of the rows changes nothing.
        sample = filled_sample(np.array(sorted(set(cells)), dtype=object))
        spelling = respelled(column.spelling, sample, table.context.options)
        if spelling.guess:
            table.context.guess(*spelling.guess)
    return _read(
        column.name, cells, column.kind, spelling, column.keeps_misfits, column.keeps_marks
    )


def _read(
    name: str,
    cells: Texts,
    kind: ColumnKind,
    spelling: Spelling | None,
    keeps_misfits: bool,
    keeps_marks: bool,
) -> Values:
    words = partial(_words, keeps_marks=keeps_marks)
    place_of, distinct = pd.factorize(cells)
    missing = unread = is_missing(distinct)
    numbers = np.full(len(distinct), np.nan)
    if spelling is not None:
        numbers = spelling.read(distinct)
        unread = ~np.isfinite(numbers)
        numbers = np.where(unread, np.nan, numbers)
    empty = missing if keeps_misfits else unread
    if kind == "number":
        codes, texts = pd.factorize(numbers)[0], distinct[:0]
    else:
        plain = _standard_dates(numbers) if kind == "date" else distinct
        simplified = np.array(list(map(SIMPLIFY.get(kind, words), plain)), dtype=object)
        simplified[unread & ~empty] = list(map(words, distinct[unread & ~empty]))
        simplified[empty] = None
        codes, texts = pd.factorize(simplified)
    return Values(
        name,
        kind,
        None if spelling is None else spelling.name,
        keeps_misfits,
        cells,
        codes.astype(np.int32)[place_of],
        texts,
        numbers[place_of],
        np.flatnonzero((empty & ~missing)[place_of]),
    )


def _standard_dates(days: Floats) -> Texts:
    """In one spelling, so that the file's own does not change the score."""
    seconds = np.round(np.nan_to_num(days) * SECONDS_A_DAY).astype(np.int64).astype("datetime64[s]")
    return np.array([text.removesuffix("T00:00:00") for text in seconds.astype(str)], dtype=object)


def _words(text: str, keeps_marks: bool) -> str:
    """Without case, accents or punctuation, unless punctuation is all there is."""
    if text.isascii():
        return PUNCTUATION.sub(" ", text.casefold()).strip() or text.strip() or "?"
    text = ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    kinds = "LMN" if keeps_marks else "LN"
    letters = (sign if unicodedata.category(sign)[0] in kinds else " " for sign in text.casefold())
    return " ".join("".join(letters).split()) or text.strip() or "?"


def _digits(text: str) -> str:
    """Spreadsheets drop a code's leading zeros, and data frames add a decimal."""
    return text.removesuffix(".0").replace(" ", "").lstrip("+0")


SIMPLIFY: dict[ColumnKind, Callable[[str], str]] = {"category": str.casefold, "code": _digits}
