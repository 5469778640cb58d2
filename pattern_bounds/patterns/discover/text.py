"""A Discovery in, the summary that the terminal shows out."""

import sys
from itertools import pairwise
from typing import TextIO

from pattern_bounds.patterns.discover import sentences
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.result import DOUBTFUL, Discovery, Explanation
from pattern_bounds.reading.context import counted
from pattern_bounds.report.page import Page
from pattern_bounds.report.result import Overview, overview_of
from pattern_bounds.report.text import literal

SIZE_CLASSES = (1, 2, 3, 6, 21, 10**12)
LONGEST_CELL = 100


def show(found: Discovery, options: DiscoverOptions) -> None:
    if found.why is not None:
        _show_why(Page(sys.stdout), found, found.why, options.details)
        return
    if options.into is None:
        from pattern_bounds.patterns.discover.output.formats import encoded

        sys.stdout.flush()
        sheet = found._held_rows().sheet()
        sys.stdout.buffer.writelines(encoded(sheet, None, raw=options.raw_cells))
        sys.stdout.buffer.flush()
    stream = sys.stderr if options.into is None else sys.stdout
    page, summary = Page(stream), overview(found)
    written = "" if options.into is None else f" The rows are in {options.into}."
    page.say(summary.sentence + written, style="bold")
    page.skip()
    page.table(summary.header, summary.rows, "lrrr")
    page.skip()
    for sentence in sentences.about(found, options.threshold is not None, whole=options.details):
        page.say(sentence)
    if options.details:
        _show_details(page, found)
    page.skip()
    _show_next_steps(page, stream, found, options)


@overview_of.register
def overview(found: Discovery) -> Overview:
    rows = []
    for low, above in pairwise(SIZE_CLASSES):
        if some := [size for size in found.sizes if low <= size.size < above]:
            least, most = some[0].size, some[-1].size
            counts = (
                sum(size.patterns for size in some),
                sum(size.patterns * size.size for size in some),
                sum(size.doubtful for size in some),
            )
            name = f"{least:,}" if least == most else f"{least:,} to {most:,}"
            rows.append([name, *(f"{count:,}" for count in counts)])
    sentence = f"Found {counted(found.patterns, 'pattern')} in {counted(found.data.rows, 'row')}."
    header = ["size", "patterns", "rows", f"rows with confidence < {DOUBTFUL}"]
    return Overview(sentence, header, rows)


def _show_details(page: Page, found: Discovery) -> None:
    page.heading("Columns compared")
    page.item(", ".join(found.columns))
    for column, reason in (found.left_out or {}).items():
        page.item(f"Not {column}: {reason}.")
    if found.certificate is not None:
        page.heading("The engine's bound")
        page.item(sentences.bound(found, found.certificate))
        for assumption in found.assumptions:
            page.item(f"{assumption.id} ({assumption.status}): {assumption.text}")


def _show_next_steps(
    page: Page, stream: TextIO, found: Discovery, options: DiscoverOptions
) -> None:
    if found.questions:
        lead = (
            f"{options.questions_into} has {counted(found.questions, 'question')}. Write y or n "
            f"under 'same', then {'run:' if found.next_command else 'give it to --answers.'}"
        )
    elif found.questions == 0:
        lead = "No question is left to ask."
    else:
        lead = "To improve it, answer its questions in a browser with 'pbound teach', or in a file:"
        lead *= bool(found.next_command)
    save = "" if options.into is not None else "save the rows as found.csv and "
    what = (
        "its gain over the earlier run"
        if "--against" in found.audit_command
        else "its precision and recall"
    )
    audit = f"This partition is not certified. To bound {what}, {save}review a sample:"
    for sentence, command in ((lead, found.next_command), (audit, found.audit_command)):
        if sentence:
            page.say(sentence)
        if command:
            # On one line however long, so that it can be pasted.
            print(f"  {literal(command)}", file=stream)


def _show_why(page: Page, found: Discovery, why: Explanation, whole: bool) -> None:
    def cell(text: str | None) -> str:
        text = " ".join((text or "").split())
        return text if whole or len(text) <= LONGEST_CELL else f"{text[: LONGEST_CELL - 1]}…"

    verdict = "in one pattern" if why.linked else "not in one pattern"
    page.say(f"{why.left} and {why.right} are {verdict}. {why.reason}", style="bold")
    page.skip()
    rows = [
        [
            one.name,
            cell(one.left),
            cell(one.right),
            "" if one.weight is None else f"{one.weight:+.2f}",
        ]
        for one in why.weights
    ]
    cut = -found.threshold if found.score == "distance" else found.threshold
    rows += [["score", "", "", f"{why.score:.2f}"], ["threshold", "", "", f"{cut:.2f}"]]
    page.table(["", why.left, why.right, "weight"], rows, "lllr")
    if len(why.chain) > 1:
        page.heading("The links that join them")
        for link in why.chain:
            by = "an answer" if link.answered else f"a score of {link.score:.2f}"
            page.item(f"{link.left} and {link.right}, by {by}")
