"""Whether any limit of a simulated comparison is ever wrong, looking after every unit."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np
from scipy.special import stdtrit

from pattern_bounds.series.compare.bounds.stakes import LOG_WEIGHTS, STAKES, crossing, log_gains
from pattern_bounds.series.data.losses import Loss
from simulations.compare_laws import Run

# The reserve beyond these holds a ten-millionth of the weight.
MAIN = slice(81)
# Diebold–Mariano is spared its first, smallest samples.
FIRST_LOOK = 30


def pairs_of(run: Run) -> Iterator[np.ndarray]:
    """For each pair, its units' d, lo, hi and true μ, in time order."""
    loss = Loss(run.loss)
    losses = loss.of(run.truth, run.forecasts)
    for model, rival in combinations(range(len(losses)), 2):
        ends = loss.lead_range(run.forecasts[model], run.forecasts[rival])
        true = run.expected[rival] - run.expected[model]
        rows = np.stack([losses[rival] - losses[model], *ends, true])
        yield rows.reshape(4, -1) if run.independent_series else rows.mean(axis=2)


def _log_terms(values: np.ndarray, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, ...]:
    """ln πⱼ + Gⱼ after each unit of a stream, and the stakes."""
    stakes = STAKES[MAIN] / (high[0] - low[0])
    centres = np.clip((np.cumsum(values) - values) / np.arange(1, len(values) + 1), low, high)
    gains = log_gains(stakes, (values - centres)[:, None], np.maximum(values - low, 0)[:, None])
    return LOG_WEIGHTS[MAIN] + np.cumsum(gains + stakes * centres[:, None], axis=0), stakes


def running_lower(units: np.ndarray, overlap: int, level: float) -> np.ndarray:
    """The lower limit of Σμ after every unit."""
    steps = np.zeros(units.shape[1])
    for stream in range(overlap):
        values, low, high = units[:3, stream::overlap]
        limits = np.maximum(crossing(*_log_terms(values, low, high), level / overlap), low.cumsum())
        steps[stream::overlap] = np.diff(limits, prepend=0)
    return steps.cumsum()


def _lower_fails(units: np.ndarray, overlap: int, level: float) -> bool:
    if overlap == 1:
        # The limit is above the truth just if the wealth there is above 1/level: no root is needed.
        log_terms, stakes = _log_terms(*units[:3])
        exponents = np.clip(log_terms - stakes * units[3].cumsum()[:, None], -50, 50)
        return bool(np.exp(exponents).sum(axis=1).max() > 1 / level)
    return bool((running_lower(units, overlap, level) > units[3].cumsum()).any())


def running_margin(values: np.ndarray, overlap: int, level: float) -> np.ndarray:
    """Half of Diebold–Mariano's interval after each unit from FIRST_LOOK on; NaN if it has none."""
    count = np.arange(FIRST_LOOK, len(values) + 1)
    sums = np.concatenate([[0], values.cumsum()])
    mean, variance = sums[count] / count, np.zeros(len(count))
    for lag in range(overlap):
        products = np.cumsum(values[lag:] * values[: len(values) - lag])[count - lag - 1]
        ends = sums[count] - sums[lag] + sums[count - lag]
        variance += (2 if lag else 1) * (products - mean * ends + (count - lag) * mean**2)
    variance[variance <= 0] = np.nan
    return np.sqrt(variance / ((count - overlap) * (count - overlap + 1))) * _t(len(values), level)


@cache
def _t(units: int, level: float) -> np.ndarray:
    return -stdtrit(np.arange(FIRST_LOOK, units + 1) - 1, level)


def failures(run: Run, delta: float) -> tuple[bool, bool, bool]:
    """Of pbound at any look, and of Diebold–Mariano at any look and at the last."""
    models = len(run.forecasts)
    level = delta / (models * (models - 1))
    ours = ever = last = False
    for units in pairs_of(run):
        sides = (units, -units[[0, 2, 1, 3]])
        ours = ours or any(_lower_fails(side, run.overlap, level) for side in sides)
        errors = np.cumsum(units[0] - units[3]) / np.arange(1, units.shape[1] + 1)
        wrong = np.abs(errors[FIRST_LOOK - 1 :]) > running_margin(units[0], run.overlap, level)
        ever, last = ever or bool(wrong.any()), last or bool(wrong[-1])
    return ours, ever, last
