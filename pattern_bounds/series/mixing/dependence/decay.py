"""A series in; how long it remembers out, by the autocorrelation of ever longer blocks' means.

Averaging removes fast noise and short cycles, so a faint but lasting dependence that no single lag
shows stands out between neighbouring blocks.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from pattern_bounds.arrays import Floats

# Fewer blocks than this cannot tell a correlation from chance.
FEWEST_BLOCKS = 16
# The chance, at each block length, that noise is taken for a slower decay.
FALSE_SLOWING = 0.003
# Losses that differ by less are constant but for rounding.
SMALLEST_RANGE = 1e-14
# Columns are taken a few at a time, because fresh memory costs more than the arithmetic.
GROUP_CELLS = 2**18


@dataclass(frozen=True)
class Decay:
    """The τ of an autocorrelation exp(−k/τ) that covers what the series shows.

    `material` follows a slow component only as far as it could move a bound. It is never below the
    time that the lag-1 autocorrelation gives.
    """

    time: float
    material: float


def slowest_decay(rows: Floats) -> Decay | None:
    """The slowest decay among the columns that vary, or None if none does.

    A column's τ starts from its lag-1 autocorrelation. It is raised whenever neighbouring blocks
    agree more than that τ and noise can explain.
    """
    if not len(rows):
        return None
    varying = np.flatnonzero(np.ptp(rows, axis=0) > SMALLEST_RANGE)
    if not len(varying):
        return None
    margin = -ndtri(FALSE_SLOWING / len(varying))
    width = max(1, GROUP_CELLS // len(rows))
    groups = (varying[start : start + width] for start in range(0, len(varying), width))
    decays = [_decay(rows[:, group].astype(np.float64, copy=False), margin) for group in groups]
    return Decay(max(decay.time for decay in decays), max(decay.material for decay in decays))


def _decay(columns: Floats, margin: float) -> Decay:
    """Overwrites `columns`."""
    means = columns.mean(axis=0)
    centred = np.subtract(columns, means, out=columns)
    times = -1 / np.log(np.abs(neighbour_correlation(centred)).clip(min=np.finfo(float).eps))
    material = float(times.max())
    for length, sums in _coarser(centred):
        observed = neighbour_correlation(sums)
        expected = block_correlation(times, length)
        slower = observed > expected + margin * np.sqrt((1 - expected**2) / len(sums))
        if slower.any():
            times[slower] = time_of_correlation(observed[slower], length)
            enough = _covering_times(sums, observed, means)
            material = max(material, float(np.minimum(times, enough)[slower].max()))
    return Decay(float(times.max()), material)


def neighbour_correlation(centred: Floats) -> Floats:
    """The lag-1 autocorrelation of each column, whose mean is already 0."""
    squares = np.einsum("tk,tk->k", centred, centred)
    products = np.einsum("tk,tk->k", centred[1:], centred[:-1])
    return np.divide(products, squares, out=np.zeros_like(squares), where=squares > 0)


def block_correlation(times: Floats, length: int) -> Floats:
    """The correlation of the means of neighbouring blocks, if the autocorrelation is exp(−k/τ)."""
    step, whole = -np.expm1(-1 / times), -np.expm1(-length / times)
    covariance = (1 - step) * whole**2
    variance = length * step * (2 - step) - 2 * (1 - step) * whole
    return covariance / variance


def time_of_correlation(correlations: Floats, length: int) -> Floats:
    """The inverse of `block_correlation`."""
    times = np.geomspace(0.02, 1e4 * length, 400)
    return np.exp(np.interp(correlations, block_correlation(times, length), np.log(times)))


def _covering_times(sums: Floats, correlations: Floats, means: Floats) -> Floats:
    """The τ at which the bound's slack covers the error of the mean, however slow its source.

    Whatever the spread of the losses, the slack is about 30·τ/m of the room above their mean. At
    this τ that is nearly four standard errors.
    """
    variances = np.einsum("tk,tk->k", sums, sums) * (1 + correlations) / (1 - correlations)
    return np.sqrt(variances) / np.maximum(1 - means, np.finfo(float).eps) / 8


def _coarser(sums: Floats) -> Iterator[tuple[int, Floats]]:
    """Sums over blocks of 2, 4, 8, … rows."""
    length = 1
    while len(sums) >= 2 * FEWEST_BLOCKS:
        sums, length = sums[:-1:2] + sums[1::2], 2 * length
        yield length, sums
