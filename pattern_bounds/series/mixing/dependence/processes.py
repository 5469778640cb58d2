"""Stationary processes with short and long memory, as the variances of their cosine waves.

Time is counted in windows, of which a series has WINDOWS. Wave 0 is the mean.
"""

import functools
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats

WINDOWS = 512
WAVES = 256
# Time constants of an autocorrelation exp(−k/τ). A short one fits into the series 64 times.
SHORT_TIMES = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0)
LONG_TIMES = (16.0, 32.0, 64.0, 128.0, 256.0)
HURSTS = (0.65, 0.75, 0.8, 0.85, 0.9, 0.95)
# What the slower part of a process adds to the longest wave, as a multiple of the faster part.
STRENGTHS = 2.0 ** np.arange(-1, 13)


@dataclass(frozen=True)
class Processes:
    """One row for each process, whose variances are known up to a factor.

    `precisions` are the reciprocals of those of waves 1 on. `log_weights` hold the terms of its
    weight that the data does not change: the prior, and the constant of the normal density.
    """

    variances_of_mean: Floats
    precisions: Floats
    log_weights: Floats
    has_long_memory: Bools


@functools.cache
def processes() -> Processes:
    short = wave_variances(np.array([exponential(time) for time in SHORT_TIMES]))
    slow = wave_variances(np.array([exponential(time) for time in LONG_TIMES]))
    fractal = wave_variances(np.array([fractional(hurst) for hurst in HURSTS]))
    two_short = np.vstack([_sums(short[[k]], short[k + 1 :]) for k in range(len(short) - 1)])
    # The weights were set on the simulated laws that the docs name.
    groups = (
        (short, 0.4, False),
        (two_short, 0.35, False),
        (_sums(short[[0, 1, 2, 3, 5, 7, 9]], np.vstack([slow, fractal])), 0.1, True),
        (_sums(short[:1], fractal, STRENGTHS[3:]), 0.15, True),
    )
    variances = np.vstack([rows for rows, _, _ in groups])
    prior = np.concatenate([np.full(len(rows), weight / len(rows)) for rows, weight, _ in groups])
    return Processes(
        variances[:, :1],
        1 / variances[:, 1:],
        (np.log(prior) - np.log(variances[:, 1:]).sum(axis=1) / 2)[:, None],
        np.concatenate([np.full(len(rows), long) for rows, _, long in groups]),
    )


@functools.cache
def cosines() -> Floats:
    """[wave, window] for the waves from 1 on, each of length 1."""
    angles = np.pi * np.outer(np.arange(1, WAVES + 1), np.arange(WINDOWS) + 0.5) / WINDOWS
    return np.sqrt(2 / WINDOWS) * np.cos(angles)


def wave_variances(covariances: Floats) -> Floats:
    """From `covariances[process, lag]`, in units of the variance of wave 1."""
    variances = covariances @ _overlaps().T
    return variances / variances[:, 1:2]


def exponential(time: float) -> Floats:
    """The covariances of the window means of a process with this time constant, up to a factor."""
    lags = np.arange(WINDOWS)
    if not time:
        return (lags == 0).astype(np.float64)
    lost = -np.expm1(-1 / time)
    return np.where(lags == 0, 2 * (1 / time - lost), lost**2 * np.exp(-(lags - 1) / time))


def fractional(hurst: float) -> Floats:
    """The covariances of fractional Gaussian noise, which averaging leaves as they are."""
    return np.diff(np.abs(np.arange(-1.0, WINDOWS + 1)) ** (2 * hurst), 2) / 2


@functools.cache
def _overlaps() -> Floats:
    """[wave, lag]: the wave's products, summed over the ordered pairs of windows so far apart."""
    lags = np.arange(WINDOWS)
    angles = np.pi * np.arange(1, WAVES + 1)[:, None] / WINDOWS
    waves = (WINDOWS - lags) * np.cos(angles * lags) - np.sin(angles * lags) / np.sin(angles)
    return np.vstack([(WINDOWS - lags) / WINDOWS, waves]) * np.where(lags, 2, 1) / WINDOWS


def _sums(faster: Floats, slower: Floats, strengths: Floats = STRENGTHS) -> Floats:
    sums = faster[:, None, None] + slower[:, None] * strengths[:, None]
    return sums.reshape(-1, WAVES + 1)
