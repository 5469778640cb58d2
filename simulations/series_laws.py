"""Simulated series of losses whose risk and β are known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter
from scipy.special import ndtr

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.mixing.dependence.models import (
    Beta,
    Exponential,
    GaussianAR1,
    Independent,
)

Rng = np.random.Generator


@dataclass(frozen=True)
class Law:
    """`draw(rng, steps, candidates)` gives losses in [0, 1], all with the same `risk`.

    `beta` bounds the coefficients of all the candidates together.
    """

    name: str
    risk: float
    beta: Beta
    draw: Callable[[Rng, int, int], Floats]


def redrawn_markov(
    rng: Rng, steps: int, candidates: int, correlation: float, mean: float = 0.1
) -> Floats:
    """0/1 losses that all stay, or are all drawn afresh, so that β(k) ≤ correlationᵏ."""
    spells = _spells(rng, steps, correlation)
    return (rng.random((spells[-1] + 1, candidates)) < mean)[spells].astype(np.float64)


def markov(correlation: float, mean: float = 0.1) -> Law:
    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        return redrawn_markov(rng, steps, candidates, correlation, mean)

    return Law(f"Markov {correlation:g}", mean, _geometric(correlation), draw)


def hidden_markov(
    correlation: float, calm: float = 0.02, stormy: float = 0.18, storms: float = 0.5
) -> Law:
    """Each candidate errs at one of two rates, as its own hidden chain says."""

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        rates = calm + (stormy - calm) * redrawn_markov(rng, steps, candidates, correlation, storms)
        return (rng.random(rates.shape) < rates).astype(np.float64)

    risk = calm + (stormy - calm) * storms
    return Law(f"hidden Markov {correlation:g}", risk, _geometric(correlation), draw)


def thresholded_ar1(correlation: float, mean: float = 0.1) -> Law:
    """One Gaussian AR(1) for all. A candidate errs while it lies in an arc of quantiles of its own.

    The first candidate's arc is the top `mean` of the distribution.
    """

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        ranks = ndtr(gaussian_ar1(rng, steps, correlation))[:, None]
        return ((ranks + np.arange(candidates) / candidates) % 1 > 1 - mean).astype(np.float64)

    return Law(f"thresholded AR(1) {correlation:g}", mean, GaussianAR1(correlation), draw)


def rare_large(correlation: float, chance: float = 0.002, usual: float = 0.01) -> Law:
    """Small uniform losses, and now and then a spell of the largest one."""

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        spikes = redrawn_markov(rng, steps, candidates, correlation, chance)
        return np.maximum(spikes, rng.uniform(0, 2 * usual, spikes.shape))

    risk = chance + (1 - chance) * usual
    return Law(f"rare large losses {correlation:g}", risk, _geometric(correlation), draw)


def missing_rows(correlation: float, if_right: float = 0.2, if_wrong: float = 0.2) -> Law:
    """Markov losses with whole spells lost, at a rate that may depend on the first one's loss.

    The other candidates are unaffected, so they are drawn at the first one's risk in complete rows.
    """
    mean = 0.1
    risk = mean * (1 - if_wrong) / (mean * (1 - if_wrong) + (1 - mean) * (1 - if_right))

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        spells = _spells(rng, steps, correlation)
        means = np.append(mean, np.full(candidates - 1, risk))
        losses = (rng.random((spells[-1] + 1, candidates)) < means).astype(np.float64)
        losses[rng.random(len(losses)) < np.where(losses[:, 0], if_wrong, if_right)] = np.nan
        return losses[spells]

    kind = "missing rows" if if_right == if_wrong else "informatively missing rows"
    return Law(f"{kind} {correlation:g}", risk, _geometric(correlation), draw)


def heavy_tailed(correlation: float) -> Law:
    """Pareto losses with index 1 between 0.001 and a cap of 1, kept and redrawn together."""
    least = 0.001

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        spells = _spells(rng, steps, correlation)
        return least / np.maximum(rng.random((spells[-1] + 1, candidates)), least)[spells]

    risk = least * (1 - np.log(least))
    return Law(f"heavy tails {correlation:g}", risk, _geometric(correlation), draw)


def drifting(first: float, last: float, step: bool) -> Law:
    """Independent 0/1 losses that are not stationary: their mean jumps midway, or climbs evenly."""

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        progress = np.linspace(0, 1, steps)[:, None]
        means = first + (last - first) * (progress.round() if step else progress)
        return (rng.random((steps, candidates)) < means).astype(np.float64)

    name = f"{'step' if step else 'trend'} from {first:g} to {last:g}"
    return Law(name, (first + last) / 2, Independent(), draw)


def gaussian_ar1(rng: Rng, steps: int, correlation: float) -> Floats:
    """Stationary from its first step, with variance 1."""
    shocks = rng.standard_normal(steps)
    shocks[1:] *= np.sqrt(1 - correlation**2)
    return lfilter([1.0], [1.0, -correlation], shocks)


def best_candidate(losses: Floats) -> int:
    return int(np.nansum(losses, axis=0).argmin())


def _spells(rng: Rng, steps: int, correlation: float) -> Ints:
    """For each step, how many redraws there have been."""
    return np.cumsum(rng.random(steps) >= correlation)


def _geometric(correlation: float) -> Beta:
    return Exponential(1.0, -np.log(correlation)) if correlation else Independent()
