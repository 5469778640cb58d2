"""How often the outcome fell inside each prediction interval, with limits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.bounds.units import Units
from pattern_bounds.series.compare.result import Coverage
from pattern_bounds.series.compare.scoring.grouping import Grouping
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.forecasts import Forecasts

# `origins_needed` is for a limit this close to the estimate.
NEAR = 0.1


@dataclass(frozen=True)
class Hits:
    """Each unit's share of rows inside the interval, and of rows that lack it or an outcome."""

    model: str
    level: float | None
    inside: Floats
    unknown: Floats
    grouping: Grouping

    def units(self, unknown_as: int) -> Units:
        zero, one = (np.broadcast_to(end, len(self.inside)) for end in (0.0, 1.0))
        values = np.minimum(self.inside + unknown_as * self.unknown, 1)
        return Units(values, zero, one, one, self.grouping.counts)


def interval_hits(cells: Cells, forecasts: Forecasts, grouping: Grouping) -> Iterator[Hits]:
    truth = grouping.arranged(forecasts.truth)
    for (model, level), columns in forecasts.intervals.items():
        lower, upper = grouping.arranged(cells.ascending(columns))
        unknown = np.isnan(truth + lower + upper)
        if unknown.all():
            cells.table.context.guess(f"An interval of {model!r} is empty on the scored rows.")
            continue
        hit = (lower <= truth) & (truth <= upper)
        inside, unknown = (grouping.means(rows.astype(np.float64)) for rows in (hit, unknown))
        yield Hits(model, level, inside, unknown, grouping)


def coverage_of(hits: Hits, limits: Limits) -> Coverage:
    """A row that is unknown counts as a miss for the lower limit, and as a hit for the upper."""
    least = hits.units(unknown_as=0)
    lower, upper = limits.of(least)
    if hits.unknown.any():
        upper = limits.of(hits.units(unknown_as=1))[1]
    estimate = min(float(hits.inside.sum() / (1 - hits.unknown).sum()), 1.0)
    needed = None
    if max(estimate - lower, upper - estimate) > NEAR:
        mean = float(least.values.mean())
        needed = limits.origins_to_pass(least, mean - NEAR if mean > 0.5 else mean + NEAR)
    return Coverage(
        model=hits.model,
        level=hits.level,
        estimate=estimate,
        lower=lower,
        upper=upper,
        origins_needed=needed,
    )
