"""Losses in; an estimate of β out. Data can refute β but never certify it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.data.steps import complete_steps
from pattern_bounds.series.mixing.dependence.decay import Decay, slowest_decay
from pattern_bounds.series.mixing.dependence.models import Beta, Exponential

# A series shows its decay only if it has this many rows, and is this many decay times long.
FEWEST_ROWS = 600
DECAY_TIMES_NEEDED = 30
# A short series understates its decay time, and may have missed a slow regime altogether. So its
# τ is raised by up to 2τ + 10, which fades over a few thousand rows. The three numbers were set on
# simulated hidden chains whose regimes last about 100 rows.
DOUBT_FACTOR = 2
DOUBT_TIME = 10
DOUBT_ROWS = 3000
# A β₀ below 1 shortens the gaps. That is worth its risk only where they are long.
SHORTEST_DISCOUNTED_TIME = 20
LOWEST_START = 0.3


@dataclass(frozen=True)
class Estimate:
    """`beta` is None if the losses show no decay, and `cause` then says why."""

    beta: Beta | None
    decay: Decay | None
    cause: str = ""


def estimate_beta(losses: Floats) -> Estimate:
    """The slowest exponential envelope over the candidates whose losses vary."""
    rows = complete_steps(losses)
    decay = slowest_decay(rows)
    if decay is None:
        return Estimate(None, None, "The losses are constant, so β cannot be estimated.")
    # Decay times are measured in complete rows, and β counts every row.
    stretch = len(losses) / len(rows)
    needed = max(DECAY_TIMES_NEEDED * decay.material, FEWEST_ROWS)
    if len(rows) < needed:
        return Estimate(None, decay, _too_short(len(losses), needed * stretch))
    doubt = math.exp(-len(rows) / DOUBT_ROWS)
    time = stretch * (decay.material + doubt * (DOUBT_FACTOR * decay.material + DOUBT_TIME))
    beta = Exponential(_start(rows, time, doubt), _two_digits(1 / time, math.floor))
    return Estimate(beta, decay)


def _start(rows: Floats, time: float, doubt: float) -> float:
    """The envelope's β₀. A chain of 0/1 losses has β(k) = 2p(1 − p)·|ρ|ᵏ; other losses get 1."""
    if time < SHORTEST_DISCOUNTED_TIME or not ((rows == 0) | (rows == 1)).all():
        return 1.0
    means = rows.mean(axis=0)
    start = max(LOWEST_START, float(np.max(2 * means * (1 - means))))
    return round(start + (1 - start) * doubt, 2)


def _too_short(steps: int, needed: float) -> str:
    rows = round(_two_digits(needed, math.ceil))
    return f"{steps:,} steps are too few to estimate β, which takes roughly {rows:,}."


def _two_digits(value: float, rounding: Callable[[float], int]) -> float:
    exponent = math.floor(math.log10(value)) - 1
    return float(f"{rounding(value / 10**exponent)}e{exponent}")
