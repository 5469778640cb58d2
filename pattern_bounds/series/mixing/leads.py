"""Losses and a --baseline in; confidence intervals for the long-run leads over it out."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.series_sections import Lead
from pattern_bounds.series.data.steps import complete_rows, step_losses
from pattern_bounds.series.input_options import LARGEST_SCALE
from pattern_bounds.series.mixing.bounds.certificate import certify, certify_excess
from pattern_bounds.series.mixing.dependence.beta import Dependence, estimated_dependence
from pattern_bounds.series.mixing.dependence.drift import check_drift
from pattern_bounds.series.mixing.dependence.layout import BlockLayout
from pattern_bounds.series.mixing.dependence.refute import check_beta
from pattern_bounds.series.mixing.dependence.swings import find_swings
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries
from pattern_bounds.series.mixing.sections.notices import lead_notices


class _Rivals(NamedTuple):
    """`losses[step, k]` are shares of `largest`."""

    losses: Floats
    names: Sequence[str]
    largest: float
    delta: float


def ragged_losses(losses: Floats) -> Floats | None:
    """A copy of `losses[row, k]`, if some pair has a row that a third candidate lacks."""
    missing = np.isnan(losses).sum(axis=1)
    return losses.copy() if ((missing > 0) & (missing <= losses.shape[1] - 2)).any() else None


def leads_of(
    sample: CertifiedSeries,
    baseline: int,
    best: Sequence[int],
    lags: int | None,
    limit: str,
    ragged: Floats | None = None,
) -> tuple[tuple[Lead, ...], tuple[Notice, ...]]:
    """All the intervals together spend one δ, apart from the δ of the candidates' bounds.

    With `ragged` losses, each pair is judged on the rows that both have, at an equal share of δ.
    """
    models, names = [model for model in best if model != baseline], sample.scored.names
    whole = _Rivals(sample.losses, names, sample.largest, sample.part.delta)
    if ragged is None:
        judged = _judged(whole, baseline, models, sample.dependence, lags, limit)
    else:
        judged = []
        for model in models:
            pair = ragged[:, [baseline, model]]
            cap = sample.scored.cap or min(
                max(sample.largest, float(np.nanmax(pair))), LARGEST_SCALE
            )
            losses = step_losses(pair, complete_rows(pair), sample.step, cap).scaled
            two = _Rivals(
                losses, (names[baseline], names[model]), cap, whole.delta / (len(names) - 1)
            )
            judged += _judged(two, 0, [1], sample.dependence, lags, limit)
    outlasting = [lead.model for lead, outlasts in judged if outlasts and not lead.contradicted]
    return tuple(lead for lead, _ in judged), tuple(lead_notices(outlasting))


def _judged(
    rivals: _Rivals,
    baseline: int,
    models: Sequence[int],
    dependence: Dependence,
    lags: int | None,
    limit: str,
) -> list[tuple[Lead, bool]]:
    """Each lead, and whether its dependence outlasts an estimated β."""
    (losses, names, largest, delta), judged = rivals, []
    if dependence.estimate is not None:
        # A difference may remember longer than either loss shows.
        halves = (1 + losses[:, [baseline]] - losses[:, models]) / 2
        dependence = estimated_dependence(np.hstack([losses, halves]), lags)
    intervals = lead_intervals(losses, baseline, models, dependence, delta, limit)
    of_baseline = doubts_about(losses[:, baseline], dependence)
    for model, interval in zip(models, intervals, strict=True):
        pair = losses[:, model], losses[:, baseline]
        doubts = of_baseline | doubts_about(losses[:, model], dependence)
        doubts |= doubts_about_difference(*pair, np.ptp(interval), dependence)
        lower, estimate, upper = largest * interval
        lead = Lead(
            model=names[model],
            over=names[baseline],
            estimate=estimate,
            lower=lower,
            upper=upper,
            contradicted=doubts.contradicted,
        )
        judged.append((lead, doubts.outlasts))
    return judged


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


@dataclass(frozen=True)
class LeadDoubts:
    """`outlasts` says that dependence lasts longer than an estimated β allows."""

    contradicted: bool
    outlasts: bool

    def __or__(self, other: "LeadDoubts") -> "LeadDoubts":
        return LeadDoubts(self.contradicted or other.contradicted, self.outlasts or other.outlasts)


def doubts_about(
    losses: Floats, dependence: Dependence, material: float | None = None
) -> LeadDoubts:
    """Of one series. `material` is the smallest change that matters, if not the usual one."""
    series, beta, declared = losses[:, None], dependence.beta, dependence.declared
    drifts = check_drift(series, 0, declared, material).drifts
    refuted = beta is not None and check_beta(series, 0, beta).refuted is not None
    return LeadDoubts(drifts or (refuted and declared is not None), refuted and declared is None)


def doubts_about_difference(
    model: Floats, baseline: Floats, width: float, dependence: Dependence
) -> LeadDoubts:
    """Noise that both losses share can hide a fault that only their difference shows.

    `width` is that of the lead's interval: a change of half as much matters.
    """
    halves = (1 + baseline - model) / 2
    swings = dependence.is_estimated and find_swings([halves]) is not None
    return doubts_about(halves, dependence, width / 4) | LeadDoubts(False, swings)
