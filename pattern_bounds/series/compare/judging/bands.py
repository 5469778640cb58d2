"""Pairs and coverages in; their course over time out, for the plot."""

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.series.compare.bounds.limits import checkpoints
from pattern_bounds.series.compare.judging.coverage import Hits
from pattern_bounds.series.compare.judging.pairs import JudgedPair, Rules
from pattern_bounds.series.compare.result import Band, WinsOverTime
from pattern_bounds.series.compare.scoring.origins import Origins
from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.data.times.timeline import Timeline

PAIRS_DRAWN, INTERVALS_DRAWN = 12, 2


def wins_over_time(timeline: Timeline, sample: ScoredRows, pair: JudgedPair) -> WinsOverTime:
    scores = sample.of(*pair.models)
    assert scores is not None and pair.results is not None
    last = checkpoints(scores.origins.count)
    starts = np.r_[0, last[:-1] + 1]
    means = np.add.reduceat(pair.results, starts, dtype=np.float64) / (last + 1 - starts)
    return WinsOverTime(
        model=pair.lead.model,
        over=pair.lead.over,
        dated=_is_dated(timeline),
        times=_times(timeline, scores.origins),
        won=tuple(((1 + means) / 2).round(4).tolist()),
    )


def lead_band(timeline: Timeline, sample: ScoredRows, rules: Rules, pair: JudgedPair) -> Band:
    scores = sample.of(*pair.models)
    assert scores is not None
    path = scores.limits(rules.delta, rules.pairs).over_time(
        scores.difference(*pair.models).whole()
    )
    return _band(timeline, scores.origins, path, pair.lead.model, over=pair.lead.over)


def coverage_band(timeline: Timeline, hits: Hits) -> Band:
    rows = hits.surely, hits.inside | hits.unknown, hits.inside
    least, most, inside = (hits.limits.over_time(hits.units(marked)) for marked in rows)
    known = 1 - (most[0] - inside[0])
    estimate = np.divide(inside[0], known, out=np.zeros_like(known), where=known > 0)
    path = np.array([estimate, least[1], most[2]])
    return _band(timeline, hits.scores.origins, path, hits.model, level=hits.level)


def _band(
    timeline: Timeline,
    origins: Origins,
    path: Floats,
    model: str,
    over: str | None = None,
    level: float | None = None,
) -> Band:
    estimate, lower, upper = path.tolist()
    return Band(
        model=model,
        over=over,
        level=level,
        dated=_is_dated(timeline),
        times=_times(timeline, origins),
        estimate=estimate,
        lower=lower,
        upper=upper,
    )


def _is_dated(timeline: Timeline) -> bool:
    return timeline.times is not None and timeline.times.is_date


def _times(timeline: Timeline, origins: Origins) -> tuple[float, ...]:
    """Of the latest outcome at each checkpoint."""
    steps = np.maximum.accumulate(origins.ends)[checkpoints(origins.count)]
    return tuple((steps + 1 if timeline.times is None else timeline.times.values[steps]).tolist())
