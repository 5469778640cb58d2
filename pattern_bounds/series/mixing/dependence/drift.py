"""Losses in; whether their mean has a level shift or a trend out.

A slow stationary series wanders too. So a change counts as drift only if it is large enough to
matter, stands out from the wandering of the windows, and is more than the dependence allows.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from pattern_bounds.arrays import Floats
from pattern_bounds.series.data.steps import complete_steps
from pattern_bounds.series.mixing.dependence.decay import neighbour_correlation
from pattern_bounds.series.mixing.dependence.layout import Autocorrelation
from pattern_bounds.series.mixing.dependence.models import Beta

WINDOWS = 20
FEWEST_ROWS_UNDECLARED = 2000
FEWEST_ROWS_DECLARED = 100
# With no model of β, one switch of a slow hidden chain looks exactly like a step. So each side of
# a step must outlast the regimes of a chain that stays with probability 0.999.
UNDECLARED_SPELL = 4500
# And over this many rows, memory of a few thousand looks like a trend. Unless the change is most
# of the mean loss, it must then stand out by this many standard errors. Longer series need fewer.
WANDERING_ROWS = 20_000
WANDERING_ERRORS = 8.5
GROSS_CHANGE = 0.8
# The smallest change of a loss that matters, as a share of its mean.
MATERIAL_CHANGE = 0.1
# No fitted shape is higher than this many times the range of the window means.
STEEPEST_FIT = 2
# Shared among the shapes. It is below 5% because window means are only roughly normal.
FALSE_ALARM = 0.01
# How many standard errors a change must exceed. A declared β gives a worst case, so it needs fewer.
UNDECLARED_ERRORS = 4.0
DECLARED_ERRORS = 2.8
# The most that `_caution` multiplies a variance by is 1 plus this over the rows.
CAUTION_ROWS = 15_000
STICKY_LAG = 16


@dataclass(frozen=True)
class Drift:
    """`low` and `high` are the extreme window means. A series may be too short to be `tested`."""

    drifts: bool
    low: float
    high: float
    tested: bool


@dataclass(frozen=True)
class Change:
    """The shape that fits the window means best: its height, and its values less their mean.

    `side` counts the windows on the shorter side of a step, and is None for a trend.
    """

    size: float
    fitted: Floats
    side: int | None


def check_drift(
    losses: Floats, selected: int, beta: Beta | None, material: float | None = None
) -> Drift:
    """`beta` is the declared model, if any, and `material` the smallest change that matters."""
    series = complete_steps(losses[:, selected, None])[:, 0].astype(np.float64, copy=False)
    windows = np.array_split(series, min(WINDOWS, len(series)))
    means = np.array([window.mean() for window in windows])
    tested = len(series) >= (FEWEST_ROWS_UNDECLARED if beta is None else FEWEST_ROWS_DECLARED)
    if material is None:
        material = MATERIAL_CHANGE * float(series.mean())
    drifts = tested and _drifts(series, means, beta, material)
    return Drift(drifts, float(means.min()), float(means.max()), tested)


def rising_shapes(shortest_side: int) -> Floats:
    """Each row rises from 0 to 1 over the windows: trends that slow, hold and quicken; steps."""
    order = np.arange(WINDOWS)
    trends = (order / (WINDOWS - 1)) ** np.array([[0.5], [1], [2]])
    return np.vstack([trends, order[shortest_side : WINDOWS - shortest_side + 1, None] <= order])


def best_change(means: Floats, shapes: Floats) -> Change:
    centred = shapes - shapes.mean(axis=1, keepdims=True)
    squares = (centred**2).sum(axis=1)
    sizes = centred @ means / squares
    best = (sizes**2 * squares).argmax()
    low, high = (int((shapes[best] == level).sum()) for level in (0, 1))
    side = min(low, high) if low + high == WINDOWS else None
    return Change(abs(float(sizes[best])), sizes[best] * centred[best], side)


def allowed_variance(centred: Floats, beta: Beta) -> float:
    """The largest long-run variance that β allows losses with these deviations from their mean.

    By Rio's inequality, the covariance at lag k is at most 2∫₀^β(k) Q², where Q(u) is the deviation
    that a share u of the rows exceed. It is also at most the variance, and β(k)·range²/2.
    """
    steps = len(centred)
    integrals = np.append(0.0, np.cumsum(np.sort(centred**2)[::-1])) / steps
    variance = float(integrals[-1])
    table = Autocorrelation(beta, steps)
    by_rio = 2 * np.interp(table.betas * steps, np.arange(steps + 1), integrals)
    by_range = table.betas * np.ptp(centred) ** 2 / 2
    covariances = np.minimum(by_rio, by_range).clip(max=variance)
    return variance + 2 * float(covariances @ np.diff(table.lags, prepend=0))


def _drifts(series: Floats, means: Floats, beta: Beta | None, material: float) -> bool:
    centred = series - series.mean()
    if np.ptp(series) == 0 or centred.var() == 0:
        return False
    window = len(series) / WINDOWS
    if np.ptp(means) <= material / STEEPEST_FIT:
        return False
    allowed, spell = _allowance(centred, beta)
    shapes = rising_shapes(max(2, math.ceil(spell / window)))
    change = best_change(means, shapes)
    if change.size <= material:
        return False
    wandering = _long_run_variance(means - change.fitted) * WINDOWS / (WINDOWS - 2)
    # A handful of large losses that happen to fall together are no step.
    wandering += float(np.abs(centred).max() / window / 2) ** 2
    if beta is None:
        if _may_be_slow_memory(change, wandering, series):
            return False
        wandering *= _caution(centred, change, wandering)
    critical = stdtrit(WINDOWS - 2, FALSE_ALARM / (2 * len(shapes)))
    return bool(change.fitted @ change.fitted > max(critical**2 * wandering, allowed / window))


def _allowance(centred: Floats, beta: Beta | None) -> tuple[float, float]:
    """The sum of squares that dependence explains, and the rows that one spell of it may last."""
    if beta is not None:
        variance = allowed_variance(centred, beta)
        return DECLARED_ERRORS**2 * variance, 2 * variance / float(centred.var())
    # A clear step itself lifts the lag-1 autocorrelation, so that counts only for sticky rows.
    variance = _long_run_variance(centred) if _sticky(centred) else float(centred.var())
    return UNDECLARED_ERRORS**2 * variance, 0.0


def _may_be_slow_memory(change: Change, wandering: float, series: Floats) -> bool:
    """Such a change is left to the allowance for slow swings, which widens the bound and warns."""
    if change.side is not None and change.side * len(series) / WINDOWS < UNDECLARED_SPELL:
        return True
    gross = change.size >= GROSS_CHANGE * series.mean()
    if gross and (change.side is None or len(series) > WANDERING_ROWS):
        return False
    errors = WANDERING_ERRORS * min(1.0, WANDERING_ROWS / len(series)) ** 0.5
    return bool(change.fitted @ change.fitted < errors**2 * wandering)


def _sticky(series: Floats) -> bool:
    """Whether neighbouring rows are far more alike than rows a little way apart."""
    near, apart = (np.abs(series[lag:] - series[:-lag]).mean() for lag in (1, STICKY_LAG))
    return bool(apart > 2 * near)


def _caution(centred: Floats, change: Change, wandering: float) -> float:
    """Windows that wander more than the rows explain may come from a hidden slow chain.

    A short series holds only a few of its regimes, so their spread is easily underrated.
    """
    steps = len(centred)
    residuals = centred - change.fitted[np.arange(steps) * WINDOWS // steps]
    explained = _long_run_variance(residuals) * WINDOWS / steps
    most = 1 + CAUTION_ROWS / steps
    return most if wandering >= most * explained else max(1.0, wandering / explained)


def _long_run_variance(values: Floats) -> float:
    """That of an AR(1) with the same variance and lag-1 autocorrelation, if this is positive."""
    centred = values - values.mean()
    correlation = max(0.0, float(neighbour_correlation(centred[:, None])[0]))
    return float(np.mean(centred**2)) * (1 + correlation) / (1 - correlation)
