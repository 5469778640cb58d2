"""Origins in; their rows out, laid out as units, one stream after another."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.compare.scoring.origins import Origins


@dataclass(frozen=True)
class UnitRows:
    """`rows` are places in the timeline, by stream, origin and series.

    Each unit has its first row at one of `starts`, `sizes` rows and an `origin`. Each stream has
    `counts` units. With weights, a row has a share in its unit's value, and else an equal one.
    """

    rows: Ints
    starts: Ints
    sizes: Ints
    origin: Ints
    counts: Ints
    shares: Floats | None = None

    def arranged(self, values: Floats) -> Floats:
        """From the timeline's rows to these. It may be the same array."""
        if self._in_place and values.shape[-1] == len(self.rows):
            return values
        return values.take(self.rows, axis=-1)

    @cached_property
    def _in_place(self) -> bool:
        return np.array_equal(self.rows, np.arange(len(self.rows)))

    def rows_of(self, units: slice) -> slice:
        starts = self.starts[units]
        return slice(starts[0], starts[-1] + self.sizes[units][-1])

    def in_time_order(self, values: Floats) -> Floats:
        """From units that are whole origins."""
        if len(self.counts) == 1:
            return values
        ordered = np.empty_like(values)
        ordered[self.origin] = values
        return ordered

    def means(self, arranged: Floats, units: slice = slice(None)) -> Floats:
        """`arranged` has a value for each row of these units."""
        if self.shares is not None:
            starts = self.starts[units]
            return np.add.reduceat(arranged * self.shares[self.rows_of(units)], starts - starts[0])
        if len(self.starts) == len(self.rows):
            return arranged
        starts = self.starts[units]
        means: Floats = np.add.reduceat(arranged, starts - starts[0]) / self.sizes[units]
        return means


def group_rows(origins: Origins, series: Ints | None, weights: Floats | None) -> UnitRows:
    """With the timeline's `series`, a unit is one series at one origin, and else a whole origin."""
    unit: Ints = origins.of_row
    if origins.overlap > 1:
        each = np.arange(origins.count)
        unit = (each % origins.overlap * origins.count + each)[unit]
    if series is not None:
        unit = unit * (int(series.max()) + 1) + series[origins.rows].astype(np.int64)
    order = slice(None) if (unit[1:] >= unit[:-1]).all() else np.argsort(unit, kind="stable")
    unit, of_row = unit[order], origins.of_row[order]
    starts = np.flatnonzero(np.r_[True, unit[1:] != unit[:-1]])
    origin, sizes = of_row[starts], np.diff(starts, append=len(unit))
    rows, shares = origins.rows[order], None
    if weights is not None:
        # Each origin's weights add up to its number of units, so equal ones change nothing.
        scale = np.bincount(origin) / np.bincount(origins.of_row, weights[origins.rows])
        shares = weights[rows] * scale[of_row]
    return UnitRows(rows, starts, sizes, origin, np.bincount(origin % origins.overlap), shares)
