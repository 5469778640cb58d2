"""Bounded values in, the upper confidence limit U on their mean out, by Gaffke's test."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri_exp

from pattern_bounds.arrays import Floats
from pattern_bounds.stats.exponential_sum import log_tail
from pattern_bounds.stats.log_product import tallied

# The search stops where the tail is below δ by at most this share, or the bracket is this narrow.
TAIL_TOLERANCE = 2e-6
BRACKET_TOLERANCE = 1e-11
# Sums of losses may leave [0, 1] by rounding.
RANGE_TOLERANCE = 1e-9
# From this many values on, the zeros of each weight are taken together, if most values are zero.
MERGED_FROM = 10_000


def upper_limit(values: ArrayLike, delta: float, weights: ArrayLike | None = None) -> float:
    """U(x, w, δ): the 1 − δ quantile of (E₀ + Σ Eᵢwᵢxᵢ)/(E₀ + Σ Eᵢwᵢ), erring upward.

    For independent (xᵢ, wᵢ) in [0,1]² with E[wᵢxᵢ] ≥ θ·E[wᵢ], Pr[U < θ] ≤ δ.
    """
    x = in_unit_range(values)
    w = np.ones_like(x) if weights is None else in_unit_range(weights)
    if len(x) < MERGED_FROM or 2 * np.count_nonzero(x) > len(x):
        return ratio_quantile(np.append(x * w, 1.0), np.append(w, 1.0), delta)
    zero_weights, zeros = np.unique(w[x == 0], return_counts=True)
    x, w = x[x > 0], w[x > 0]
    numerators = np.concatenate([np.zeros(len(zeros)), x * w, [1.0]])
    denominators = np.concatenate([zero_weights, w, [1.0]])
    return ratio_quantile(numerators, denominators, delta, np.append(zeros, np.ones(len(x) + 1)))


def in_unit_range(values: ArrayLike) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    low, high = array.min(initial=0), array.max(initial=0)
    if not (low >= -RANGE_TOLERANCE and high <= 1 + RANGE_TOLERANCE):
        raise ArithmeticError(f"The upper limit needs values in [0, 1], not in [{low}, {high}].")
    return array if low >= 0 and high <= 1 else np.clip(array, 0, 1)


def ratio_quantile(
    numerators: Floats, denominators: Floats, delta: float, counts: Floats | None = None
) -> float:
    """The 1 − δ quantile of Σ Eᵢ·numeratorᵢ / Σ Eᵢ·denominatorᵢ, or 1 if that is smaller.

    With `counts`, each term stands for that many equal ones.
    The result is always 1 or a point whose tail was computed and found to be at most δ.
    """
    if not 0 < delta < 1:
        raise ArithmeticError(f"The upper limit needs a level in (0, 1), not {delta}.")
    log_delta = math.log(delta)
    # The tail's probit is nearly linear in ln(1 − u), so secant steps converge in a few calls.
    target = float(ndtri_exp(log_delta - TAIL_TOLERANCE / 2))
    low, high = 0.0, 1.0
    previous = float(tallied(numerators, counts).sum() / tallied(denominators, counts).sum())
    previous_probit = 0.0
    point = _first_guess(numerators, denominators, counts, previous, -target, log_delta)
    for attempt in range(200):
        if not low < point < high or (attempt > 8 and attempt % 2):
            point = (low + high) / 2
        coefficients = denominators * -point
        coefficients += numerators
        tail = log_tail(coefficients, counts)
        low, high = (point, high) if tail > log_delta else (low, point)
        if log_delta - TAIL_TOLERANCE <= tail <= log_delta or high - low < BRACKET_TOLERANCE:
            return high
        probit = float(ndtri_exp(tail))
        if math.isfinite(probit) and probit != previous_probit and previous < 1:
            slope = (math.log1p(-point) - math.log1p(-previous)) / (probit - previous_probit)
            previous, previous_probit = point, probit
            point = -math.expm1(min(0, math.log1p(-point) + (target - probit) * slope))
    raise ArithmeticError("The upper limit's quantile was not found.")


def _first_guess(
    numerators: Floats,
    denominators: Floats,
    counts: Floats | None,
    mean: float,
    z: float,
    log_delta: float,
) -> float:
    total = float(tallied(denominators, counts).sum())
    residuals = numerators - mean * denominators
    spread = math.sqrt(tallied(residuals, counts) @ residuals) / total
    unseen = (float(numerators[-1]) - mean) / total
    return mean + math.hypot(z * spread, min(1 + log_delta, 0) * unseen)
