"""A column's cells in, its kind out: number, code, date, category or text."""

import re
from typing import Literal

import numpy as np

from pattern_bounds.arrays import Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.spellings import (
    FITTING_SHARE,
    Spelling,
    best_spelling,
)
from pattern_bounds.reading.values.numbers import is_missing

ColumnKind = Literal["number", "code", "date", "category", "text", "empty"]

CELLS_TO_JUDGE = 2000
MOST_CATEGORIES = 30
# Postcodes and phone numbers: a typing error in the first digit is as small as one in the last.
CODE = re.compile(r"\+?\d[\d ]{3,}(\.0)?")
# House numbers and short postcodes are mistyped in the same way.
SHORT_CODE = re.compile(r"\+?\d[\d ]*(\.0)?")


def column_kind(
    cells: Texts, options: FileOptions, short_codes: bool = False
) -> tuple[ColumnKind, Spelling | None]:
    """The kind and, for numbers and dates, how they are spelled."""
    sample = filled_sample(cells)
    if not len(sample):
        return "empty", None
    if spelling := best_spelling(sample, options):
        code = SHORT_CODE if short_codes else CODE
        is_code = np.mean([bool(code.fullmatch(cell)) for cell in sample]) >= FITTING_SHARE
        return "code" if is_code else spelling.kind, spelling
    few = len(set(sample)) <= min(MOST_CATEGORIES, len(sample) / 4)
    return "category" if few else "text", None


def filled_sample(cells: Texts) -> Texts:
    filled = cells[~is_missing(cells)]
    return filled[:: 1 + len(filled) // CELLS_TO_JUDGE]
