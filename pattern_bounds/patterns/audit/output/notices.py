"""An audit's settings and reviews in, its assumptions and warnings out."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import flag
from pattern_bounds.patterns.audit.folder.marks import Marks
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.folder.reviews import Review
from pattern_bounds.patterns.audit.settings import PROMISE, AuditSettings
from pattern_bounds.patterns.audit.words import draws_named
from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Assumption, Notice

MOSTLY = 0.8
NEARLY_ALL = 0.9
# In multiples of --look-alikes, of which the search lists at most five. A shorter list ended
# because the likeness fell.
LONG_LIST = 4
ASSUMED = {
    "complete-review": "Each review found its record's whole true cluster. An unseen match "
    "flatters recall.",
    "complete-labels": "Each label marks a whole true cluster, and no record outside it.",
    "fixed-candidates": "No candidate or setting was chosen with these true clusters in view.",
    "uniform-sample": "A number of records fixed beforehand was drawn uniformly, with replacement.",
    "max-size": "No true cluster, drawn or not, has more than {max_size} records.",
    "late-gate": "The gate, given after the draw, was not chosen with the reviews in view.",
    "later-candidates": "Later candidates tried on this review will number at most {reserve}.",
}


def assumed(ids: Mapping[str, object], config: Mapping[str, Any]) -> tuple[Assumption, ...]:
    """Those of `ids` whose value is true."""
    return tuple(
        Assumption(id=name, status="declared", text=ASSUMED[name].format_map(config))
        for name, applies in ids.items()
        if applies
    )


def limit_for(open_ended: bool, limit: str, given: Collection[str]) -> str:
    if open_ended and limit != "betting" and "limit" in given:
        raise InputError(
            f"--limit {limit} does not hold for a sample that may stop at will, so an open-ended "
            "audit takes the betting limit. Leave --limit out."
        )
    return "betting" if open_ended else limit


def after_draw(plan: AuditPlan, numbers: Sequence[int]) -> list[Notice]:
    warnings = []
    if cut := [number for number in numbers if plan.draws[number - 1].cut is not None]:
        text = (
            f"In {counted(len(cut), 'draw')}, a cluster of over {plan.config.list_up_to:,} "
            "records is listed only in part. If true clusters are that large, raise --list-up-to."
        )
        warnings.append(Notice(id="large-cluster", text=text))
    if not plan.features:
        text = "The worksheet shows ids alone. Give the records' own columns in DATA."
        warnings.append(Notice(id="nothing-to-compare", text=text))
    if len(plan.draws) >= plan.data.rows:
        text = (
            f"There are only {plan.data.rows:,} records. Label them all, and 'pbound audit labels' "
            "gives exact values."
        )
        warnings.append(Notice(id="few-records", text=text))
    return warnings


def unmarked_additions(sheets: Sequence[Marks]) -> list[Notice]:
    numbers = sorted({number for marks in sheets for number in marks.unmarked_additions})
    if not numbers:
        return []
    text = (
        f"A row added to {draws_named(numbers)} has no mark, so it counts as a no. Mark it y or n."
    )
    return [Notice(id="unmarked-rows", text=text)]


def about_reviews(
    plan: AuditPlan, sheets: Sequence[Marks], reviews: Sequence[Review], known: Mapping[int, Review]
) -> list[Notice]:
    warnings = []
    begun = {number for marks in sheets for number in marks.begun}
    if unfinished := sorted(n for n in begun if plan.draws[n - 1].record not in known):
        text = (
            f"Matches are marked in {draws_named(unfinished)}, but not the drawn row. Put y there "
            "too, or the draw counts as skipped."
        )
        warnings.append(Notice(id="unfinished-draws", text=text))
    if short := sorted({one.draw for one in reviews if _may_go_on(one, plan)}):
        text = (
            f"In {draws_named(short)}, nearly every suggestion matches and no row was added. "
            "Search for further matches: one that is missed makes the bounds wrong."
        )
        warnings.append(Notice(id="cut-short", text=text))
    return warnings


def _may_go_on(review: Review, plan: AuditPlan) -> bool:
    draw = plan.draws[review.draw - 1]
    if not review.cluster <= set(draw.shown):
        return False
    matches = len(review.cluster) - 1
    if draw.cut is not None:
        return matches >= MOSTLY * draw.cut
    long_list = LONG_LIST * plan.config.look_alikes
    return long_list > 0 and matches >= max(long_list, NEARLY_ALL * len(draw.suggested))


def skipped(count: int, where: str) -> list[Notice]:
    text = f"The bounds take the worst for {counted(count, 'draw')} {where}. Finish to narrow them."
    return [Notice(id="skipped-draws", text=text)] if count else []


def changed_settings(plan: AuditPlan, settings: AuditSettings) -> list[Notice]:
    """A gate that is new may pass without a warning, unless it steers a walk over thresholds."""
    fixed = plan.config
    thresholds = sum(candidate.threshold is not None for candidate in plan.candidates)
    walks = thresholds > 1 and settings.min_precision is not None
    gated = fixed.min_precision or fixed.min_recall
    watched = PROMISE if gated or walks else ("delta", "limit")
    changed = [name for name in watched if getattr(settings, name) != getattr(fixed, name)]
    text = (
        f"The draw did not fix this {' or '.join(map(flag, changed))}. If it was chosen with the "
        "results in view, the promise is void: give it to 'audit draw'."
    )
    return [Notice(id="chosen-after-draw", text=text)] if changed else []


def further_delta(count: int, reserved: int, delta: float) -> list[Notice]:
    text = (
        f"The draw reserved {counted(reserved, 'place')} (--reserve), so --later spends a further "
        f"δ: with the other bounds, δ is {2 * delta:g}, and each new try adds {delta:g}."
    )
    return [Notice(id="further-delta", text=text)] if count > reserved else []


SOME_LABELS = Notice(
    id="no-bounds",
    text="Only some records have a label, so the values describe those alone and bound nothing. If "
    "they came from a uniform sample, give --drawn; else use 'pbound audit draw'.",
)
