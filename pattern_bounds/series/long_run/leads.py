"""--baseline: by how much each of the best candidates leads one of them in the long run."""

import functools
from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.selection.series_sections import Lead
from pattern_bounds.series.bounds.certificate import certify, certify_excess
from pattern_bounds.series.dependence.drift import check_drift
from pattern_bounds.series.dependence.layout import BlockLayout
from pattern_bounds.series.dependence.models import Beta
from pattern_bounds.series.dependence.refute import check_beta
from pattern_bounds.series.dependence.swings import find_swings
from pattern_bounds.series.long_run.beta import Dependence, estimated_dependence
from pattern_bounds.series.long_run.sample import Sample


def leads_of(
    sample: Sample, baseline: int, best: Sequence[int], lags: int | None, limit: str
) -> tuple[Lead, ...]:
    """All the intervals together spend one δ, apart from the δ of the candidates' bounds."""
    models = [model for model in best if model != baseline]
    dependence, losses = sample.dependence, sample.losses
    if dependence.estimate is not None:
        # A difference may remember longer than either loss shows.
        halves = (1 + losses[:, [baseline]] - losses[:, models]) / 2
        dependence = estimated_dependence(np.hstack([losses, halves]), lags)
    intervals = lead_intervals(losses, baseline, models, dependence, sample.part.delta, limit)
    names, largest = sample.scored.names, sample.largest
    refuted = {k: _contradicts(losses, k, dependence.declared) for k in (baseline, *models)}
    return tuple(
        Lead(
            model=names[model],
            over=names[baseline],
            estimate=estimate,
            lower=lower,
            upper=upper,
            contradicted=refuted[model] or refuted[baseline],
        )
        for model, (lower, estimate, upper) in zip(models, largest * intervals, strict=True)
    )


def _contradicts(losses: Floats, candidate: int, declared: Beta | None) -> bool:
    if declared is not None and check_beta(losses, candidate, declared).refuted is not None:
        return True
    return check_drift(losses, candidate, declared).drifts


def lead_intervals(
    losses: Floats,
    baseline: int,
    models: Sequence[int],
    dependence: Dependence,
    delta: float,
    limit: str = "gaffke",
) -> Floats:
    """[model, (lower, estimate, upper)] of the baseline's risk less the model's."""
    steps, candidates = losses.shape
    # One test for each candidate's ceiling, and one for each side of each lead.
    layout = dependence.layout(steps, delta, 3 * candidates - 2)
    ceiling = functools.cache(lambda k: certify(losses[:, k], layout, limit).ceiling)
    estimated = dependence.estimate is not None and dependence.beta is not None

    def excess(one: int, rival: int) -> float:
        pair = losses[:, one], losses[:, rival]
        bound = certify_excess(*pair, ceiling(one), layout, limit)
        return max(bound, _floor(*pair, layout)) if estimated else bound

    rows = []
    for model in models:
        lead = float(np.nanmean(losses[:, baseline] - losses[:, model]))
        rows.append((min(-excess(model, baseline), lead), lead, max(excess(baseline, model), lead)))
    return np.array(rows)


def _floor(losses: Floats, rival: Floats, layout: BlockLayout) -> float:
    swings = find_swings([(1 + losses - rival) / 2])
    return -1.0 if swings is None else 2 * swings.floor(0, layout.level + layout.coupling) - 1
