"""Misses and false links in, their certified limits out. docs/theory/patterns.md has the proof."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.stats.bracketed_limit import bracketed_limit
from pattern_bounds.stats.limits import Limit
from pattern_bounds.stats.upper_limit import upper_limit

PAIRINGS = 15
# A declared tail is contradicted only by sizes that it makes rarer than this.
TAIL_FALSE_ALARM = 0.001


@dataclass(frozen=True)
class Tail:
    """Pr[size > b] ≤ c·rateᵇ for every b ≥ start."""

    c: float
    rate: float
    start: int


def kappa(n: float, max_size: int) -> float:
    """The price of dividing by a random number of outsiders, for n ≥ 3 patterns."""
    return (n - 1) / (n - 2) * (1 + (math.sqrt(max_size) - 1) ** 2 / (n - 1))


def tail_chance(n: float, c: float, rate: float, size: int) -> float:
    """n·C·λᴮ, capped at 1: a bound on the chance that one of n patterns is larger than B."""
    return math.exp(min(0.0, math.log(n) + math.log(c) + size * math.log(rate)))


def tail_size(n: float, delta: float, c: float, rate: float, start: int) -> tuple[int, float]:
    """The smallest B ≥ max(B₀, 1) with η = nCλᴮ ≤ min(δ/10, 0.001), and that η."""
    allowed = min(delta / 10, 0.001)
    solution = (math.log(allowed) - math.log(n) - math.log(c)) / math.log(rate)
    size = max(start, 1, math.floor(solution))
    # Both the solution and η carry rounding, so a tie is allowed to miss by that much.
    while tail_chance(n, c, rate, size) > allowed * (1 + 1e-12):
        size += 1
    return size, tail_chance(n, c, rate, size)


def tail_mean_size(c: float, rate: float, start: int) -> float:
    """Lemma 5.5 corrected: E size = Σ Pr[size > b] ≤ B₀ + Cλ^B₀/(1 − λ)."""
    return start + c * rate**start / (1 - rate)


def size_refuting(tail: Tail, sizes: Ints) -> int | None:
    """A size that too many patterns exceed for the tail to be believed, if there is one."""
    from scipy.special import bdtrc

    # The count above b only drops at an observed size, so the strongest test is just below one.
    edges = np.unique(sizes) - 1
    edges = edges[edges >= tail.start]
    if not len(edges):
        return None
    larger = len(sizes) - np.searchsorted(np.sort(sizes), edges, side="right")
    chances = [tail_chance(1, tail.c, tail.rate, int(edge)) for edge in edges]
    # The j-th size from B₀ on is tested at a share 1/(j(j + 1)), and the shares sum to 1.
    place = edges - tail.start + 1.0
    surprise = bdtrc(larger - 1, len(sizes), chances) * place * (place + 1)
    return int(edges[surprise.argmin()]) if surprise.min() < TAIL_FALSE_ALARM else None


def miss_limit(
    misses: Floats, delta: float, candidates: int, eta: float, limit: Limit = upper_limit
) -> float:
    """U₊ from one candidate's miss on each pattern. η is 0 unless a tail is assumed."""
    return min(1.0, limit(misses, (delta - eta) / (2 * candidates)) + eta)


def false_link_limit(
    links: Iterable[Floats],
    pair_sizes: Ints,
    *,
    n: int,
    max_size: int,
    delta: float,
    candidates: int,
    eta: float,
    limit: Limit = upper_limit,
) -> float:
    """U₋. Each row is a pairing: `links` holds its pairs' x, and `pair_sizes` their t."""
    level = (delta - eta) / (4 * candidates)
    limits = [limit(x, level, t / (2 * max_size)) for x, t in zip(links, pair_sizes, strict=True)]
    return min(1.0, kappa(n, max_size) * float(np.median(limits)) + eta)


def link_scale(sizes: Ints, max_size: int, level: float, limit: Limit) -> float:
    """κB/μ, for a lower limit μ on the mean size. It turns the mean of h into a false-link risk."""
    mean_size = max(1.0, max_size * (1 - limit(1 - sizes / max_size, level)))
    return kappa(len(sizes), max_size) * max_size / mean_size


def every_threshold_limits(
    misses: Floats,
    links: Iterable[Floats],
    sizes: Ints,
    max_size: int,
    delta: float,
    eta: float,
    limit: Limit,
) -> tuple[float, float]:
    """G₊ and G₋ at one of all real thresholds. `links` holds each pairing's h."""
    # The median of 15 fails 15/8 as often as one, so the levels add up: 1/4 + 5/8 + 1/8.
    miss = bracketed_limit(misses, (delta - eta) / 4, limit)
    link = float(np.median([bracketed_limit(h, (delta - eta) / 3, limit) for h in links]))
    scale = link_scale(sizes, max_size, (delta - eta) / 8, limit)
    return min(1.0, miss + eta), min(1.0, scale * link + eta)
