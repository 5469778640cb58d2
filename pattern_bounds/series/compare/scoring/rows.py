"""Which rows are scored: those that every model forecast."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats


@dataclass(frozen=True)
class Presence:
    """Which of the timeline's rows have an outcome, and which each model is `absent` from."""

    observed: Bools
    absent: Bools

    @property
    def complete(self) -> Bools:
        return np.asarray(~self.absent.any(axis=0))

    def skipped(self, begun: Bools) -> list[int]:
        """For each model, the outcomes that it alone, or with some of the others, left out."""
        open_to_all = begun & self.observed & ~self.absent.all(axis=0)
        return [int(np.count_nonzero(rows & open_to_all)) for rows in self.absent]


def presence_of_forecasts(truth: Floats, values: Floats) -> Presence:
    absent = [np.isnan(np.atleast_2d(forecast)).any(axis=0) for forecast in values]
    return Presence(~np.isnan(truth), np.array(absent))


def presence_of_losses(losses: Sequence[Floats]) -> Presence:
    """Where no model has a loss, it is the outcome that is missing."""
    absent = np.array([np.isnan(column) for column in losses])
    observed = np.asarray(~absent.all(axis=0))
    return Presence(observed, absent & observed)
