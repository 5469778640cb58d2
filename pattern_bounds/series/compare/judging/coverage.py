"""Prediction intervals and lone quantiles in; how often each held the outcome out, with limits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.bounds.units import Units
from pattern_bounds.series.compare.result import Coverage
from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.compare.scoring.scores import Scores
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.forecasts import Forecasts

# `origins_needed` is for a limit this close to the estimate.
NEAR = 0.1


@dataclass(frozen=True)
class Hits:
    """On the rows of `scores`, which were `inside`, `surely` so, and `unknown`.

    An outcome equal to a lone quantile is inside, but no sign that the quantile is too high.
    """

    model: str
    level: float | None
    quantile: float | None
    inside: Bools
    surely: Bools
    unknown: Bools
    scores: Scores
    limits: Limits

    def shares(self, rows: Bools) -> Floats:
        return self.scores.grouping.means(rows.astype(np.float64))

    def units(self, rows: Bools) -> Units:
        grouping, whole = self.scores.grouping, self.shares(np.ones_like(rows))
        return Units(np.minimum(self.shares(rows), whole), 0 * whole, whole, whole, grouping.counts)


def all_hits(
    cells: Cells, forecasts: Forecasts, sample: ScoredRows, delta: float
) -> Iterator[Hits]:
    """The intervals share one δ, and the lone quantiles another."""
    claims: list[tuple[str, float | None, float | None, tuple[str, ...]]] = [
        *((*key, None, ends) for key, ends in forecasts.intervals.items()),
        *((m, round(100 * q, 8), q, (column,)) for (m, q), column in forecasts.quantiles.items()),
    ]
    for model, level, quantile, columns in claims:
        scores = sample.of(*(k for k, name in enumerate(forecasts.names) if name == model))
        if scores is None:
            continue
        truth, ends = map(scores.grouping.arranged, (forecasts.truth, cells.quantiles(columns)))
        unknown = np.isnan(truth + ends.sum(axis=0))
        if unknown.all():
            cells.table.context.guess(f"An interval of {model!r} is empty on the scored rows.")
            continue
        inside, surely = truth <= ends[-1], truth < ends[-1]
        if quantile is None:
            inside = surely = inside & (ends[0] <= truth)
        family = forecasts.intervals if quantile is None else forecasts.quantiles
        limits = scores.limits(delta, len(family))
        yield Hits(model, level, quantile, inside, surely, unknown, scores, limits)


def coverage_of(hits: Hits) -> Coverage:
    """A row that is unknown counts as a miss for the lower limit, and as a hit for the upper."""
    least, most, limits = hits.units(hits.surely), hits.inside | hits.unknown, hits.limits
    lower, upper = limits.of(least)
    if (most != hits.surely).any():
        upper = limits.of(hits.units(most))[1]
    estimate = min(float(hits.shares(hits.inside).sum() / hits.shares(~hits.unknown).sum()), 1.0)
    needed = None
    if max(estimate - lower, upper - estimate) > NEAR:
        mean = float(least.values.mean())
        needed = limits.origins_to_pass(least, mean - NEAR if mean > 0.5 else mean + NEAR)
    return Coverage(
        model=hits.model,
        level=hits.level,
        quantile=hits.quantile,
        estimate=estimate,
        lower=lower,
        upper=upper,
        origins_needed=needed,
    )
