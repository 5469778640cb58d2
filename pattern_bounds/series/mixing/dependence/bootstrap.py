"""Losses in; an approximate bound out, from a block bootstrap over all candidates at once."""

import math
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.data.steps import complete_steps
from pattern_bounds.series.mixing.dependence.decay import Decay

METHOD = "studentised block bootstrap of the largest deviation over the candidates"
FEWEST_BLOCKS = 8
MOST_BLOCKS = 500
FEWEST_DRAWS = 999
MOST_DRAWS = 19_999
# The quantile is read from at least this many draws beyond it.
TAIL_DRAWS = 10
# Below this, the spread of block means is rounding error.
SMALLEST_VARIANCE = 1e-24


@dataclass(frozen=True)
class Bootstrap:
    bound: float
    method: str
    block_length: int
    draws: int


def bootstrap_bound(
    losses: Floats, selected: int, decay: Decay | None, delta: float, rng: np.random.Generator
) -> Bootstrap | None:
    """None if there is too little to resample, or δ is beyond the reach of the draws."""
    rows = complete_steps(losses)
    draws = max(FEWEST_DRAWS, math.ceil(min(TAIL_DRAWS / delta, 2 * MOST_DRAWS)) - 1)
    if draws > MOST_DRAWS or decay is None or np.ptp(rows[:, selected]) == 0:
        return None
    length = block_length(len(rows), decay.time)
    blocks = len(rows) // length
    if blocks < FEWEST_BLOCKS:
        return None
    means = rows[: blocks * length].reshape(blocks, length, -1).mean(axis=1, dtype=np.float64)
    picks = rng.integers(blocks, size=(draws, blocks))
    margin = _guarded(simultaneous_margins(means, picks, delta), means.mean(axis=0), selected)
    return Bootstrap(min(1.0, float(rows[:, selected].mean() + margin)), METHOD, length, draws)


def block_length(steps: int, decay_time: float) -> int:
    """√(mτ)/2 balances the variance lost at the blocks' ends, τ/length, against too few blocks."""
    return math.ceil(max(math.sqrt(steps * decay_time) / 2, 2 * decay_time, steps / MOST_BLOCKS))


def simultaneous_margins(means: Floats, picks: Ints, delta: float) -> Floats:
    """Each candidate's standard error, times the 1 − δ quantile of the largest studentised fall.

    `means` has a row for each block, and each row of `picks` lists the blocks of one resample.
    """
    draws, blocks = picks.shape
    cells = (picks + blocks * np.arange(draws)[:, None]).ravel()
    shares = np.bincount(cells, minlength=picks.size).reshape(picks.shape) / blocks
    deviations = means - means.mean(axis=0)
    squares = deviations**2
    # One more block like the most extreme: a resample that misses every rare loss keeps a spread.
    padding = np.maximum(squares.max(axis=0) / blocks, SMALLEST_VARIANCE)
    shifts = shares @ deviations
    spreads = np.sqrt(shares @ squares - shifts**2 + padding)
    falls = np.sort((-shifts / spreads).max(axis=1))
    quantile = falls[math.ceil((1 - delta) * (draws - 1))]
    return max(0.0, quantile) * np.sqrt(squares.mean(axis=0) + padding)


def _guarded(margins: Floats, risks: Floats, selected: int) -> float:
    """The selected candidate's margin, or the median among its close rivals if that is wider.

    The luck that makes a candidate the best also makes its losses look steady.
    """
    rivals = risks - margins <= risks[selected] + margins[selected]
    return max(float(margins[selected]), float(np.quantile(margins[rivals], 0.5, method="lower")))
