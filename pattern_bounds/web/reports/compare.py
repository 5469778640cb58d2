"""A Comparison in, the text and tables of its page out."""

from pattern_bounds.report.html.document import Document
from pattern_bounds.series.compare.result import Comparison
from pattern_bounds.series.compare.wording import tables
from pattern_bounds.series.compare.wording.headline import headline, scope
from pattern_bounds.web.reports.warnings import fit_to_send


def write(page: Document) -> None:
    result: Comparison = page.result
    page.sentence, page.warnings = headline(result), fit_to_send(result.warnings, page.details)
    page.subtitle = scope(result)
    shown = [tables.ranking(result)] if result.leads else []
    if not page.details:
        shown += [tables.coverage(result.coverage)] if result.coverage else []
        if result.groups and result.config["by"] == "horizon":
            shown.append(tables.breakdown(result))
        elif result.groups:
            page.result = result.model_copy(update={"groups": ()})
            page.subtitle += " The breakdown quotes the data, so it takes --details to show it."
    _show(page, shown)
    page.assumptions()
    _show(page, tables.details(result) if page.details else [])


def _show(page: Document, shown: list[tables.TextTable]) -> None:
    for table in shown:
        page.heading(table.title)
        page.table(table.header, table.rows, table.align)
