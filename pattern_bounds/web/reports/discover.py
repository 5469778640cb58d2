"""A Discovery in, the text and tables of its page out."""

import numpy as np

from pattern_bounds.patterns.discover import sentences
from pattern_bounds.patterns.discover.output.rows import Rows
from pattern_bounds.patterns.discover.result import DOUBTFUL, Discovery
from pattern_bounds.patterns.discover.text import overview
from pattern_bounds.report.html.document import Document
from pattern_bounds.web.reports.warnings import fit_to_send

MOST_PATTERNS, MOST_ROWS, LONGEST_CELL = 15, 6, 80


def write(page: Document) -> None:
    found: Discovery = page.result
    table = overview(found)
    page.sentence = table.sentence
    page.subtitle = (
        "A pattern is a group of rows that seem to belong together. These are a matcher's best "
        "guess, which no audit has certified."
    )
    page.warnings = fit_to_send(found.warnings, page.details)
    page.table(table.header, table.rows, "lrrr")
    for sentence in sentences.about(found, "threshold" in found.config, whole=True):
        page.say(sentence)
    page.say(f"Columns compared: {', '.join(found.columns)}.")
    if found.certificate is not None:
        page.heading("The engine's bound")
        page.say(sentences.bound(found, found.certificate))
    page.assumptions()
    if page.details:
        _most_doubtful(page, found._held_rows())


def _most_doubtful(page: Document, rows: Rows) -> None:
    order = np.argsort(rows.confidence, kind="stable")
    is_linked = np.bincount(rows.patterns)[rows.patterns] > 1
    doubtful = order[(is_linked & (rows.confidence < DOUBTFUL))[order]]
    numbers = list(dict.fromkeys(rows.patterns[doubtful].tolist()))[:MOST_PATTERNS]
    if not numbers:
        return
    shown = np.concatenate([order[rows.patterns[order] == n][:MOST_ROWS] for n in numbers])
    columns = (rows.tables.table.text(name, shown) for name in rows.tables.columns)
    lines = (" · ".join(map(_cut, filter(None, cells))) for cells in zip(*columns, strict=True))
    added = map(str, rows.patterns[shown]), map("{:.2f}".format, rows.confidence[shown])
    page.heading(f"The most doubtful patterns, with up to {MOST_ROWS} rows of each")
    page.table(("pattern", "confidence", "row"), zip(*added, lines, strict=True), "rrl")


def _cut(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else f"{cell[: LONGEST_CELL - 1]}…"
