"""A comparison as a person reads it: one screen, or everything with --details."""

import sys
from collections.abc import Sequence

from pattern_bounds.options.common import ResultOptions
from pattern_bounds.reading.context import counted
from pattern_bounds.report.page import Page
from pattern_bounds.report.result import Overview, overview_of
from pattern_bounds.report.text import rounded, rounded_down, rounded_up
from pattern_bounds.series.compare import sentences
from pattern_bounds.series.compare.result import Comparison, Coverage, ModelScore, PairLead
from pattern_bounds.series.compare.sentences import percent

# Rows of the two tables together.
SHOWN_ROWS = 6
SHOWN_INTERVALS = 2
SMALLEST_P = 0.001


def show(result: Comparison, options: ResultOptions) -> None:
    page = Page(sys.stdout)
    page.say(sentences.headline(result), style="bold")
    page.say(sentences.scope(result))
    steps = sentences.next_steps(result)
    if options.details:
        _details(page, result)
    elif hidden := _briefly(page, result):
        steps.append(f"--details prints {counted(hidden, 'more row')}.")
    page.skip()
    reruns = options.details or result.gate
    assumed = [row for row in result.assumptions if reruns or row.id != "growing-file"]
    page.say(f"Assumed: {' '.join(row.text for row in assumed)}")
    if steps:
        page.say(f"Next: {' '.join(steps)}")


@overview_of.register
def overview(result: Comparison, count: int | None = SHOWN_ROWS) -> Overview:
    if not result.leads:
        return Overview(sentences.headline(result), *_coverage_table(result.coverage[:count]))
    leads, models = sentences.foremost(result), {model.name: model for model in result.models}
    has_baseline = "baseline" in result.config
    reference = leads[0].over if has_baseline else leads[0].model
    rows = [(*_model_cells(models[reference]), "baseline" if has_baseline else "best", "", "", "")]
    for lead in leads:
        rows.append(
            (*_model_cells(models[lead.model if has_baseline else lead.over]), *_cells(lead))
        )
    lead_title = "lead" if has_baseline else "behind by"
    header: tuple[str, ...] = (
        "model",
        "mean loss",
        "contender",
        lead_title,
        "limits",
        "share",
        "DM p (approx.)",
    )
    if has_baseline:
        # The others met only the baseline, so "contender" would say too much of them.
        header, *rows = ((*row[:2], *row[3:]) for row in (header, *rows))
    return Overview(sentences.headline(result), header, rows[:count])


def _briefly(page: Page, result: Comparison) -> int:
    """Returns how many rows were left out."""
    remarks = len(result.warnings) + (result.gate is not None)
    intervals = result.coverage[: SHOWN_INTERVALS if result.leads else SHOWN_ROWS - remarks]
    shown = 0
    page.skip()
    if result.leads:
        table = overview(result, max(2, SHOWN_ROWS - len(intervals) - remarks))
        page.table(table.header, table.rows, "lrrrrr" if "baseline" in result.config else "lrlrrrr")
        shown = len(table.rows)
    for interval in intervals:
        page.item(sentences.coverage_sentence(interval))
    return len(result.models) - max(shown, 1) + len(result.coverage) - len(intervals)


def _details(page: Page, result: Comparison) -> None:
    page.heading(f"Models, by {sentences.loss_name(result)}")
    ranked = sorted(result.models, key=lambda model: model.mean_loss)
    rows = [(*_model_cells(model), f"{model.skipped:,}") for model in ranked]
    page.table(("model", "mean loss", "contender", "skipped"), rows, "lrlr")
    if result.leads:
        page.heading("Leads")
        header = ("model", "over", "lead", "limits", "share", "share's limits")
        rows = [(a.model, a.over, *_cells(a)[:3], _share_limits(a)) for a in result.leads]
        page.table(header, rows, "llrrrr")
        page.heading("Diebold–Mariano (approximate; assumes a stationary lead and a single look)")
        rows = [(lead.model, lead.over, *_test_cells(lead)) for lead in result.leads]
        page.table(("model", "over", "statistic", "p", "limits"), rows, "llrrr")
    if result.coverage:
        page.heading("Coverage")
        page.table(*_coverage_table(result.coverage), "lrrrl")


def _model_cells(model: ModelScore) -> tuple[str, ...]:
    return model.name, rounded(model.mean_loss), "yes" if model.contender else "no"


def _cells(lead: PairLead) -> tuple[str, ...]:
    share = percent(lead.share.estimate) if lead.share else ""
    return rounded(lead.estimate), sentences.lead_limits(lead), share, _test_cells(lead)[1]


def _share_limits(lead: PairLead) -> str:
    return sentences.percent_limits(lead.share) if lead.share else ""


def _test_cells(lead: PairLead) -> tuple[str, str, str]:
    test = lead.approximate
    if test is None:
        return "", "none", ""
    p_value = f"<{SMALLEST_P}" if test.p_value < SMALLEST_P else f"{test.p_value:.3f}"
    limits = f"{rounded_down(test.lower)} to {rounded_up(test.upper)}"
    return rounded(test.statistic), p_value, limits


def _coverage_table(coverage: Sequence[Coverage]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    return ("model", "level", "coverage", "limits", "verdict"), [
        (
            interval.model,
            "" if interval.level is None else f"{interval.level:g}%",
            percent(interval.estimate),
            sentences.percent_limits(interval),
            sentences.coverage_verdict(interval),
        )
        for interval in coverage
    ]
