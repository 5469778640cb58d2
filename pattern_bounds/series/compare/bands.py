"""The leads and coverages that a plot shows, as they stood over time."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.coverage import Hits
from pattern_bounds.series.compare.result import Band
from pattern_bounds.series.compare.scoring.sample import ScoredRows

LEADS_DRAWN, INTERVALS_DRAWN = 4, 2


def lead_bands(sample: ScoredRows, limits: Limits, pairs: Sequence[tuple[int, int]]) -> list[Band]:
    return [
        _band(
            sample,
            limits,
            limits.over_time(sample.scores.lead(model, over)),
            model=sample.names[model],
            over=sample.names[over],
        )
        for model, over in pairs[:LEADS_DRAWN]
    ]


def coverage_band(sample: ScoredRows, limits: Limits, hits: Hits) -> Band:
    least, most = (limits.over_time(hits.units(unknown_as)) for unknown_as in (0, 1))
    known = 1 - (most[0] - least[0])
    estimate = np.divide(least[0], known, out=np.zeros_like(known), where=known > 0)
    return _band(
        sample, limits, np.array([estimate, least[1], most[2]]), hits.model, level=hits.level
    )


def _band(
    sample: ScoredRows,
    limits: Limits,
    path: Floats,
    model: str,
    over: str | None = None,
    level: float | None = None,
) -> Band:
    times = sample.cells.timeline.times
    steps = np.maximum.accumulate(sample.origins.ends)[limits.checkpoints()]
    estimate, lower, upper = path.tolist()
    return Band(
        model=model,
        over=over,
        level=level,
        dated=times is not None and times.is_date,
        times=(steps + 1 if times is None else times.values[steps]).tolist(),
        estimate=estimate,
        lower=lower,
        upper=upper,
    )
