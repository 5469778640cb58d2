"""A certified series and its checks in; the report's warnings out."""

from collections.abc import Iterator, Sequence

from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.times.spacing import Cutoffs, find_cutoffs, longest_gap
from pattern_bounds.series.data.times.timeline import Timeline
from pattern_bounds.series.mixing.dependence.beta import Dependence
from pattern_bounds.series.mixing.dependence.drift import Drift
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.dependence.refute import BetaCheck
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries

# Errors of forecasts made H steps ahead overlap up to lag H − 1. A β below this there denies it.
BETA_OF_OVERLAP = 0.5
# Below these shares, a finding cannot move the answer enough to act on.
NOTABLE_SHARE_OF_ROWS = 0.01
NOTABLE_SHARE_OF_LOSS = 0.05
# A long weekend in daily data is this many spacings wide.
ORDINARY_GAP = 5
# On fewer blocks, the allowance for one unseen block is over a seventh of the loss's range.
FEWEST_BLOCKS = 20
COMPARE = "rank the models with 'pbound compare'"


def dependence_notices(
    sample: CertifiedSeries, check: BetaCheck, drift: Drift, long_memory: bool, blocks: int
) -> Iterator[Notice]:
    estimate = sample.dependence.estimate
    if drift.drifts:
        yield Notice(
            id="drift",
            text="The mean loss drifts, so the bound says little about the future. Certify a "
            f"stable period, or {COMPARE}, which allows drift.",
        )
    elif long_memory:
        yield Notice(
            id="long-memory",
            text="The mean loss swings or shifts too slowly to average out. The bound allows for "
            f"that, but may still be too low: give more data, or {COMPARE}.",
        )
    if estimate is None:
        if blocks < FEWEST_BLOCKS:
            yield Notice(
                id="too-short",
                text=f"Under this β the series holds only {counted(blocks, 'independent block')}, "
                f"so the bound is wide. Give more data, or {COMPARE}.",
            )
    elif sample.dependence.beta is None:
        cause = estimate.cause or "The estimated β does not fall far enough within the series."
        yield Notice(
            id="no-decay",
            text=f"{cause} Give more data, declare β with --beta0 and --beta1, or {COMPARE}.",
        )
    elif check.refuted is not None and not (drift.drifts or long_memory):
        yield Notice(
            id="beta-too-low",
            text=f"At lag {check.refuted.lag:,} the losses depend on each other more than the "
            "estimated β allows. Declare a slower β, or see the sensitivity under --details.",
        )


def lead_notices(outlasting: Sequence[str]) -> Iterator[Notice]:
    """`outlasting` names the models whose leads show more dependence than was estimated."""
    if outlasting:
        others = f" and of {counted(len(outlasting) - 1, 'other')}" if outlasting[1:] else ""
        yield Notice(
            id="lead-memory",
            text=f"The lead of {outlasting[0]!r}{others} swings more slowly than the estimated β "
            f"allows, so its interval may be too narrow. Give more data, or {COMPARE}.",
        )


def loss_notices(sample: CertifiedSeries, selected: int) -> Iterator[Notice]:
    total = sample.incomplete_rows + int(sample.rows.sum())
    if sample.incomplete_rows >= NOTABLE_SHARE_OF_ROWS * total:
        yield Notice(
            id="missing",
            text=f"{sample.incomplete_rows:,} of {total:,} certified rows have a missing value, "
            "and the bound says nothing of such rows. Fill them in, or leave out the columns "
            "that lack them.",
        )
    share, lost = sample.capped_share(selected), sample.steps.lost[selected]
    if share >= NOTABLE_SHARE_OF_ROWS or (share and lost >= NOTABLE_SHARE_OF_LOSS):
        yield Notice(
            id="capped",
            text=f"{100 * share:.3g}% of the selected candidate's losses are above --max-loss "
            f"{sample.largest:g}, which hides {100 * lost:.2g}% of its total loss. If larger "
            "errors cost you more, raise the cap.",
        )
    yield from sample.scored.notices


def time_notices(timeline: Timeline, sample: CertifiedSeries, lags: int | None) -> Iterator[Notice]:
    gap = longest_gap(timeline)
    if gap and gap.spacings > max(ORDINARY_GAP, NOTABLE_SHARE_OF_ROWS * timeline.steps):
        yield Notice(
            id="gaps",
            text=f"The longest gap in the times, after {timeline.label(gap.after)}, is "
            f"{gap.spacings:,.0f} times the usual spacing, and counts as one step. If the series "
            "changed meanwhile, certify the later part alone.",
        )
    cutoffs = find_cutoffs(timeline)
    if cutoffs is not None and sample.scored.ball is None:
        yield from _cutoff_notices(cutoffs, sample.dependence, lags)


def _cutoff_notices(cutoffs: Cutoffs, dependence: Dependence, lags: int | None) -> Iterator[Notice]:
    declared = dependence.declared
    if declared is not None and _outreaches(cutoffs.horizon, declared, lags):
        yield Notice(
            id="horizon",
            text=f"Forecasts reach {cutoffs.horizon:,} steps past their cutoff, so their errors "
            f"overlap more than β allows for. Give --lags {cutoffs.horizon:,} or more: the horizon "
            "plus the steps that the models look back.",
        )
    # Several windows of several steps are the mark of a cross-validation, which often refits.
    elif dependence.beta and lags is None and min(cutoffs.distinct, cutoffs.horizon) > 1:
        yield Notice(
            id="refit",
            text=f"If the models were refitted on all earlier data at the {cutoffs.distinct:,} "
            f"cutoffs, their losses are not stationary: {COMPARE}. If not, declare their reach "
            "with --lags.",
        )
    if cutoffs.rows_not_ahead:
        yield Notice(
            id="in-sample",
            text=f"{cutoffs.rows_not_ahead:,} row(s) are not later than their cutoff, so a model "
            "may have been trained on them. Remove them, or the bound says nothing of forecasts.",
        )


def _outreaches(horizon: int, beta: Beta, lags: int | None) -> bool:
    if lags is not None:
        return lags < horizon
    return horizon > 1 and beta(horizon - 1) < BETA_OF_OVERLAP
