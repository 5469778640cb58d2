"""An audit's settings and reviews in, its assumptions and warnings out."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import flag
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.settings import PROMISE, AuditSettings
from pattern_bounds.reading.context import counted, some
from pattern_bounds.report.result import Assumption, Notice

ASSUMED = {
    "complete-review": "Each review found its record's whole true cluster. An unseen match "
    "flatters recall.",
    "complete-labels": "Each label marks a whole true cluster, and no record outside it.",
    "fixed-candidates": "No candidate or setting was chosen with these true clusters in view.",
    "uniform-sample": "A number of records fixed beforehand was drawn uniformly, with replacement.",
    "max-size": "No true cluster, drawn or not, has more than {max_size} records.",
    "late-gate": "The gate, given after the draw, was not chosen with the reviews in view.",
    "independent-later": "The --later clustering was made without this audit's worksheet, reviews "
    "or reports.",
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


def unread(names: Sequence[str]) -> list[Notice]:
    text = f"Not read: {some(names)}. If a file holds marks, put 'worksheet' in its name."
    return [Notice(id="unread-files", text=text)] if names else []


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


SOME_LABELS = Notice(
    id="no-bounds",
    text="Only some records have a label, so the values describe those alone and bound nothing. If "
    "they came from a uniform sample, give --drawn; else use 'pbound audit draw'.",
)


def too_large(size: int, max_size: int) -> Notice:
    text = (
        f"A reviewed cluster has {size:,} records, and the draw declared --max-size {max_size}, so "
        "pair recall has no bound. Correct the review, or draw again with a larger size."
    )
    return Notice(id="over-max-size", text=text)
