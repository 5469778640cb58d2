"""Ways to compare two cells. Each gives a small whole level, so that scoring is a look-up."""

from typing import Protocol

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.candidates.batches import crossed
from pattern_bounds.patterns.learned.split import FitSplit, Pairs

TOP_LEVEL = 254
EMPTY = 255
LEVELS_PER_DOUBLING = 8
# A fit value is held by its own pattern, and a new value by none. The floor hides that difference.
FEWEST_HOLDERS = 3


class Comparison(Protocol):
    def __call__(self, left: Ints, right: Ints) -> Ints:
        """Symmetric levels from 0 (least alike) to TOP_LEVEL, or EMPTY if either cell is."""


class Closeness:
    """The difference of two numbers, on a log scale that starts below the true pairs' gaps."""

    def __init__(self, values: Floats, split: FitSplit, true_pairs: Pairs) -> None:
        # Halved, so that no difference overflows.
        self._halves = values / 2
        seen = self._halves[split.members]
        steps = np.diff(np.unique(seen[~np.isnan(seen)]))
        gaps = np.abs(self._halves[true_pairs.left] - self._halves[true_pairs.right])
        gaps = gaps[gaps > 0] if (gaps > 0).any() else steps
        low, high = np.nanquantile(seen, (0.25, 0.75), method="lower")
        # The levels span 32 doublings, which rounding noise in true pairs must not use up.
        finest = (high - low) / 2**26
        self._unit = max(np.quantile(gaps, 0.05, method="lower") if len(gaps) else 1.0, finest)

    def __call__(self, left: Ints, right: Ints) -> Ints:
        gaps = np.abs(self._halves[left] - self._halves[right])
        with np.errstate(over="ignore"):
            steps = np.ceil(LEVELS_PER_DOUBLING * np.log2(1 + gaps / self._unit))
        levels = TOP_LEVEL - np.minimum(steps, TOP_LEVEL)
        return np.where(np.isnan(levels), EMPTY, levels).astype(np.uint8)


class Agreement:
    """Whether two values are equal and, if so, how rare that value is in the fit split."""

    def __init__(self, codes: Ints, split: FitSplit) -> None:
        self._codes = codes
        fit_codes = codes[split.members]
        filled = fit_codes >= 0
        bits = rarity(fit_codes[filled], split.patterns[filled], int(codes.max()) + 1)
        self._if_equal = np.minimum(1 + LEVELS_PER_DOUBLING * bits, TOP_LEVEL).astype(np.uint8)

    def __call__(self, left: Ints, right: Ints) -> Ints:
        first, second = self._codes[left], self._codes[right]
        levels = self._if_equal[first] * (first == second)
        levels[(first < 0) | (second < 0)] = EMPTY
        return levels


def rarity(items: Ints, patterns: Ints, item_count: int) -> Floats:
    """Bits of surprise that a fit pattern holds each item, given which pattern holds which."""
    once_each = np.unique(crossed(items, patterns), return_index=True)[1]
    holders = np.maximum(np.bincount(items[once_each], minlength=item_count), FEWEST_HOLDERS)
    return np.log2((len(np.unique(patterns)) + FEWEST_HOLDERS) / holders)
