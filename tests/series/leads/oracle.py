"""The bound of docs/theory/compare.md, one unit and one stake at a time."""

import math

from scipy.optimize import brentq
from scipy.special import logsumexp

MAIN = {j: 1 / (1 + ((j - 8) / 6) ** 2) for j in range(-20, 61)}
WEIGHTS = {j: (1 - 1e-7) * weight / sum(MAIN.values()) for j, weight in MAIN.items()}
WEIGHTS |= dict.fromkeys(range(61, 161), 1e-09)


def stream_lower(units, delta):
    """`units` are (d, lo, hi, size)."""
    idle = sum(lo for _, lo, hi, size in units if hi == lo or hi - lo < 1e-6 * size)
    units = [unit for unit in units if unit[2] - unit[1] >= 1e-6 * unit[3] and unit[2] > unit[1]]
    if not units:
        return idle
    stakes = {j: 2 ** (-j / 2) / (units[0][2] - units[0][1]) for j in WEIGHTS}
    wealth, total = dict.fromkeys(WEIGHTS, 0.0), 0.0
    for number, (d, lo, hi, _) in enumerate(units, start=1):
        centre = min(max(total / number, lo), hi)
        for j, stake in stakes.items():
            rise = min(centre - lo, 0.75 / stake)  # g − lo, which rounding must not swell
            wealth[j] += stake * (lo + rise) + math.log(1 + stake * (d - lo - rise))
        total += d

    def excess(m):
        terms = [math.log(WEIGHTS[j]) + wealth[j] - stakes[j] * m for j in WEIGHTS]
        return logsumexp(terms) + math.log(delta)

    least, most = (sum(unit[end] for unit in units) for end in (1, 2))
    return idle + (least if excess(least) <= 0 else brentq(excess, least, most, xtol=1e-13))


def limits(streams, delta):
    """The limits of the summed lead. Each side fails with probability `delta` in each stream."""
    mirrored = [[(-d, -hi, -lo, size) for d, lo, hi, size in units] for units in streams]
    return (
        sum(stream_lower(units, delta) for units in streams),
        -sum(stream_lower(units, delta) for units in mirrored),
    )
