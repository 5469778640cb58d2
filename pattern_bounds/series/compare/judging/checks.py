"""Scores in; signs that something declared is false out. They never narrow a limit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import bdtr

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.data.times.timeline import Timeline

Random = np.random.Generator

SHORTEST_WINDOW = 8
# The test of series that move together: its chance of a false alarm, and the work it may do.
FALSE_ALARMS, SHUFFLES, MOST_PAIRS = 0.02, 499, 3
MOST_ORIGINS, MOST_SERIES = 200, 60
# Errors two steps ahead that overlap by one step have an autocorrelation of at most ½.
STRONG, STANDARD_ERRORS = 0.5, 3
NEAR_THE_BEST, ROWS_INSPECTED = 2.5, 20_000


@dataclass(frozen=True)
class Reversal:
    """Of a stream's last `origins`, the model `lost` so many. It had won the share `before`."""

    lost: int
    origins: int
    before: float


def find_reversal(results: Ints, overlap: int, level: float) -> Reversal | None:
    """`results` are 1, 0 or −1 by origin, of which those in the latest origin's stream count.

    The wins of a window must be too few both for a fair coin and for the model's own record: a
    model that leads by rare large wins has always lost most origins.
    """
    latest_first = results[::-overlap]
    won, lost = (np.cumsum(latest_first == result) for result in (1, -1))
    windows = SHORTEST_WINDOW * 2 ** np.arange(((len(won) - 1) // SHORTEST_WINDOW).bit_length())
    found = []
    for window in windows.tolist():
        wins, played, total = (
            won[window - 1],
            won[window - 1] + lost[window - 1],
            won[-1] + lost[-1],
        )
        if total > played > 0 and (tail := bdtr(wins, played, 0.5)) <= level / len(windows):
            from scipy.stats import hypergeom  # slow to import, and seldom needed

            if hypergeom.cdf(wins, total, won[-1], played) <= level / len(windows):
                before = (won[-1] - wins) / (total - played)
                found.append((tail, Reversal(int(played - wins), window, before)))
    return min(found, key=lambda one: one[0])[1] if found else None


def series_move_together(
    sample: ScoredRows, pairs: Sequence[tuple[int, int]], random: Random
) -> bool:
    """Whether the origins' sums of differences vary more than with each series shuffled apart."""
    assert sample.series is not None
    pairs = pairs[:MOST_PAIRS]
    for pair in pairs:
        scores = sample.of(*pair)
        assert scores is not None
        grouping, origins = scores.grouping, scores.origins
        origin = grouping.origin - max(origins.count - MOST_ORIGINS, 0)
        late = origin >= 0
        series = pd.factorize(sample.series[grouping.rows[grouping.starts[late]]])[0]
        values = scores.difference(*pair).values[late]
        # Each series about its own mean, so that those which join late are no common shock.
        values -= (np.bincount(series, values) / np.bincount(series))[series]
        # Sums of independent series are independent, so several may share a row.
        table = np.zeros((min(series.max() + 1, MOST_SERIES), origin.max() + 1))
        np.add.at(table, (series % MOST_SERIES, origin[late]), values)
        table /= np.abs(table).max() or 1
        shuffles = _rotated if origins.overlap > 1 else _permuted, _flipped
        if all(_is_extreme(table, one, FALSE_ALARMS / len(pairs), random) for one in shuffles):
            return True
    return False


def _is_extreme(
    table: Floats, shuffle: Callable[[Floats, Random], Floats], level: float, random: Random
) -> bool:
    seen, matched = table.sum(axis=0).var() * (1 - 1e-9), 1
    for _ in range(SHUFFLES):
        matched += bool(shuffle(table, random).sum(axis=0).var() >= seen)
        if matched > level * (SHUFFLES + 1):
            return False
    return True


def _permuted(table: Floats, random: Random) -> Floats:
    return random.permuted(table, axis=1)


def _rotated(table: Floats, random: Random) -> Floats:
    """Overlapping windows make a series' differences autocorrelated, which a rotation keeps."""
    series, origins = table.shape
    places = (np.arange(origins) + random.integers(origins, size=(series, 1))) % origins
    return np.take_along_axis(table, places, axis=1)


def _flipped(table: Floats, random: Random) -> Floats:
    """An origin at which every series is wild, each in its own direction, stays so."""
    return table * random.choice([-1.0, 1.0], table.shape)


def error_autocorrelation(truth: Floats, values: Floats, timeline: Timeline) -> float | None:
    """That of the best models' errors from one step to the next, if it is strong for them all."""
    rows = slice(-ROWS_INSPECTED, None)
    points = values[..., rows] if values.ndim == 2 else values[..., rows].mean(axis=1)
    errors = pd.DataFrame((truth[rows] - points).T)
    sizes = errors.abs().mean()
    errors = errors.loc[:, sizes <= NEAR_THE_BEST * sizes.min()]
    # One for each series and step, about the series' mean and in units of its spread.
    errors = errors.groupby([timeline.series[rows], timeline.step[rows]]).mean()
    series, step = (errors.index.get_level_values(level).to_numpy() for level in (0, 1))
    by_series = errors.groupby(level=0)
    follows = np.flatnonzero((np.diff(series) == 0) & (np.diff(step) == 1))
    scaled = (errors - by_series.transform("mean")) / by_series.transform("std")
    # One long miss makes the errors autocorrelated, but not their ranks.
    least = min(_lag_one(one, follows) for one in (scaled, scaled.rank(pct=True) - 0.5))
    steps = len(np.unique(step[follows]))
    return least if least > max(STRONG, STANDARD_ERRORS / max(steps, 1) ** 0.5) else None


def _lag_one(errors: pd.DataFrame, follows: Ints) -> float:
    """The least over the columns, whose means are 0."""
    now, then = (errors.iloc[at].reset_index(drop=True) for at in (follows + 1, follows))
    sums = [(one * other).sum() for one, other in ((now, then), (now, now), (then, then))]
    return float((sums[0] / (sums[1] * sums[2]) ** 0.5).fillna(0).min())
