"""A model of β and the losses in; any lag at which they contradict it out.

The total variation between the law of (lossₜ, lossₜ₊ₖ) and the product of its marginals is at most
β(k), and binning the losses only lowers it.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.mixing.dependence.layout import Autocorrelation
from pattern_bounds.series.mixing.dependence.models import Beta

BINS = 4
MISSING_BIN = BINS
LAGS = np.union1d(2 ** np.arange(13), 3 * 2 ** np.arange(11))
# Shared among the lags. It is below 5% because the noise is only approximately normal.
FALSE_ALARM = 0.02


@dataclass(frozen=True)
class LagCheck:
    lag: int
    observed: float
    noise: float
    assumed: float

    @property
    def excess(self) -> float:
        return self.observed - self.noise - self.assumed


@dataclass(frozen=True)
class BetaCheck:
    """`refuted` is the lag at which the data exceed the model by most, if they do at any."""

    lags: tuple[LagCheck, ...]
    refuted: LagCheck | None


def check_beta(losses: Floats, selected: int, beta: Beta | None) -> BetaCheck:
    """With no model, β is taken as 1 and the noise is that of independent rows."""
    bins = binned(np.ascontiguousarray(losses[:, selected]))
    steps = len(bins)
    lags = LAGS[steps >= 4 * LAGS]
    if not len(lags):
        return BetaCheck((), None)
    shares = np.bincount(bins) / steps
    memory = 0.0 if beta is None else _summed(beta, steps)
    noises = _noise(shares[shares > 0], steps - lags, memory, FALSE_ALARM / len(lags))
    assumed = np.ones(len(lags)) if beta is None else beta(lags)
    checks = tuple(
        LagCheck(int(lag), observed_dependence(bins, int(lag)), float(noise), float(limit))
        for lag, noise, limit in zip(lags, noises, assumed, strict=True)
    )
    worst = max(checks, key=lambda check: check.excess)
    return BetaCheck(checks, worst if worst.excess > 0 else None)


def binned(series: Floats) -> Ints:
    """Each loss's quartile. Equal losses share a bin, and incomplete rows have their own."""
    complete = ~np.isnan(series)
    bins = np.full(len(series), MISSING_BIN, dtype=np.uint8)
    if complete.any():
        values = series[complete]
        edges = np.quantile(values, np.arange(1, BINS) / BINS, method="lower")
        # A value that fills several quartiles is parted from those below it as well as above.
        repeated = np.diff(edges, prepend=-1) == 0
        edges[repeated] = np.nextafter(edges[repeated], -1)
        bins[complete] = sum((values > edge).view(np.uint8) for edge in edges)
    return bins


def observed_dependence(bins: Ints, lag: int) -> float:
    """The total variation at one lag, but no more than that among the complete pairs.

    Outages alone are thus never held against the model.
    """
    # Counting bits is several times faster than np.bincount on a long series.
    earlier, later = _bits(bins[:-lag]), _bits(bins[lag:])
    counts = np.bitwise_count(earlier[:, None] & later).sum(axis=2, dtype=np.int64)
    return min(_total_variation(counts), _total_variation(counts[:BINS, :BINS]))


def _bits(bins: Ints) -> NDArray[np.uint64]:
    """[bin, word]: which rows lie in each bin."""
    packed = np.zeros((MISSING_BIN + 1, 8 * (len(bins) // 64 + 1)), dtype=np.uint8)
    for value, row in enumerate(packed):
        row[: -(-len(bins) // 8)] = np.packbits(bins == value)
    return packed.view(np.uint64)


def _total_variation(counts: Ints) -> float:
    joint = counts / max(counts.sum(), 1)
    return float(np.abs(joint - np.outer(joint.sum(axis=1), joint.sum(axis=0))).sum() / 2)


def _summed(beta: Beta, steps: int) -> float:
    """Σ (1 − k/m)·β(k)."""
    return max(0.0, float(Autocorrelation(beta, steps).variance_of_mean(steps) * steps - 1) / 2)


def _noise(shares: Floats, pairs: Ints, memory: float, level: float) -> Floats:
    """How far chance lifts the observed total variation, if the model of β is true."""
    if len(shares) < 2:
        return np.zeros(len(pairs))
    # For independent rows the table's error is Pearson's χ², spread over the cells.
    freedom = (len(shares) - 1) ** 2
    spread = float(np.sqrt(shares * (1 - shares)).sum()) ** 2
    independent = spread / 2 * np.sqrt(chdtri(freedom, level) / freedom / pairs)
    # The cells' variances sum to (1 − Σp²)², and their covariances at lag k to at most 2β(k).
    inflation = 1 + 4 * memory / (1 - float(shares @ shares)) ** 2
    # Counts in rare cells are Poisson, whose tail is longer than the normal one.
    rare = -math.log(level) / pairs
    return np.minimum(1.0, independent * math.sqrt(inflation) + rare)
