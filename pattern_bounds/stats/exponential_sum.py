"""Pr[Σ cᵢEᵢ > 0] for independent standard exponentials, by inverting their Laplace transform.

The probability is the integral of F(s) = ∏(1 − s·cᵢ)⁻¹ / s along any line Re s = s₀ between 0 and
the first pole, over 2πi. docs/theory/limits.md explains the contour and the error control.
"""

import math

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.stats.log_product import LogProduct, tallied

RELATIVE_ERROR = 1e-7
ROUNDING_MARGIN = 1e-9
# Halfway between the vertical, where F may oscillate for long, and 45°, where it stops decaying.
BEND = math.tan(math.pi / 8)
STEPS = (1 / 16, 1 / 64, 1 / 1024)
FIRST_STRETCH = 3
LAST_STRETCH = 80
LARGEST_LOG_GROWTH = 5.0


def log_tail(coefficients: Floats, counts: Floats | None = None) -> float:
    """ln Pr[Σ cᵢEᵢ > 0], erring upward. Raises ArithmeticError rather than return a doubt.

    With `counts`, each coefficient stands for that many equal ones.
    """
    largest = float(coefficients.max())
    if largest <= 0:
        return -math.inf
    if coefficients.min() >= 0:
        return 0.0
    scaled = coefficients / largest
    saddle, rates = _saddle(scaled, counts)
    # Around the saddle, F(s₀ + width·z)/F(s₀) = ∏(1 − z·rate)⁻¹, and the squared rates sum to 1.
    width = 1 / math.sqrt(float(tallied(rates, counts) @ rates) + saddle**-2)
    rates *= width
    scaled *= -saddle
    log_peak = -float(tallied(np.log1p(scaled, out=scaled), counts).sum()) - math.log(saddle)
    integral = _integral(rates, counts, pole=-width / saddle, top=width / (1 - saddle))
    return min(0.0, log_peak + math.log(width * integral / math.pi) + ROUNDING_MARGIN)


def _saddle(scaled: Floats, counts: Floats | None) -> tuple[float, Floats]:
    """A point near the minimum of F on (0, 1), and cᵢ/(1 − s₀cᵢ) there.

    Any point gives the same integral. Near the minimum nothing cancels.
    """
    total, squares = float(tallied(scaled, counts).sum()), float(tallied(scaled, counts) @ scaled)
    point = min(0.9, (math.hypot(total, 2 * math.sqrt(squares)) - total) / (2 * squares))
    low, high = 0.0, 1.0
    rates = np.empty_like(scaled)
    for _ in range(200):
        if not low < point < high:
            point = (low + high) / 2
        np.multiply(scaled, -point, out=rates)
        rates += 1
        np.divide(scaled, rates, out=rates)
        slope = float(tallied(rates, counts).sum()) - 1 / point
        curvature = float(tallied(rates, counts) @ rates) + point**-2
        if slope**2 < 0.01 * curvature:
            return point, rates
        low, high = (low, point) if slope > 0 else (point, high)
        point -= slope / curvature
    raise ArithmeticError("The upper limit's saddle point was not found.")


def _integral(rates: Floats, counts: Floats | None, pole: float, top: float) -> float:
    # The path of steepest descent leaves the saddle toward the side of the third cumulant's sign.
    side = math.copysign(BEND, float(tallied(rates * rates, counts) @ rates) + pole**3)
    for step in STEPS:
        for bend in (side, -side, 0.0):
            integral = _along_hyperbola(rates, counts, pole, top, bend, step)
            if integral is not None:
                return integral
    raise ArithmeticError("The upper limit's integral did not converge.")


def _along_hyperbola(
    rates: Floats, counts: Floats | None, pole: float, top: float, bend: float, step: float
) -> float | None:
    """The trapezoid rule on z = bend·(cosh y − 1) + i·sinh y, plus its error; None if too large."""
    # The node at y = 0 has the value 1 and half a weight.
    every_node = even_nodes = -0.5
    start, log_product = 0, LogProduct(rates, counts)
    for stop in range(FIRST_STRETCH, LAST_STRETCH):
        y = np.arange(start, stop, step)
        start = stop
        z = bend * (np.cosh(y) - 1) + 1j * np.sinh(y)
        log_values = log_product(z) - np.log(1 - z * pole)
        if log_values.real.max() > LARGEST_LOG_GROWTH:
            return None
        terms = (np.exp(log_values) * (bend * np.sinh(y) + 1j * np.cosh(y))).imag
        every_node += float(terms.sum())
        even_nodes += float(terms[::2].sum())
        # From the last node go straight up: every factor shrinks, and two of them as 1/Im z.
        end = complex(z[-1])
        rest = math.exp(log_values[-1].real) * abs(1 / pole - end) * abs(1 / top - end) / end.imag
        if rest < RELATIVE_ERROR / 100:
            fine, coarse = every_node * step, even_nodes * 2 * step
            error = abs(fine - coarse) + rest
            return fine + error if error < RELATIVE_ERROR * fine else None
    return None
