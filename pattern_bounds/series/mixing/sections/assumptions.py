"""A certified series and its checks in; the report's assumptions out."""

from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Assumption
from pattern_bounds.series.mixing.dependence.drift import Drift
from pattern_bounds.series.mixing.dependence.refute import BetaCheck
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries

STEP_WEIGHTING = " A step's loss is the mean over its complete rows, and every step counts alike."


def assumptions_of(
    sample: CertifiedSeries, check: BetaCheck, drift: Drift, lags: int | None
) -> tuple[Assumption, ...]:
    return (
        _stationary(sample, drift),
        _mixing(sample, check, lags),
        Assumption(id="fixed-candidates", status="declared", text=sample.scored.fixed_text),
        _max_loss(sample),
    )


def _stationary(sample: CertifiedSeries, drift: Drift) -> Assumption:
    text = "The law of the series does not change over time."
    if drift.drifts:
        return Assumption(
            id="stationary", status="contradicted", text=f"{text} {_movement(sample, drift)}"
        )
    if not drift.tested:
        text += " The series is too short to check this."
    return Assumption(id="stationary", status="declared", text=text)


def _movement(sample: CertifiedSeries, drift: Drift) -> str:
    low, high = sample.largest * drift.low, sample.largest * drift.high
    return (
        f"The mean loss moves between {low:.3g} and {high:.3g} over time, more than its "
        "dependence explains."
    )


def _mixing(sample: CertifiedSeries, check: BetaCheck, lags: int | None) -> Assumption:
    beta, estimate = sample.dependence.beta, sample.dependence.estimate
    if beta is None:
        text = "No β was given, and none could be estimated from the losses."
        return Assumption(id="mixing", status="estimated", text=text)
    if estimate is not None:
        text = f"{beta.describe()}, from the losses, which can never prove it."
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


def _max_loss(sample: CertifiedSeries) -> Assumption:
    loss, largest = sample.scored.loss, sample.largest
    weighting = STEP_WEIGHTING if sample.shares_steps else ""
    if sample.incomplete_rows:
        weighting += f" It leaves out {counted(sample.incomplete_rows, 'incomplete row')}."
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
