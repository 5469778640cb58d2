"""A mean, a variance and a sample size in, the U to expect out. A plan, not a guarantee."""

from bisect import bisect_left
from collections.abc import Callable

from scipy.special import betainccinv

MOST_UNITS = 10**12


def projected_limit(
    units: float, risk: float, variance: float, level: float, ceiling: float = 1.0
) -> float:
    """U for values with this mean and variance that take two values, the higher at `ceiling`.

    U is then a rescaled Clopper–Pearson limit. It is exact for 0/1 losses and for constant ones.
    """
    if risk >= ceiling:
        return risk
    low = max(0.0, risk - variance / (ceiling - risk))
    high_units = units * (risk - low) / (ceiling - low)
    return low + (ceiling - low) * float(betainccinv(high_units + 1, units - high_units, level))


def fewest_units(enough: Callable[[int], bool], start: int = 1) -> int | None:
    """Where `enough` turns true, from `start` on. None if that is beyond MOST_UNITS."""
    low = high = start
    while not enough(high):
        if high >= MOST_UNITS:
            return None
        low, high = high + 1, min(4 * high, MOST_UNITS)
    return low + bisect_left(range(low, high), True, key=enough)
