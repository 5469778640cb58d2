"""A column's cells, read as the kind that the fit split shows."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.learned.spellings import (
    FITTING_SHARE,
    SECONDS_A_DAY,
    Spelling,
    best_spelling,
)
from pattern_bounds.reading.numbers import is_missing
from pattern_bounds.reading.table import Table

Kind = Literal["number", "code", "date", "category", "text", "empty"]

CELLS_TO_JUDGE = 2000
MOST_CATEGORIES = 30
# Postcodes and phone numbers: a typing error in the first digit is as small as one in the last.
CODE = re.compile(r"\+?\d[\d ]{3,}(\.0)?")
ACCENTS = re.compile("[\u0300-\u036f]")
PUNCTUATION = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Cells:
    """One entry per observation. An empty cell has code −1 and number NaN.

    Equal values have equal `codes`, which index `texts` for the kinds that are compared as text.
    `misfits` are the observations whose cell is not of the kind, and so counts as empty.
    """

    name: str
    kind: Kind
    written: Texts
    codes: Ints
    texts: Texts
    numbers: Floats
    misfits: Ints


def learn_kind(table: Table, fit_cells: Texts) -> tuple[Kind, Spelling | None]:
    """The column's kind and, for numbers and dates, how they are spelled."""
    filled = fit_cells[~is_missing(fit_cells)]
    if not len(filled):
        return "empty", None
    sample = filled[:: 1 + len(filled) // CELLS_TO_JUDGE]
    if spelling := best_spelling(sample, table.context.options):
        is_code = np.mean([bool(CODE.fullmatch(cell)) for cell in sample]) >= FITTING_SHARE
        return "code" if is_code else spelling.kind, spelling
    few = len(set(sample)) <= min(MOST_CATEGORIES, len(sample) / 4)
    return "category" if few else "text", None


def read_cells(table: Table, name: str, rows: Ints, fit_members: Ints) -> Cells:
    cells = table.text(name)[rows]
    kind, spelling = learn_kind(table, cells[fit_members])
    place_of, distinct = pd.factorize(cells)
    missing = empty = is_missing(distinct)
    numbers = np.full(len(distinct), np.nan)
    if spelling is not None:
        numbers = spelling.read(distinct)
        empty = ~np.isfinite(numbers)
        numbers = np.where(empty, np.nan, numbers)
        if spelling.guess:
            table.context.guess(*spelling.guess)
    if kind == "number":
        codes, texts = pd.factorize(numbers)[0], distinct[:0]
    else:
        plain = _standard_dates(numbers) if kind == "date" else distinct
        simplified = np.array(list(map(SIMPLIFY.get(kind, _words), plain)), dtype=object)
        simplified[empty] = None
        codes, texts = pd.factorize(simplified)
    misfits = np.flatnonzero((empty & ~missing)[place_of])
    return Cells(name, kind, cells, codes[place_of], texts, numbers[place_of], misfits)


def _standard_dates(days: Floats) -> Texts:
    """In one spelling, so that the file's own does not change the score."""
    seconds = np.round(np.nan_to_num(days) * SECONDS_A_DAY).astype(np.int64).astype("datetime64[s]")
    return np.array([text.removesuffix("T00:00:00") for text in seconds.astype(str)], dtype=object)


def _words(text: str) -> str:
    """Without case, accents or punctuation, unless punctuation is all there is."""
    if not text.isascii():
        text = ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return PUNCTUATION.sub(" ", text.casefold()).strip() or text.strip() or "?"


def _digits(text: str) -> str:
    """Spreadsheets drop a code's leading zeros, and data frames add a decimal."""
    return text.removesuffix(".0").replace(" ", "").lstrip("+0")


SIMPLIFY: dict[Kind, Callable[[str], str]] = {"category": str.casefold, "code": _digits}
