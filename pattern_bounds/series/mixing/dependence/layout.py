"""m, δ, K and β in; the independent blocks of the certified bound out. It never sees the data."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.mixing.dependence.ceiling import binomial_ceiling
from pattern_bounds.series.mixing.dependence.models import Beta

# The layout is tuned for 0/1 losses at this risk whose autocorrelation is β. Any layout is valid.
REFERENCE_RISK = 0.1
COUPLING_SHARES = np.array([0.003, 0.01, 0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8])
SPACED_POINTS = (2, 3, 4, 5, 6, 8, 10, 13, 16, 24, 32, 48, 64, 128)
EXCESS_SHARES_OF_SLACK = np.array([[0.003], [0.008], [0.02], [0.05]])
# A prime period keeps longer blocks from locking onto a daily or weekly cycle.
LONGEST_COMPOSITE_PERIOD = 12


@dataclass(frozen=True)
class BlockLayout:
    """`blocks` of `length` rows, `gap` rows apart. Each candidate is tested at `level`.

    With a `spacing`, block means are clipped, and `allowance` is added to make up for it. Of that,
    `excess` is the binomial part and the rest is β(spacing)/2.
    """

    blocks: int
    length: int
    gap: int
    coupling: float
    level: float
    spacing: int | None = None
    allowance: float = 0.0
    excess: float = 0.0

    def ceiling(self, risk: float) -> float:
        """Where block means may be clipped if the true risk is at most `risk`."""
        if self.spacing is None:
            return 1.0
        return float(binomial_ceiling(self.length // self.spacing, risk, self.excess))

    def block_sums(self, rows: Floats) -> Floats:
        """Block i starts at row i·(length + gap)."""
        windows = np.lib.stride_tricks.sliding_window_view(rows, self.length)
        return windows[:: self.length + self.gap][: self.blocks].sum(axis=1, dtype=np.float64)


def one_block(steps: int, delta: float, candidates: int) -> BlockLayout:
    """The layout that needs no assumption about β."""
    return BlockLayout(blocks=1, length=steps, gap=0, coupling=0.0, level=delta / candidates)


def choose_layout(
    steps: int, delta: float, candidates: int, beta: Beta, each_apart: bool = False
) -> BlockLayout:
    """The layout with the least projected slack.

    With `each_apart`, β describes one candidate's losses at a time, so each pays the coupling.
    """
    if beta(1) == 0:
        return BlockLayout(blocks=steps, length=1, gap=0, coupling=0.0, level=delta / candidates)
    search = _Search(steps, delta, candidates, beta, each_apart)
    best = search.best(_grid(steps, dense_up_to=LONGEST_COMPOSITE_PERIOD, ratio=1.06))
    if best and best.length + best.gap > LONGEST_COMPOSITE_PERIOD:
        best = search.best(_primes_around(best.length + best.gap))
    return best or one_block(steps, delta, candidates)


class Autocorrelation:
    """β on a grid of lags, read as the autocorrelation of some losses."""

    def __init__(self, beta: Beta, longest_lag: int) -> None:
        self.lags = _grid(longest_lag, dense_up_to=64, ratio=1.015)
        self.betas = np.minimum.accumulate(beta(self.lags))
        mass = self.betas * np.diff(self.lags, prepend=0)
        self._sums = np.cumsum(mass)
        self._moments = np.cumsum(mass * self.lags)

    def variance_of_mean(self, lengths: Ints | int) -> Floats:
        """(1 + 2·Σ_{k<a} (1 − k/a)·β(k))/a, the variance of a block's mean over that of a row."""
        sums = np.interp(lengths, self.lags, self._sums)
        moments = np.interp(lengths, self.lags, self._moments)
        return (1 + 2 * (sums - moments / lengths)) / lengths

    def at_most(self, lags: Ints) -> Floats:
        return self.betas[np.searchsorted(self.lags, lags, side="right") - 1]

    def first_below(self, levels: Floats) -> Ints:
        """The first lag of the grid whose β is within each level, or its last lag."""
        return self.lags[np.searchsorted(-self.betas, -levels).clip(max=len(self.lags) - 1)]


class _Search:
    def __init__(
        self, steps: int, delta: float, candidates: int, beta: Beta, each_apart: bool
    ) -> None:
        self.steps, self.beta = steps, beta
        self.budget = delta / candidates if each_apart else delta
        self.sharers = 1 if each_apart else candidates
        self.table = Autocorrelation(beta, steps)

    def best(self, periods: Ints) -> BlockLayout | None:
        """The best layout of two or more blocks whose length plus gap is one of `periods`."""
        blocks, lengths, gaps, levels = self._feasible(periods)
        if not len(blocks):
            return None
        variances = self.table.variance_of_mean(lengths) * REFERENCE_RISK * (1 - REFERENCE_RISK)
        projection = _Projection(blocks, variances, levels)
        plain = projection.slack(1.0)
        row, spacing, excess, least = int(plain.argmin()), None, 0.0, float(plain.min())
        excesses = EXCESS_SHARES_OF_SLACK * least
        for points in SPACED_POINTS:
            spacings = np.maximum(lengths // points, 1)
            ceilings = binomial_ceiling(points, min(1, REFERENCE_RISK + plain.min()), excesses)
            slacks = projection.slack(ceilings) + excesses + self.table.at_most(spacings) / 2
            slacks[:, lengths < points] = np.inf
            if slacks.min() < least:
                choice, row = divmod(int(slacks.argmin()), len(blocks))
                spacing, excess = int(spacings[row]), float(excesses[choice, 0])
                least = float(slacks.min())
        return self._exact(int(blocks[row]), int(lengths[row]), int(gaps[row]), spacing, excess)

    def _feasible(self, periods: Ints) -> tuple[Ints, Ints, Ints, Floats]:
        period = np.repeat(periods, len(COUPLING_SHARES))
        prices = np.tile(COUPLING_SHARES * self.budget, len(periods))
        gaps = self.table.first_below(prices / np.maximum((self.steps - 1) // period, 1)) - 1
        blocks = (self.steps + gaps) // period
        coupling = (blocks - 1) * self.table.at_most(gaps + 1)
        keep = (gaps < period) & (blocks > 1) & (coupling <= COUPLING_SHARES[-1] * self.budget)
        levels = (self.budget - coupling) / self.sharers
        return blocks[keep], (period - gaps)[keep], gaps[keep], levels[keep]

    def _exact(
        self, blocks: int, length: int, gap: int, spacing: int | None, excess: float
    ) -> BlockLayout:
        # Yu's lemma: making the blocks independent changes any probability by at most this.
        coupling = (blocks - 1) * self.beta(gap + 1)
        level = (self.budget - coupling) / self.sharers
        allowance = 0.0 if spacing is None else excess + self.beta(spacing) / 2
        return BlockLayout(blocks, length, gap, coupling, level, spacing, allowance, excess)


class _Projection:
    """U − mean is near the quantile of a normal error plus an exponential for an unseen block."""

    # This norm of the two parts matches that quantile within a few percent.
    POWER = 2.5

    def __init__(self, blocks: Ints, variances: Floats, levels: Floats) -> None:
        self.exponent = -np.log(levels)
        self.normal = (np.maximum(-ndtri(levels), 0) * np.sqrt(variances / blocks)) ** self.POWER
        self.unseen = -np.expm1(-self.exponent / blocks) / self.exponent

    def slack(self, ceiling: Floats | float) -> Floats:
        scale = (ceiling - REFERENCE_RISK) * self.unseen
        tail = (np.maximum(self.exponent - 1, 0) * scale) ** self.POWER
        return scale + (self.normal + tail) ** (1 / self.POWER)


def _grid(last: int, dense_up_to: int, ratio: float) -> Ints:
    count = 2 + int(math.log(last) / math.log(ratio))
    sparse = np.geomspace(1, last, count).round().astype(np.int64)
    return np.union1d(np.arange(1, min(last, dense_up_to) + 1), sparse)


def _primes_around(period: int, each_side: int = 3) -> Ints:
    below = filter(_is_prime, range(period, 1, -1))
    above = filter(_is_prime, itertools.count(period + 1))
    return np.array([*itertools.islice(below, each_side), *itertools.islice(above, each_side)])


def _is_prime(number: int) -> bool:
    return bool((number % np.arange(2, math.isqrt(number) + 1)).all())
