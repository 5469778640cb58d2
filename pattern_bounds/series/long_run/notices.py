"""The assumptions and warnings of a run of the mixing engine."""

from collections.abc import Iterator

from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Assumption, Notice
from pattern_bounds.series.data.spacing import Cutoffs, find_cutoffs, find_gaps
from pattern_bounds.series.data.timeline import Timeline
from pattern_bounds.series.dependence.drift import Drift
from pattern_bounds.series.dependence.models import Beta
from pattern_bounds.series.dependence.refute import BetaCheck
from pattern_bounds.series.long_run.sample import Sample

# Errors of forecasts made H steps ahead overlap up to lag H − 1. A β below this there denies it.
BETA_OF_OVERLAP = 0.5
STEP_WEIGHTING = " A step's loss is the mean over its complete rows, and every step counts alike."


def assumptions_of(
    sample: Sample, check: BetaCheck, drift: Drift, lags: int | None
) -> tuple[Assumption, ...]:
    return (
        _stationary(sample, drift),
        _mixing(sample, check, lags),
        Assumption(id="fixed-candidates", status="declared", text=sample.scored.fixed_text),
        _max_loss(sample),
    )


def check_notices(sample: Sample, check: BetaCheck, drift: Drift) -> Iterator[Notice]:
    if drift.drifts:
        yield Notice(
            id="drift",
            text=f"{_movement(sample, drift)} A bound on the long-run mean then says little about "
            "the future. Certify a stable period, or use a loss that does not grow with the level.",
        )
    estimate = sample.dependence.estimate
    if estimate is not None and sample.dependence.beta is None:
        cause = estimate.text
        if estimate.beta is not None:
            cause = "The estimated β does not fall far enough within the series."
        yield Notice(
            id="no-decay",
            text=f"{cause} So the series counts as one block. Give more data, or declare β, for "
            "example with --beta0 and --beta1.",
        )
    elif estimate is not None and check.refuted is not None:
        yield Notice(
            id="beta-too-low",
            text=f"The estimated β may be too low. {_refutation(check)} Read the sensitivity "
            "table, or declare a slower β.",
        )


def loss_notices(sample: Sample, selected: int) -> Iterator[Notice]:
    if sample.incomplete_rows:
        total = sample.incomplete_rows + int(sample.rows.sum())
        given = "a step with a complete row" if sample.shares_steps else "a complete row"
        yield Notice(
            id="missing",
            text=f"{sample.incomplete_rows:,} of {total:,} certified rows have a missing value. "
            f"They keep their place in time, and the bound is on the risk given {given}.",
        )
    if share := sample.capped_share(selected):
        yield Notice(
            id="capped",
            text=f"{100 * share:.3g}% of the selected candidate's losses are above --max-loss "
            f"{sample.largest:g} and count as that. The bound is on the capped loss.",
        )
    yield from sample.scored.notices


def time_notices(
    table: Table, timeline: Timeline, sample: Sample, lags: int | None
) -> Iterator[Notice]:
    if gaps := find_gaps(timeline):
        yield Notice(
            id="gaps",
            text=f"The times have {gaps.count:,} gap(s). The longest, after "
            f"{timeline.label(gaps.longest_after)}, is {gaps.longest:,.0f} times the usual "
            "spacing. Absent times are not restored: β counts the steps in the file.",
        )
    cutoffs = find_cutoffs(timeline)
    if cutoffs is not None and sample.scored.ball is None:
        yield from _cutoff_notices(cutoffs, sample.dependence.declared, lags)


def _cutoff_notices(cutoffs: Cutoffs, beta: Beta | None, lags: int | None) -> Iterator[Notice]:
    if cutoffs.distinct > 1 and lags is None:
        yield Notice(
            id="refit",
            text=f"The forecasts come from {cutoffs.distinct:,} cutoffs. A model refitted at each "
            "on all earlier data keeps changing and remembers its whole past, which strains "
            "stationarity and mixing. A fixed model or a sliding window does not; --lags "
            "declares how far back it looks.",
        )
    if beta is not None and _outreaches(cutoffs.horizon, beta, lags):
        yield Notice(
            id="horizon",
            text=f"Forecasts reach {cutoffs.horizon:,} steps past their cutoff, so errors that "
            "far apart depend on each other more than the declared β allows for. Give --lags "
            f"{cutoffs.horizon:,} or more: the horizon plus the steps that the models look back.",
        )
    if cutoffs.rows_not_ahead:
        yield Notice(
            id="in-sample",
            text=f"{cutoffs.rows_not_ahead:,} row(s) are not later than their cutoff, so a model "
            "may have been trained on them. The bound says nothing about forecasts unless they "
            "are removed.",
        )


def _outreaches(horizon: int, beta: Beta, lags: int | None) -> bool:
    if lags is not None:
        return lags < horizon
    return horizon > 1 and beta(horizon - 1) < BETA_OF_OVERLAP


def _stationary(sample: Sample, drift: Drift) -> Assumption:
    text = "The law of the series does not change over time."
    if drift.drifts:
        return Assumption(
            id="stationary", status="contradicted", text=f"{text} {_movement(sample, drift)}"
        )
    if not drift.tested:
        text += " The series is too short to check this."
    return Assumption(id="stationary", status="declared", text=text)


def _movement(sample: Sample, drift: Drift) -> str:
    low, high = sample.largest * drift.low, sample.largest * drift.high
    return (
        f"The mean loss moves between {low:.3g} and {high:.3g} over time, more than its "
        "dependence explains."
    )


def _mixing(sample: Sample, check: BetaCheck, lags: int | None) -> Assumption:
    beta, estimate = sample.dependence.beta, sample.dependence.estimate
    if beta is None:
        text = "No β was given, and none could be estimated from the losses."
        return Assumption(id="mixing", status="estimated", text=text)
    if estimate is not None:
        text = (
            f"Estimated from the losses, which can refute β but never prove it: {beta.describe()}."
        )
        return Assumption(id="mixing", status="estimated", text=text)
    subject = "the rows of losses themselves"
    if lags is not None or sample.scored.ball is not None:
        subject = "the series that the losses are computed from"
    text = f"{beta.describe()}, for {subject}."
    if check.refuted is not None:
        return Assumption(id="mixing", status="contradicted", text=f"{text} {_refutation(check)}")
    return Assumption(id="mixing", status="declared", text=text)


def _refutation(check: BetaCheck) -> str:
    seen = check.refuted
    assert seen is not None
    return (
        f"At lag {seen.lag:,} the losses show a dependence of {seen.observed:.3g}, of which noise "
        f"explains {seen.noise:.3g}, where β allows {seen.assumed:.3g}."
    )


def _max_loss(sample: Sample) -> Assumption:
    loss, largest = sample.scored.loss, sample.largest
    weighting = STEP_WEIGHTING if sample.shares_steps else ""
    if sample.scored.cap is None:
        text = (
            f"The risk is that of the {loss} loss capped at {largest:.6g}, which was taken from "
            "the largest loss seen. Declare a cap with --max-loss."
        )
        return Assumption(id="max-loss", status="estimated", text=text + weighting)
    text = f"The risk is that of the {loss} loss capped at {largest:.15g}."
    if loss is None:
        text = f"Every loss lies between 0 and {largest:.15g}."
    elif loss == "zero-one":
        text = "The loss is zero-one: the risk is the share of wrong labels."
    return Assumption(id="max-loss", status="declared", text=text + weighting)
