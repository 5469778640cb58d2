"""An AuditReport in, the text and tables of its page out."""

from pattern_bounds.patterns.audit import text
from pattern_bounds.patterns.audit.output.headline import featured, headline
from pattern_bounds.patterns.audit.result import AuditReport
from pattern_bounds.reading.context import some
from pattern_bounds.report.html.document import Document
from pattern_bounds.web.reports.warnings import fit_to_send

MOST_IDS = 10


def write(page: Document) -> None:
    report: AuditReport = page.result
    page.sentence = headline(report)
    page.subtitle = (
        "Precision is the share of the links made that are right, and recall the share of the true "
        "links that were made. B-cubed figures give each record the same weight."
    )
    page.warnings = fit_to_send(report.warnings, page.details)
    table = text.overview(report)
    page.table(table.header, table.rows, "l" + "r" * (len(table.header) - 1))
    for paragraph in text.remarks(report, with_ids=page.details):
        page.say(paragraph)
    page.assumptions()
    best = featured(report)
    errors = [error for error in report.errors if error.candidate == best.name]
    if page.details and errors:
        page.heading(f"Errors found in {best.name}")
        rows = (
            (
                error.id,
                some(error.wrongly_merged, error.wrongly_merged_count, MOST_IDS),
                some(error.missed, error.missed_count, MOST_IDS),
            )
            for error in errors
        )
        page.table(("record", "wrongly merged with", "not linked to"), rows, "lll")
