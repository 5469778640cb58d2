"""The bound of docs/theory/compare.md, one unit and one stake at a time."""

import math
from decimal import Decimal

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


def pinball(quantile, outcome, forecast):
    return (outcome - forecast) * (quantile - (outcome < forecast))


def row_difference(loss, outcome, a, b):
    """(d, lo, hi) of one row. For `interval`, a forecast is the two ends of an 80% interval."""
    if loss == "interval":
        scores = [u - v + 10 * (max(v - outcome, 0) + max(outcome - u, 0)) for v, u in (a, b)]
        terms = [
            sorted(10 * (pinball(q, far, y) - pinball(q, far, x)) for far in (-1e4, 1e4))
            for q, x, y in zip((0.1, 0.9), a, b, strict=True)
        ]
        return scores[1] - scores[0], sum(t[0] for t in terms), sum(t[1] for t in terms)
    if loss == "squared":  # capped at 4
        reach = min(4, 4 * abs(a - b))
        return min(4, (outcome - b) ** 2) - min(4, (outcome - a) ** 2), -reach, reach
    return abs(outcome - b) - abs(outcome - a), -abs(a - b), abs(a - b)


def mean_limits(rows, by_series, delta):
    """Estimate, lower and upper from rows of (cutoff, time, series, d, lo, hi).

    Each side may fail with probability `delta`.
    """
    cutoffs = sorted({row[0] for row in rows})
    ends = [max(row[1] for row in rows if row[0] == cutoff) for cutoff in cutoffs]
    overlap = 1
    while any(end > later for end, later in zip(ends, cutoffs[overlap:], strict=False)):
        overlap += 1
    streams = [[] for _ in range(overlap)]
    for number, cutoff in enumerate(cutoffs):
        groups = {}
        for row in rows:
            if row[0] == cutoff:
                groups.setdefault(row[2] if by_series else "", []).append(row[3:])
        for _, group in sorted(groups.items()):
            means = [sum(column) / len(group) for column in zip(*group, strict=True)]
            streams[number % overlap].append((*means, 0))
    values = [unit[0] for units in streams for unit in units]
    return [total / len(values) for total in (sum(values), *limits(streams, delta / overlap))]


def least_win_share(won, origins, delta):
    """W(S, n, δ), with no logarithms."""
    chances = [math.sin(math.pi / 4 + math.pi * (j + 0.5) / 128) ** 2 for j in range(32)]
    odds = [chance / (1 - chance) for chance in chances]

    def excess(p):
        # Decimals, since a float cannot hold the largest odds to these powers.
        terms = (
            Decimal(o) ** int(won) * Decimal(o ** (won % 1)) / Decimal(1 + p * (o - 1)) ** origins
            for o in odds
        )
        return float(min(sum(terms) / 32, 10**9)) - 1 / delta

    return brentq(excess, 0, 1, xtol=1e-14) if excess(0) > 0 else 0


def wins(scores, rival_scores, overlap, delta):
    """Won, lower and upper from each origin's scores. Each side fails with probability `delta`."""
    pairs = zip(scores, rival_scores, strict=True)
    results = [1 if a < b else 0 if b < a else 0.5 for a, b in pairs]
    streams = [results[first::overlap] for first in range(overlap)]
    lower = sum(len(z) * least_win_share(sum(z), len(z), delta / overlap) for z in streams)
    lost = sum(len(z) * least_win_share(len(z) - sum(z), len(z), delta / overlap) for z in streams)
    return sum(results), lower / len(results), 1 - lost / len(results)
