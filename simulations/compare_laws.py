"""Simulated forecasts whose expected losses, given what was known at each origin, are exact."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtr

from pattern_bounds.series.input_options import LossName

Random = np.random.Generator


@dataclass(frozen=True)
class Run:
    """`truth[origin, row]`, and `forecasts` and their `expected` losses by [model, origin, row].

    An origin's rows are steps ahead if they `overlap`, and else series. An expected loss may be off
    by an amount that all models share.
    """

    truth: np.ndarray
    forecasts: np.ndarray
    expected: np.ndarray
    overlap: int = 1
    independent_series: bool = False
    loss: LossName = "absolute"

    def table(self) -> pd.DataFrame:
        origin, row = (part.ravel() for part in np.indices(self.truth.shape))
        series, ahead = (0 * row, row + 1) if self.overlap > 1 else (row, 1)
        keys = {"unique_id": series + 1000, "ds": origin + ahead, "cutoff": origin}
        models = {f"model{k}": forecast.ravel() for k, forecast in enumerate(self.forecasts)}
        return pd.DataFrame({**keys, "y": self.truth.ravel(), **models})


def _normal(
    mean: np.ndarray, spread: np.ndarray | float, noise: np.ndarray, misses: np.ndarray
) -> Run:
    """The outcome is mean + spread·noise, and each forecast lies `misses` from the mean."""
    z = misses / spread
    expected = spread * (z * (2 * ndtr(z) - 1) + np.sqrt(2 / np.pi) * np.exp(-(z**2) / 2))
    return Run(mean + spread * noise, mean + misses, expected)


def _misses(random: Random, origins: int, rows: int = 1, models: int = 2) -> np.ndarray:
    return random.normal(0, 0.5, (models, origins, rows))


def independent(random: Random, origins: int, models: int = 2) -> Run:
    noise = random.normal(size=(origins, 1))
    return _normal(0 * noise, 1, noise, _misses(random, origins, models=models))


def drift(random: Random, origins: int) -> Run:
    """A random walk whose steps grow twentyfold, and a model that goes from best to worst."""
    noise, time = random.normal(size=(origins, 1)), np.linspace(0, 1, origins)[:, None]
    spread = 20**time
    level = np.cumsum(spread * noise, axis=0) - spread * noise
    misses = spread * (0.2 * _misses(random, origins) + np.stack([time, 0 * time - 0.5]))
    return _normal(level, spread, noise, misses)


def regimes(random: Random, origins: int) -> Run:
    """A large outcome switches the regime. Each model suits one, and the second is wilder."""
    noise = random.normal(size=(origins, 1))
    switches = noise > 2.2
    wild = (np.cumsum(switches, axis=0) - switches) % 2
    misses = 0.2 * _misses(random, origins) + np.stack([3.0 * wild, wild - 1.0])
    return _normal(10.0 * wild, 1 + 4.0 * wild, noise, misses)


def heavy_tails(random: Random, origins: int) -> Run:
    """Cauchy outcomes, which have no mean loss, and forecasts with no variance."""
    forecasts = random.standard_t(1.5, (2, origins, 1))
    expected = (2 * forecasts * np.arctan(forecasts) - np.log1p(forecasts**2)) / np.pi
    return Run(random.standard_cauchy((origins, 1)), forecasts, expected)


def rare_events(random: Random, origins: int) -> Run:
    """A model that nearly rules out a 1% event leads until the event comes."""
    chance = 0.01
    forecasts = random.uniform(0.5, 1.5, (2, origins, 1)) * [[[chance / 10]], [[2 * chance]]]
    truth = 1.0 * (random.random((origins, 1)) < chance)
    return Run(truth, forecasts, (forecasts - chance) ** 2, loss="brier")


def overlapping(random: Random, origins: int, horizon: int = 6) -> Run:
    """A random walk, forecast 1 to 6 steps ahead at every step, too high or too low."""
    walk, ahead = np.cumsum(random.normal(size=origins + horizon)), np.arange(1, horizon + 1)
    last, spread = walk[:origins, None], np.sqrt(ahead)
    noise = (walk[np.arange(origins)[:, None] + ahead] - last) / spread
    misses = 0.2 * _misses(random, origins, horizon) + [[[0.5]], [[-0.5]]]
    return replace(_normal(last, spread, noise, misses), overlap=horizon)


def moving_together(random: Random, origins: int, shared: float = 0.8) -> Run:
    """Twenty series, with this share of their variance in common."""
    own, common = random.normal(size=(origins, 20)), random.normal(size=(origins, 1))
    noise = np.sqrt(1 - shared) * own + np.sqrt(shared) * common
    return _normal(0 * noise, 1, noise, 0.2 * _misses(random, origins, 20) + [[[0.5]], [[-0.5]]])


def independent_series(random: Random, origins: int, shared: float = 0) -> Run:
    return replace(moving_together(random, origins // 20, shared), independent_series=True)


Law = Callable[[Random, int], Run]
LAWS: dict[str, Law] = {
    "independent": independent,
    "drift": drift,
    "regime switches": regimes,
    "heavy tails": heavy_tails,
    "rare events, Brier score": rare_events,
    "overlapping horizons": overlapping,
    "20 series that move together": moving_together,
    "20 independent series, declared": independent_series,
    "the best of 50": lambda random, origins: independent(random, origins // 3, models=50),
}
# These break an assumption, and show that the count can find failures.
MISDECLARED: dict[str, Law] = {
    "overlap taken as none": lambda *given: replace(overlapping(*given), overlap=1),
    "series that move together, declared independent": lambda *given: independent_series(
        *given, 0.8
    ),
}
