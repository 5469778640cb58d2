"""Losses of a series: from rows in the loss's units to steps in [0, 1]."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.series.options import LossName


@dataclass(frozen=True)
class StepLosses:
    """`scaled[step, k]` is the mean of min(loss, largest)/largest over the step's complete rows.

    A step with no complete row is NaN throughout. `complete` marks rows, and `capped[row, k]`, None
    if nothing was capped, the losses above `largest`.
    """

    scaled: Floats
    largest: float
    complete: Bools
    capped: Bools | None


def prediction_losses(truth: Floats, predicted: Floats, loss: LossName) -> Floats:
    """NaN where either is missing. An error too large for a float is infinite, until capped."""
    with np.errstate(over="ignore", under="ignore"):
        errors = np.abs(predicted - truth)
        if loss == "zero-one":
            return np.sign(errors)
        return errors**2 if loss == "squared" else errors


def complete_rows(losses: Floats) -> Bools:
    return ~np.isnan(losses.max(axis=1))


def step_losses(losses: Floats, complete: Bools, step: Ints, largest: float) -> StepLosses:
    """Overwrites `losses[row, k]`, which may be most of the process's memory."""
    losses[~complete] = np.nan
    capped = None
    if np.nanmax(losses) > largest:
        capped = losses > largest
        np.minimum(losses, largest, out=losses)
    if largest != 1:
        losses /= largest
    return StepLosses(step_means(losses, complete, step), largest, complete, capped)


def step_means(values: Floats, complete: Bools, step: Ints) -> Floats:
    """Means of `values[row, k]` over each step's complete rows. The others must hold NaN."""
    starts = np.flatnonzero(np.diff(step, prepend=step[0] - 1))
    if len(starts) == len(step):
        return values
    sums = np.add.reduceat(np.where(complete[:, None], values, 0.0), starts)
    counts = np.add.reduceat(complete.astype(np.float64), starts)
    return sums / np.where(counts > 0, counts, np.nan)[:, None]


def complete_steps(values: Floats) -> Floats:
    """`values[step, k]` without the steps that are NaN, which are so throughout."""
    complete = ~np.isnan(values[:, 0])
    return values if complete.all() else values[complete]


def mean_of_complete(values: Floats) -> Floats:
    """Column means over the steps that are not NaN; zeros if there is none."""
    kept = complete_steps(values)
    # Summed column by column, so that equal columns tie exactly whatever the memory layout.
    return np.array([column.sum() for column in kept.T]) / max(len(kept), 1)


def row_weights(step: Ints) -> Floats:
    """Weights that sum to 1, under which every step counts alike."""
    _, position, sizes = np.unique(step, return_inverse=True, return_counts=True)
    return 1 / (sizes[position] * len(sizes))
