"""Outcomes in; the empirical risk of the best constant prediction out."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.data.losses import Loss
from pattern_bounds.series.input_options import LossName

STRETCH = 64


def best_constant_risk(truth: Floats, weights: Floats, loss: LossName, cap: float) -> float:
    """The least Σ weight·min(loss(truth, c), cap) over constants c. The weights sum to 1."""
    values, mass = _distinct(truth, weights)
    if loss == "zero-one":
        return float(np.delete(mass, mass.argmax()).sum())
    if loss == "log":
        # The best constant is the base rate, unless it gives up one outcome and pays the cap.
        rates = np.array([[0.0], [float(mass @ values)], [1.0]]).clip(max=1)
        return float((Loss(loss, cap).of(values, rates) @ mass).min())
    power = 1 if loss == "absolute" else 2
    points = _in_units_of_reach(values, cap ** (1 / power))
    best = _best_mean(points, mass) if power == 2 else _best_median(points, mass)
    return cap * float(mass @ np.minimum(np.abs(points - best), 1) ** power)


def _distinct(truth: Floats, weights: Floats) -> tuple[Floats, Floats]:
    if (weights == weights[0]).all():
        values, counts = np.unique(truth, return_counts=True)
        return values, counts * weights[0]
    values, position = np.unique(truth, return_inverse=True)
    return values, np.bincount(position, weights).astype(np.float64)


def _in_units_of_reach(values: Floats, reach: float) -> Floats:
    """Rescale so that the cap is met at distance 1.

    No constant is within 1 of two points more than 2 apart, so wider spaces can be shortened. That
    changes no loss, and keeps an outlier from swamping the running sums.
    """
    with np.errstate(over="ignore"):
        spaces = np.minimum(np.diff(values) / reach, 3)
    return _running(spaces)


def _running(values: Floats) -> Floats:
    sums = np.zeros(len(values) + 1)
    np.cumsum(values, out=sums[1:])
    return sums


def _best_median(points: Floats, mass: Floats) -> float:
    """The risk is piecewise linear and turns upward only at a point, so one of them is best."""
    count, total = _running(mass), _running(mass * points)

    def risks(own: Ints) -> Floats:
        at = points[own]
        low, high = np.searchsorted(points, at - 1), np.searchsorted(points, at + 1)
        below = at * (count[own] - count[low]) - (total[own] - total[low])
        above = (total[high] - total[own]) - at * (count[high] - count[own])
        return below + above + count[low] + (count[-1] - count[high])

    # The risk's slope is at most 1, which rules out most stretches from their first point alone.
    starts = np.arange(0, len(points), STRETCH)
    widths, first = np.diff(points[starts], append=points[-1]), risks(starts)
    own = np.flatnonzero(np.repeat(first - widths <= first.min(), STRETCH)[: len(points)])
    return float(points[own[np.argmin(risks(own))]])


def _best_mean(points: Floats, mass: Floats) -> float:
    """The best constant is the mean of the points it leaves uncapped, which are consecutive."""
    count, total, squares = (_running(mass * points**power) for power in range(3))
    changes = np.sort(np.concatenate([points - 1, points + 1]))
    centres = (changes[:-1] + changes[1:]) / 2
    low, high = np.searchsorted(points, centres - 1), np.searchsorted(points, centres + 1)
    low, high = low[low < high], high[low < high]
    sums = total[high] - total[low]
    means = sums / (count[high] - count[low])
    capped = count[low] + (count[-1] - count[high])
    return float(means[np.argmin(squares[high] - squares[low] - sums * means + capped)])
