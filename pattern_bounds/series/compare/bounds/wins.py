"""Counts of origins won in; a confidence sequence for the win share out.

docs/theory/compare.md, Theorem 2, proves it.
"""

import functools
import math

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.stats.projection import fewest_units

# The stakes are fixed: the mean of the chances is random, so they cannot be tuned to it.
_CHANCES = np.sin(np.pi / 4 + np.pi * (np.arange(32) + 0.5) / 128) ** 2
ODDS = _CHANCES / (1 - _CHANCES)
HALVINGS = 44


@functools.lru_cache(maxsize=2**14)
def least_share(won: float, origins: int, level: float) -> float:
    """W(S, n, α), by bisection from below, so that it never passes the root."""
    low, high = 0.0, 1.0
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _rules_out(middle, won, origins, level) else (low, middle)
    return low


def _rules_out(share: float, won: float, origins: int, level: float) -> bool:
    log_wealth = won * np.log(ODDS) - origins * np.log1p(share * (ODDS - 1))
    return bool(np.logaddexp.reduce(log_wealth) >= math.log(len(ODDS) / level))


def share_limits(won: Floats, origins: Ints, level: float) -> tuple[float, float]:
    """From each stream's wins and origins. Each side of each stream fails with chance `level`."""
    streams, total = list(zip(won.tolist(), origins.tolist(), strict=True)), int(origins.sum())
    least, lost = (
        sum(n * least_share(n - wins if mirrored else wins, n, level) for wins, n in streams)
        for mirrored in (False, True)
    )
    return least / total, 1 - lost / total


def origins_to_prove(share: float, mark: float, level: float) -> int | None:
    """The origins of one stream on which winning this `share` would prove more than `mark`."""
    if share <= mark:
        return None
    return fewest_units(lambda origins: _rules_out(mark, share * origins, origins, level), start=1)
