"""A column's fit split in, the reason to leave it out (an id, a constant) or none out."""

import re

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.batches import crossed
from pattern_bounds.patterns.matching.features.prepared import ID_NAME
from pattern_bounds.patterns.matching.local.features.values import Values
from pattern_bounds.patterns.matching.local.learn.split import TrainingRecords, pairs_within

SERIAL = re.compile(r"(?=.*\d)[\w#:/-]+")
FEWEST_TO_JUDGE = 6
SELDOM = 0.1
NEARLY_ALL = 0.99
# Measurements in whole numbers would repeat. No repeat among this many expected is no accident.
EXPECTED_REPEATS = 7


def uninformative(cells: Values, split: TrainingRecords) -> str | None:
    """The reason why the column cannot tell one pair from another, if there is one."""
    codes = cells.codes[split.members]
    if (codes < 0).all():
        return "empty in the fit split"
    if codes.max() == codes[codes >= 0].min():
        return "constant in the fit split"
    return None


def identifying(cells: Values, split: TrainingRecords) -> str | None:
    """The reason to take the column for an id, whose order often gives the labels away."""
    filled, values = _filled(cells, split)
    patterns, collections = split.patterns[filled], split.collections[filled]
    sharing = pairs_within(crossed(patterns, values))
    if ID_NAME.search(cells.name.strip()) and sharing <= SELDOM * pairs_within(patterns):
        return "an id"
    if len(values) < FEWEST_TO_JUDGE or pairs_within(crossed(collections, values)):
        return None
    if cells.kind in ("text", "category"):
        return "an id" if all(map(SERIAL.fullmatch, cells.written[split.members[filled]])) else None
    if cells.kind in ("number", "code") and _counts_rows(cells, split, filled):
        return "a row counter"
    return None


def repeats_label(cells: Values, split: TrainingRecords) -> bool:
    """Whether two fit records share a value when they share a pattern, and only then."""
    filled, values = _filled(cells, split)
    patterns = split.patterns[filled]
    both = pairs_within(crossed(patterns, values))
    agreeing = pairs_within(crossed(split.collections[filled], values))
    return both > 1 and both >= NEARLY_ALL * max(agreeing, pairs_within(split.patterns))


def _filled(cells: Values, split: TrainingRecords) -> tuple[Ints, Ints]:
    codes = cells.codes[split.members]
    return np.flatnonzero(codes >= 0), codes[codes >= 0]


def _counts_rows(cells: Values, split: TrainingRecords, filled: Ints) -> bool:
    """Whether distinct numbers lie as densely as a counter's, overall or in each collection.

    Their places in the file are no evidence: shuffling the rows must change nothing.
    """
    numbers = cells.numbers[split.members[filled]]
    if (numbers != np.rint(numbers)).any() or np.abs(numbers).max() > 2**53:
        return False
    starts = np.flatnonzero(np.diff(split.collections[filled], prepend=-1))
    spans = np.maximum.reduceat(numbers, starts) - np.minimum.reduceat(numbers, starts) + 1
    if len(starts) > 1 and spans.sum() <= 1.25 * len(numbers):
        return True
    count, span = len(numbers), np.ptp(numbers) + 1
    return len(np.unique(numbers)) == count and bool(
        span <= 2 * count / split.share_of_units or count**2 / (2 * span) >= EXPECTED_REPEATS
    )
