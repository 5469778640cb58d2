"""A report as a person reads it."""

import sys

from pattern_bounds.options.common import ResultOptions
from pattern_bounds.report.page import Page
from pattern_bounds.report.result import Overview
from pattern_bounds.report.text import rounded, rounded_up
from pattern_bounds.selection.headline import baseline_name, headline
from pattern_bounds.selection.report import UNITS, Published, Report
from pattern_bounds.selection.table_details import pattern_details, series_details

SHOWN_CANDIDATES = 5


def show(report: Report, options: ResultOptions) -> None:
    page = Page(sys.stdout)
    page.say(headline(report), style="bold")
    _candidates(page, report)
    if report.engine == "mixing":
        series_details(page, report)
    else:
        pattern_details(page, report)
    _published(page, report)
    page.heading("Assumptions")
    for assumption in report.assumptions:
        page.item(f"{assumption.id} ({assumption.status}): {assumption.text}")


def _candidates(page: Page, report: Report) -> None:
    data = report.data
    fitted = f", after fitting on {data.fit_units:,}" if data.fit_units else ""
    page.heading(
        f"Best of {len(report.candidates):,} on {data.certified_units:,} "
        f"{UNITS[report.engine]}{fitted}"
    )
    summary = overview(report)
    page.table(summary.header, summary.rows, "lrr")


def overview(report: Report) -> Overview:
    best = sorted(report.candidates, key=lambda candidate: candidate.empirical_risk)
    rows = [
        (row.name, rounded(row.empirical_risk), "" if row.bound is None else rounded_up(row.bound))
        for row in best[:SHOWN_CANDIDATES]
    ]
    if report.baseline_risk is not None:
        rows.append((f"baseline: {baseline_name(report)}", rounded(report.baseline_risk), ""))
    return Overview(headline(report), ("candidate", "empirical risk", "certified bound"), rows)


def _published(page: Page, report: Report) -> None:
    page.heading("Published bounds, each at its own δ")
    by_note: dict[str, list[str]] = {}
    for row in report.published:
        if row.value is None:
            by_note.setdefault(row.note, []).append(row.id)
        else:
            _theorem(page, row, row.value)
    for note, ids in by_note.items():
        page.item(f"No value for {', '.join(ids)}: {note}")


def _theorem(page: Page, row: Published, value: float) -> None:
    standing = "guaranteed" if row.guaranteed else "not guaranteed"
    page.item(f"{row.id}: {rounded_up(value)} ({'vacuous, ' if row.vacuous else ''}{standing})")
    terms = " + ".join(f"{name} {rounded(term)}" for name, term in row.terms.items())
    page.say(f"= {terms}", indent=4, hang=2)
