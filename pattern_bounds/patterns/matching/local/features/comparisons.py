"""Two records' numbers or codes in, a whole comparison level out, so that scoring is a look-up."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.matching.local.features.saved import (
    EMPTY,
    FEWEST_HOLDERS,
    TOP_LEVEL,
    LearnedColumn,
    Rarity,
)
from pattern_bounds.patterns.matching.local.features.values import Values

LEVELS_PER_DOUBLING = 8


@dataclass(frozen=True)
class Feature:
    """What was learned of a column, beside the values that it is applied to."""

    learned: LearnedColumn
    values: Values


class FieldComparison(Protocol):
    def __call__(self, left: Ints, right: Ints) -> Ints:
        """Symmetric levels from 0 (least alike) to TOP_LEVEL, or EMPTY if either cell is."""


def bits_of(items: Texts, rarity: Rarity) -> Floats:
    """Bits of surprise that a fit pattern holds each item."""
    holders = np.fromiter((rarity.holders.get(item, 0) for item in items), np.int64, len(items))
    return np.log2((rarity.patterns + FEWEST_HOLDERS) / np.maximum(holders, FEWEST_HOLDERS))


class Closeness:
    """The difference of two numbers, on a log scale that starts below the true pairs' gaps."""

    def __init__(self, feature: Feature) -> None:
        # Halved, so that no difference overflows.
        self._halves, self._unit = feature.values.numbers / 2, feature.learned.unit

    def __call__(self, left: Ints, right: Ints) -> Ints:
        gaps = np.abs(self._halves[left] - self._halves[right])
        with np.errstate(over="ignore"):
            steps = np.ceil(LEVELS_PER_DOUBLING * np.log2(1 + gaps / self._unit))
        levels = TOP_LEVEL - np.minimum(steps, TOP_LEVEL)
        return np.where(np.isnan(levels), EMPTY, levels).astype(np.uint8)


class Agreement:
    """Whether two values are equal and, if so, how rare that value is in the fit split."""

    def __init__(self, feature: Feature) -> None:
        self._codes = feature.values.codes
        bits = bits_of(feature.values.texts, feature.learned.values)
        # One more entry, for the code −1.
        levels = np.append(1 + LEVELS_PER_DOUBLING * bits, 0)
        self._if_equal = np.minimum(levels, TOP_LEVEL).astype(np.uint8)

    def __call__(self, left: Ints, right: Ints) -> Ints:
        first, second = self._codes[left], self._codes[right]
        levels = self._if_equal[first] * (first == second)
        levels[(first < 0) | (second < 0)] = EMPTY
        return levels
