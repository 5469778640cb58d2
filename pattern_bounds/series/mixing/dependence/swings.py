"""Losses in; whether they show long memory out, and how far it could move their mean.

The sizes of the series' cosine waves are weighed against a grid of processes. Each process says how
large the error of the mean then is. This is an estimate and no proof: docs/theory/dependence.md.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, ndtr, softmax

from pattern_bounds.arrays import Floats
from pattern_bounds.series.data.steps import complete_steps
from pattern_bounds.series.mixing.dependence.processes import WAVES, WINDOWS, cosines, processes

# Memory counts as long when the processes that have it get this much of the weight.
LIKELY = 0.55
# Keeps the logarithms of a constant column finite.
SMALLEST_POWER = 1e-28
BISECTIONS = 40


@dataclass(frozen=True)
class Swings:
    """Long memory in some columns of losses, whose means are `means`.

    `weights[process, column]` sum to 1, and `errors` are the standard errors of the mean.
    """

    means: Floats
    weights: Floats
    errors: Floats

    def floor(self, column: int, level: float) -> float:
        """What the column's long-run mean exceeds with probability `level`, under the weights."""
        mean, margin = float(self.means[column]), self._margin(column, level)
        if not 0 < mean < 0.5:
            return min(1.0, mean + margin)
        # Losses near 0 swing less in a calm period, so the margin is taken on the scale of odds.
        return max(min(1.0, mean + margin), float(expit(logit(mean) + margin / mean / (1 - mean))))

    def _margin(self, column: int, level: float) -> float:
        weights, errors = self.weights[:, column], self.errors[:, column]
        low, high = 0.0, 1.0
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            too_low = weights @ ndtr(-middle / errors) > level
            low, high = (middle, high) if too_low else (low, middle)
        return high


def find_swings(columns: list[Floats]) -> Swings | None:
    """None unless the first column has long memory, or the columns have it on average.

    Columns hold losses in [0, 1], NaN in the same incomplete rows, and WINDOWS others or more.
    """
    means = np.column_stack([window_means(complete_steps(one[:, None])[:, 0]) for one in columns])
    logs, errors = weigh(means)
    long = processes().has_long_memory
    chances = softmax(logs, axis=0)[long].sum(axis=0)
    if max(chances[0], chances.mean()) < LIKELY:
        return None
    return Swings(means.mean(axis=0), softmax(logs[long], axis=0), errors[long])


def window_means(values: Floats) -> Floats:
    """Windows may differ by a row. They are scaled alike, so their mean is that of the rows."""
    mean, starts = values.mean(), np.arange(WINDOWS + 1) * len(values) // WINDOWS
    deviations = np.add.reduceat(values, starts[:-1]) - mean * np.diff(starts)
    return mean + deviations * WINDOWS / len(values)


def weigh(means: Floats) -> tuple[Floats, Floats]:
    """[process, column]: the logarithm of its weight, up to a constant, and its standard error.

    The waves are taken as independent and normal, and each process at the scale that fits best.
    """
    grid = processes()
    powers = (cosines() @ (means - means.mean(axis=0))) ** 2 + SMALLEST_POWER
    scales = grid.precisions @ powers / WAVES
    logs = grid.log_weights - WAVES / 2 * np.log(scales)
    return logs, np.sqrt(scales * grid.variances_of_mean)
