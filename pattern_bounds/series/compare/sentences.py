"""A comparison in plain words: the answer, what it speaks of, and what to do next."""

import math
from collections.abc import Callable

from pattern_bounds.reading.context import counted
from pattern_bounds.report.text import confidence, rounded, rounded_down, rounded_up
from pattern_bounds.series.compare.result import Comparison, Coverage, PairLead, Share

LOSSES = {
    "absolute": "absolute error",
    "squared": "squared error",
    "pinball": "pinball loss",
    "interval": "interval score",
    "brier": "Brier score",
    "log": "log loss",
    "zero-one": "zero-one loss",
}
# A lead that is certainly a smaller share of the loss is no reason to choose a model.
TRIFLE = 1e-3


def loss_name(result: Comparison) -> str:
    config = result.config
    if "loss" not in config:
        return "mean loss"
    capped = "capped " if "max_loss" in config else ""
    return f"mean {capped}{'scaled ' if 'season' in config else ''}{LOSSES[config['loss']]}"


def percent(share: float, rounding: Callable[[float], int] = round) -> str:
    """To a tenth of a percent."""
    whole = rounding(share * 1000)
    return f"{whole / 10:.1f}%" if abs(whole) < 10**7 else f"{whole / 10:.2e}%"


def percent_limits(limits: Coverage | Share) -> str:
    return f"{percent(limits.lower, math.floor)} to {percent(limits.upper, math.ceil)}"


def foremost(result: Comparison) -> tuple[PairLead, ...]:
    """The leads over the baseline, or else those of the best model."""
    return result.leads[: len(result.models) - 1]


def headline(result: Comparison) -> str:
    sure, loss = f"With {confidence(result.delta)} confidence", loss_name(result)
    if not result.leads:
        model = result.models[0]
        return (
            f"{model.name} had a {loss} of {rounded(model.mean_loss)}. It is the only model, so "
            f"only its coverage is bounded, with {confidence(result.delta)} confidence."
        )
    leads, barred = foremost(result), _barred(result)
    # With no baseline, a win over a distant model says nothing of first place.
    deciding = leads if "baseline" in result.config else leads[:1]
    left = sum(model.contender for model in result.models)
    if won := [lead for lead in deciding if lead.lower > 0 and lead.model not in barred]:
        lead = won[0]
        rest = f" {left:,} contenders remain." if left > 1 and len(deciding) == 1 else ""
        share = f", or {percent(lead.share.lower, math.floor)}" if lead.share else ""
        return (
            f"{sure}, {lead.model} led by more than luck: it beat {lead.over} by at least "
            f"{rounded_down(lead.lower)} in {loss}{share}.{rest}"
        )
    lead = leads[0]
    if all(other.upper < 0 for other in leads) and lead.over not in barred:
        return (
            f"{sure}, {lead.over} led every other model by more than luck. It beat the next best, "
            f"{lead.model}, by at least {rounded_down(-lead.upper)} in {loss}."
        )
    ahead, behind = (lead.model, lead.over) if lead.estimate >= 0 else (lead.over, lead.model)
    opening = "Nothing is decided" if left == len(result.models) else "First place is not decided"
    if ahead in barred and not lead.lower <= 0 <= lead.upper:
        return f"{opening}: {ahead} beat {behind} on the rows that it forecast, but skipped others."
    if lead.estimate == 0:
        return f"{opening}: {ahead} and {behind} tied in {loss}."
    if _is_trifling(lead):
        return (
            f"{opening}, and little is at stake: with {confidence(result.delta)} confidence, "
            f"{ahead} and {behind} differ by under {TRIFLE:.1%} in {loss}."
        )
    return (
        f"{opening}: {ahead} was ahead of {behind} by {rounded(abs(lead.estimate))} in {loss}, "
        f"but at {confidence(result.delta)} confidence that could be luck."
    )


def scope(result: Comparison) -> str:
    layout = result.layout
    period = ""
    if layout.first and layout.last:
        ends = [time.removesuffix(" 00:00:00") for time in (layout.first, layout.last)]
        first, last = (time[:16] if time.endswith(":00") else time for time in ends)
        period = f", {first} to {last}"
    streams = f" in {counted(layout.streams, 'stream')}" if layout.streams > 1 else ""
    return (
        f"This speaks of the period evaluated ({counted(layout.origins, 'origin')}{streams}"
        f"{period}), and not of the future or of a long-run mean."
    )


def coverage_sentence(interval: Coverage) -> str:
    level = "" if interval.level is None else f"{interval.level:g}% "
    return (
        f"{interval.model}'s {level}interval held {percent(interval.estimate)} of outcomes "
        f"({percent_limits(interval)}): {coverage_verdict(interval)}."
    )


def coverage_verdict(interval: Coverage) -> str:
    if interval.level is None:
        return "level unknown"
    if 100 * interval.upper < interval.level:
        return "too narrow"
    return "too wide" if 100 * interval.lower > interval.level else "undecided"


def lead_limits(lead: PairLead) -> str:
    return f"{rounded_down(lead.lower)} to {rounded_up(lead.upper)}"


def next_steps(result: Comparison) -> list[str]:
    steps = []
    left = {model.name for model in result.models if model.contender}
    rivals = (lead for lead in foremost(result) if {lead.model, lead.over} <= left)
    undecided = [lead for lead in rivals if lead.lower <= 0 <= lead.upper]
    # A gate says for itself how many origins it needs.
    if undecided and result.gate is None:
        steps.append(_to_decide(result, undecided[0]))
    if not result.leads:
        interval = result.coverage[0]
        if interval.origins_needed:
            needed = f"Roughly {interval.origins_needed:,} origins would fix the coverage"
            steps.append(f"{needed} within 10 points{_fewer(result, interval.origins_needed)}.")
        steps.append("To judge the error, add a column of a baseline's forecasts.")
    if any(interval.level is None for interval in result.coverage):
        steps.append("Give the intended coverage with --level; Prophet's default is 80.")
    if not steps and result.gate is None:
        flags = "--min-lead X" if "baseline" in result.config else "--baseline NAME --min-lead X"
        steps.append(f"{flags} makes this a gate that may run every night.")
    return steps


def _barred(result: Comparison) -> set[str]:
    allowed = result.config.get("allow_skips")
    return {model.name for model in result.models if model.skipped and not allowed}


def _is_trifling(lead: PairLead) -> bool:
    if lead.share is None:
        return lead.lower == lead.upper
    return max(-lead.share.lower, lead.share.upper) < TRIFLE


def _to_decide(result: Comparison, lead: PairLead) -> str:
    pair = f"{lead.model} and {lead.over}"
    if _is_trifling(lead):
        return f"Choose between {pair} by cost or simplicity, or try models that differ more."
    if lead.origins_needed is None:
        return f"More origins like these would not part {pair}."
    layout = result.layout
    text = (
        f"If the lead held, roughly {lead.origins_needed:,} origins would decide between {pair}"
        f"{_fewer(result, lead.origins_needed)}."
    )
    if layout.series > 1 and not result.config.get("independent_series"):
        text += " If no series moves with another, give --independent-series."
    return text


def _fewer(result: Comparison, needed: int) -> str:
    """Origins whose windows overlap each add little."""
    overlap = result.layout.overlap
    if overlap == 1 or "horizon" in result.config:
        return ""
    return f", or {math.ceil(needed / overlap):,} whose windows do not overlap"
