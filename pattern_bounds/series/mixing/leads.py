"""--baseline: by how much each of the best candidates leads one of them in the long run."""

import functools
from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.series_sections import Lead
from pattern_bounds.series.mixing.beta import Dependence, estimated_dependence
from pattern_bounds.series.mixing.bounds.certificate import certify, certify_excess
from pattern_bounds.series.mixing.dependence.layout import BlockLayout
from pattern_bounds.series.mixing.dependence.swings import find_swings
from pattern_bounds.series.mixing.lead_checks import doubts_about, doubts_about_difference
from pattern_bounds.series.mixing.notices import lead_notices
from pattern_bounds.series.mixing.sample import CertifiedSeries


def leads_of(
    sample: CertifiedSeries, baseline: int, best: Sequence[int], lags: int | None, limit: str
) -> tuple[tuple[Lead, ...], tuple[Notice, ...]]:
    """All the intervals together spend one δ, apart from the δ of the candidates' bounds."""
    models = [model for model in best if model != baseline]
    dependence, losses = sample.dependence, sample.losses
    if dependence.estimate is not None:
        # A difference may remember longer than either loss shows.
        halves = (1 + losses[:, [baseline]] - losses[:, models]) / 2
        dependence = estimated_dependence(np.hstack([losses, halves]), lags)
    intervals = lead_intervals(losses, baseline, models, dependence, sample.part.delta, limit)
    names, leads, outlasting = sample.scored.names, [], []
    of_baseline = doubts_about(losses[:, baseline], dependence)
    for model, interval in zip(models, intervals, strict=True):
        pair = losses[:, model], losses[:, baseline]
        doubts = of_baseline | doubts_about(losses[:, model], dependence)
        doubts |= doubts_about_difference(*pair, np.ptp(interval), dependence)
        lower, estimate, upper = sample.largest * interval
        leads.append(
            Lead(
                model=names[model],
                over=names[baseline],
                estimate=estimate,
                lower=lower,
                upper=upper,
                contradicted=doubts.contradicted,
            )
        )
        if doubts.outlasts and not doubts.contradicted:
            outlasting.append(names[model])
    return tuple(leads), tuple(lead_notices(outlasting))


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

    def excess(one: int, rival: int) -> float:
        pair = losses[:, one], losses[:, rival]
        bound = certify_excess(*pair, ceiling(one), layout, limit)
        return max(bound, _floor(*pair, layout)) if dependence.is_estimated else bound

    rows = []
    for model in models:
        lead = float(np.nanmean(losses[:, baseline] - losses[:, model]))
        rows.append((min(-excess(model, baseline), lead), lead, max(excess(baseline, model), lead)))
    return np.array(rows)


def _floor(losses: Floats, rival: Floats, layout: BlockLayout) -> float:
    swings = find_swings([(1 + losses - rival) / 2])
    return -1.0 if swings is None else 2 * swings.floor(0, layout.level + layout.coupling) - 1
