"""Bounded values in, the betting limit V on their mean out. docs/theory/limits.md proves it."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from pattern_bounds.arrays import Floats
from pattern_bounds.stats.upper_limit import in_unit_range

# Cover's stakes: the midpoint quantiles of the arcsine law.
STAKES = np.sin(np.pi * (np.arange(32) + 0.5) / 64) ** 2
# The search runs on t = −ln(1 − u). Beyond this, u rounds to 1.
LARGEST_T = 36.0
# The search aims this far above ln(1/δ), so that rounding cannot put it below.
LOG_MARGIN = 1e-8


def betting_limit(values: ArrayLike, delta: float, weights: ArrayLike | None = None) -> float:
    """V(x, w, δ): the u at which meanⱼ ∏ᵢ (1 + λⱼwᵢ(u − xᵢ)/(1 − u)) = 1/δ, erring upward.

    For independent (xᵢ, wᵢ) in [0,1]² with E[wᵢxᵢ] ≥ θ·E[wᵢ], Pr[V < θ at any n] ≤ δ (Ville).
    """
    if not 0 < delta < 1:
        raise ArithmeticError(f"The betting limit needs a level in (0, 1), not {delta}.")
    x = in_unit_range(values)
    w = np.ones_like(x) if weights is None else in_unit_range(weights)
    distinct, counts = np.unique(x + 1j * w, return_counts=True)
    x, w, n = distinct.real.copy(), distinct.imag.copy(), counts.astype(np.float64)
    if not (w * (1 - x)).any():
        return 1.0
    goal, t = -math.log(delta), _first_guess(x, w, n, delta)
    # The log wealth is convex and rising in t, so Newton's steps stay above the root once there.
    for _ in range(200):
        log_wealth, slope = _log_wealth(x, w, n, t)
        if goal <= log_wealth <= goal + 2 * LOG_MARGIN:
            break
        if log_wealth < goal and t == LARGEST_T:
            return 1.0
        step = (goal + LOG_MARGIN - log_wealth) / slope if slope > 0 else LARGEST_T
        if log_wealth > goal and t + step == t:
            break
        t = min(LARGEST_T, max(t + step, math.nextafter(t, math.inf)) if step > 0 else t + step)
    else:
        raise ArithmeticError("The betting limit's root was not found.")
    return min(1.0, math.nextafter(-math.expm1(-t), 1.0))


def _first_guess(x: Floats, w: Floats, counts: Floats, delta: float) -> float:
    total = float(counts @ w)
    mean = float(counts @ (w * x)) / total
    spread = math.sqrt(counts @ (w * (x - mean)) ** 2) / total
    nats = 2 - math.log(delta)
    guess = mean + math.sqrt(2 * nats) * spread + nats / total
    return -math.log1p(-min(guess, (1 + mean) / 2, 1 - 1e-12))


def _log_wealth(x: Floats, w: Floats, counts: Floats, t: float) -> tuple[float, float]:
    """The logarithm of the mixture at u = 1 − e⁻ᵗ, and its derivative in t."""
    gains = w * ((1 - x) * math.expm1(t) - x)
    rates = counts * w * (1 - x) * math.exp(t)
    logs, slopes = np.empty((2, len(STAKES)))
    for j, stake in enumerate(STAKES):
        returns = stake * gains
        logs[j] = counts @ np.log1p(returns)
        slopes[j] = stake * (rates @ (1 / (1 + returns)))
    total = float(logsumexp(logs))
    return total - math.log(len(STAKES)), float(np.exp(logs - total) @ slopes)
