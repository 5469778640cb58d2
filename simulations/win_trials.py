"""Simulated wins whose chances depend on the past in; how often the win share's limits fail out."""

from collections.abc import Callable

import numpy as np

from pattern_bounds.series.compare.bounds.wins import least_share

Random = np.random.Generator
# A law gives z[origin, run], its chance p given what was known at the origin, and the overlap.
Wins = tuple[np.ndarray, np.ndarray, int]
WinLaw = Callable[[Random, int, int], Wins]


def _reacting(chance: Callable[[np.ndarray, np.ndarray], np.ndarray], ties: float = 0) -> WinLaw:
    """`chance` sees the last result, and the wins less the losses so far."""

    def law(random: Random, origins: int, runs: int) -> Wins:
        results, chances = np.zeros((2, origins, runs))
        last, ahead = np.full(runs, 0.5), np.zeros(runs)
        for origin in range(origins):
            decided = chance(last, ahead)
            chances[origin] = ties / 2 + (1 - ties) * decided
            last = np.where(random.random(runs) < ties, 0.5, random.random(runs) < decided)
            results[origin], ahead = last, ahead + 2 * last - 1
        return results, chances, 1

    return law


def _overlapping(declared: int, horizon: int = 6) -> WinLaw:
    """An origin is won if a random walk rises over its window."""

    def law(random: Random, origins: int, runs: int) -> Wins:
        walk = random.normal(size=(origins + horizon, runs)).cumsum(axis=0)
        return 1.0 * (walk[horizon:] > walk[:origins]), np.full((origins, runs), 0.5), declared

    return law


WIN_LAWS: dict[str, WinLaw] = {
    "a fair coin": _reacting(lambda last, _: 0 * last + 0.5),
    "streaks": _reacting(lambda last, _: 0.15 + 0.7 * last),
    "worse when ahead": _reacting(lambda _, ahead: np.where(ahead > 2, 0.3, 0.6)),
    "a third are ties": _reacting(lambda last, _: 0.3 + 0.4 * last, ties=1 / 3),
    "overlapping horizons": _overlapping(declared=6),
}
# This breaks an assumption, and shows that the count can find failures.
MISDECLARED_WINS = _overlapping(declared=1)


def running_share(results: np.ndarray, overlap: int, level: float) -> np.ndarray:
    """The lower limit of the win share after every origin, for each run."""
    steps = np.zeros_like(results)
    for stream in range(overlap):
        won = results[stream::overlap].cumsum(axis=0)
        for count, row in enumerate(won, start=1):
            seen, places = np.unique(row, return_inverse=True)
            limits = np.array([least_share(wins, count, level / overlap) for wins in seen])
            row[:] = count * limits[places]
        steps[stream::overlap] = np.diff(won, axis=0, prepend=0)
    return steps.cumsum(axis=0) / np.arange(1, len(results) + 1)[:, None]


def win_failures(law: WinLaw, origins: int, runs: int, delta: float) -> float:
    """The share of runs in which either limit misses the mean chance so far, at any origin."""
    results, chances, overlap = law(np.random.default_rng(0), origins, runs)
    truth = chances.cumsum(axis=0) / np.arange(1, origins + 1)[:, None]
    lower, mirrored = (running_share(z, overlap, delta / 2) for z in (results, 1 - results))
    return float(((lower > truth) | (1 - mirrored < truth)).any(axis=0).mean())
