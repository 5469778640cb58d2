"""Each row's losses in; each time step's capped mean loss out, scaled to [0, 1]."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class StepLosses:
    """`scaled[step, k]` is the mean of min(loss, largest)/largest over the step's complete rows.

    A step with no complete row is NaN throughout. `complete` marks rows, and `capped[row, k]`, None
    if nothing was capped, the losses above `largest`. `lost[k]` is the share of the total loss that
    the cap took away.
    """

    scaled: Floats
    largest: float
    complete: Bools
    capped: Bools | None
    lost: Floats


def complete_rows(losses: Floats) -> Bools:
    return ~np.isnan(losses.max(axis=1))


def step_losses(losses: Floats, complete: Bools, step: Ints, largest: float) -> StepLosses:
    """Overwrites `losses[row, k]`, which may be most of the process's memory."""
    if not complete.all():
        losses[~complete] = np.nan
    capped, lost = None, np.zeros(losses.shape[1])
    if np.fmax.reduce(losses, axis=None) > largest:
        capped = losses > largest
        where = True if complete.all() else complete[:, None]
        with np.errstate(over="ignore"):
            whole = losses.sum(axis=0, where=where)
        kept = np.minimum(losses, largest, out=losses).sum(axis=0, where=where)
        lost = 1 - np.divide(kept, whole, out=np.ones_like(kept), where=whole > 0)
    if largest != 1:
        losses /= largest
    return StepLosses(step_means(losses, complete, step), largest, complete, capped, lost)


def step_means(values: Floats, complete: Bools, step: Ints) -> Floats:
    """Means of `values[row, k]` over each step's complete rows. The others must hold NaN."""
    if _one_row_a_step(step):
        return values
    starts = np.flatnonzero(np.diff(step, prepend=step[0] - 1))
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
    """Weights that sum to 1, under which every step counts alike. `step` is sorted."""
    if _one_row_a_step(step):
        return np.full(len(step), 1 / len(step))
    sizes = np.diff(np.flatnonzero(np.diff(step, prepend=step[0] - 1, append=step[-1] + 1)))
    return np.repeat(1 / (sizes * len(sizes)), sizes)


def _one_row_a_step(step: Ints) -> bool:
    return bool((step[1:] > step[:-1]).all())
