"""Units and a share of δ in; their mean's confidence sequence out, now and over time."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.bounds.projection import origins_needed
from pattern_bounds.series.compare.bounds.sums import sum_limits
from pattern_bounds.series.compare.bounds.units import InPieces, Units

CHECKPOINTS = 48


def checkpoints(origins: int) -> Ints:
    """Origins at even steps, the last among them."""
    return np.unique((np.arange(1, CHECKPOINTS + 1) * origins - 1) // CHECKPOINTS)


@dataclass(frozen=True)
class Limits:
    """For a family of `members` two-sided claims that hold together with probability 1 − δ.

    `origin` numbers each unit's origin, of which there are `origins`.
    """

    delta: float
    members: int
    overlap: int
    origin: Ints
    origins: int

    @property
    def side_level(self) -> float:
        return self.delta / (2 * self.members)

    @property
    def stream_level(self) -> float:
        return self.side_level / self.overlap

    def of(self, units: InPieces) -> tuple[float, float]:
        lower, upper = sum_limits(units, self.stream_level)
        return lower / len(units.values), upper / len(units.values)

    def origins_to_pass(self, units: Units, mark: float) -> int | None:
        """For the limit on the mark's side of the mean to move past the mark."""
        if units.values.mean() < mark:
            units, mark = units.mirrored(), -mark
        return origins_needed(units, mark, self.stream_level, self.origins, self.overlap)

    def over_time(self, units: Units) -> Floats:
        """The mean, the lower and the upper limit that a run at each checkpoint gives."""
        so_far = (units.only(self.origin <= last) for last in checkpoints(self.origins))
        return np.array([(part.values.mean(), *self.of(part)) for part in so_far]).T
