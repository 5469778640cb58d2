"""The betting limit for clipped blocks: Theorem 5 of docs/theory/series.md."""

import math

import numpy as np

from pattern_bounds.arrays import Floats

# Unlike V's, these do not scale with the range: a lower ceiling must never lower the wealth.
STAKES = 2.0 ** (np.arange(-24, 40) / 4)
BISECTIONS = 34
CELLS_AT_ONCE = 2**18
# The wealth must pass its goal by this much, so that rounding cannot put it there.
LOG_MARGIN = 1e-8


def clipped_betting(
    totals: Floats, weights: Floats, ceiling: float, allowance: float, level: float
) -> float:
    """The least u at which the wealth reaches 1/level, erring upward, or 1 if there is none."""
    distinct, counts = np.unique(totals + 1j * weights, return_counts=True)
    goal = math.log(len(STAKES) / level) + LOG_MARGIN

    def rejects(risk: float) -> bool:
        gains = np.maximum(risk * distinct.imag - distinct.real, risk - ceiling) - allowance
        stakes = STAKES[STAKES * (allowance - (risk - ceiling)) < 1]
        groups = np.array_split(stakes, 1 + len(stakes) * len(gains) // CELLS_AT_ONCE)
        logs = np.concatenate([np.log1p(np.outer(group, gains)) @ counts for group in groups])
        return bool(np.logaddexp.reduce(logs) >= goal)

    low, high = 0.0, 1.0
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        low, high = (low, middle) if rejects(middle) else (middle, high)
    return high
