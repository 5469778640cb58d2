"""An audit's result in, one screen of text out, or everything with --details."""

import sys
from collections.abc import Sequence

from pattern_bounds.options.common import ResultOptions
from pattern_bounds.patterns.audit.output.headline import (
    draw_headline,
    featured,
    headline,
    metric_of,
)
from pattern_bounds.patterns.audit.result import AuditDraw, AuditedClustering, AuditReport, Mistake
from pattern_bounds.patterns.audit.words import METRICS, down, near, pbound, ranged, up
from pattern_bounds.reading.context import counted, some
from pattern_bounds.report.page import Page
from pattern_bounds.report.result import Overview, overview_of
from pattern_bounds.report.text import confidence

SHOWN_CANDIDATES = 6
SHOWN_IDS = 3
LONGEST_NAME = 30


def show_draw(drawn: AuditDraw, options: ResultOptions) -> None:
    page, table = Page(sys.stdout), draw_overview(drawn, options.details)
    page.say(table.sentence, style="bold")
    report = pbound("audit", "report", drawn.folder)
    if not drawn.added_draws:
        if drawn.added_rows:
            page.say("Next: mark them, put y on their drawn rows again, and follow up once more.")
        else:
            page.say(f"Next: {report}")
        return
    page.heading("Lower bounds to expect, roughly")
    page.table(table.header, table.rows, "lrrr")
    if "max_size" not in drawn.config:
        page.item("Pair recall gets no bound, since --max-size was not declared.")
    if not drawn.draws.open_ended:
        page.item(
            "These need every draw reviewed. To stop or go on at will, draw with --open-ended."
        )
    page.skip()
    page.say(f"Next: {pbound('audit', 'review', drawn.folder)}")
    page.say(
        "Or, in the worksheet, put y under 'same' on every match, and on the drawn row when that "
        "draw is done. For a match that is not listed, add a row with its draw, a y and its id. "
        "Then:"
    )
    page.item(pbound("audit", "draw", "--follow-up", "--into", drawn.folder))
    page.item(report)


@overview_of.register
def draw_overview(drawn: AuditDraw, every_size: bool = False) -> Overview:
    rows = [
        (METRICS[row.metric], f"{row.size:,}", down(row.if_perfect, 2), down(row.if_nine_tenths, 2))
        for row in drawn.outlook
        if every_size or row.size == drawn.draws.size
    ]
    header = ("metric", "draws", "if no error is found", "if the true value is 0.9")
    return Overview(draw_headline(drawn), header, rows)


def show(report: AuditReport, options: ResultOptions) -> None:
    page, candidate = Page(sys.stdout), featured(report)
    page.say(headline(report), style="bold")
    if report.basis == "review" and not report.draws.reviewed:
        page.say("Next: run 'pbound audit review' on the folder, or fill in its worksheet.")
        return
    errors = [error for error in report.errors if error.candidate == candidate.name]
    if options.details:
        _details(page, report, candidate, errors)
    else:
        page.skip()
        table = overview(report)
        page.table(table.header, table.rows, "l" + "r" * (len(table.header) - 1))
        page.skip()
        for paragraph in remarks(report):
            page.say(paragraph, hang=2)
    page.say(f"Assumed: {' '.join(assumption.text for assumption in report.assumptions)}", hang=2)
    if not options.details:
        page.say("Next: --details lists every metric and the errors found.")


@overview_of.register
def overview(report: AuditReport) -> Overview:
    if len(report.candidates) == 1:
        return _metrics(report, report.candidates[0])
    candidates, best = list(report.candidates), featured(report)
    if best.threshold is not None:
        candidates.sort(key=lambda candidate: candidate.threshold or 0)
    middle = candidates.index(best) - SHOWN_CANDIDATES // 2
    first = max(0, min(middle, len(candidates) - SHOWN_CANDIDATES))
    metrics = [f"{metric_of(report)}_{part}" for part in ("precision", "recall", "f1")]
    rows = [
        (_short(one.name), *(ranged(getattr(one.metrics, metric)) for metric in metrics))
        for one in candidates[first : first + SHOWN_CANDIDATES]
    ]
    title = "candidate" if len(rows) == len(candidates) else f"{len(rows)} of {len(candidates)}"
    limits = " (one-sided)" * bool(_one_sided(report))
    header = (title, METRICS[metrics[0]] + limits, *(METRICS[metric] for metric in metrics[1:]))
    return Overview(headline(report), header, rows)


def _short(name: str) -> str:
    """Cut in the middle, since long ids mostly differ at their ends."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _metrics(report: AuditReport, candidate: AuditedClustering) -> Overview:
    values = [(METRICS[metric], value) for metric, value in candidate.metrics]
    if report.basis in ("all-labels", "some-labels"):
        rows = [(name, near(value.estimate)) for name, value in values]
        return Overview(headline(report), ("metric", "value"), rows)
    bounded = [(name, near(v.estimate), down(v.lower), up(v.upper)) for name, v in values]
    return Overview(headline(report), ("metric", "estimate", "at least", "at most"), bounded)


def remarks(report: AuditReport, with_ids: bool = True) -> list[str]:
    """The paragraphs under the table."""
    candidate = featured(report)
    errors = [error for error in report.errors if error.candidate == candidate.name]
    found = [*_gains(report, candidate), _error_summary(report, errors, with_ids)]
    return list(filter(None, (_one_sided(report), *found)))


def _one_sided(report: AuditReport) -> str:
    if report.basis in ("all-labels", "some-labels"):
        return ""
    both = confidence(min(1, 2 * report.delta))
    return (
        f"Each limit is one-sided: a lower and an upper one hold together with {both} confidence."
    )


def _gains(report: AuditReport, candidate: AuditedClustering) -> list[str]:
    if not (gains := [gain for gain in report.gains or () if gain.name == candidate.name]):
        return []
    both = ", ".join(f"{METRICS[gain.metric]} {ranged(gain, sign='+')}" for gain in gains)
    changed = f"{100 * gains[0].changed_share:.3g}% of records changed"
    return [f"Gain over the old clustering ({changed}): {both}."]


def _error_summary(report: AuditReport, errors: Sequence[Mistake], with_ids: bool) -> str:
    if not errors:
        return "No error was found."
    worst = max(errors, key=lambda error: error.wrongly_merged_count + error.missed_count)
    example = f"Worst error: {_described(worst, SHOWN_IDS)}" if with_ids else ""
    if report.basis != "review":
        return example
    merged = sum(error.wrongly_merged_count > 0 for error in errors)
    missed = sum(error.missed_count > 0 for error in errors)
    return (
        f"Wrong merges in {counted(merged, 'draw')}, missed links in {missed:,}. These are no "
        f"rates: linked records are drawn more often, and weighted down. {example}"
    ).rstrip()


def _described(error: Mistake, most: int) -> str:
    lists = (
        ("wrongly merged with", error.wrongly_merged, error.wrongly_merged_count),
        ("not linked to", error.missed, error.missed_count),
    )
    parts = [
        f"{what} {some([_short(one) for one in ids], count, most)}"
        for what, ids, count in lists
        if count
    ]
    return f"record {_short(error.id)} is {'; and '.join(parts)}."


def _details(
    page: Page, report: AuditReport, best: AuditedClustering, errors: Sequence[Mistake]
) -> None:
    for candidate in report.candidates:
        page.heading(candidate.name)
        table = _metrics(report, candidate)
        page.table(table.header, table.rows, "l" + "r" * (len(table.header) - 1))
        for paragraph in _gains(report, candidate):
            page.say(paragraph, hang=2)
    if one_sided := _one_sided(report):
        page.say(one_sided)
    page.heading(f"Errors found in {best.name}" if errors else "No error was found")
    for error in errors:
        page.item((f"Draw {error.draw}: " if error.draw else "") + _described(error, 10))
    page.skip()
