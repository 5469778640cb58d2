"""A comparison in; what a person reads out: one screen, or everything with --details."""

import sys
import textwrap
from collections.abc import Sequence
from typing import Any

from pattern_bounds.options.common import ResultOptions
from pattern_bounds.reading.context import counted
from pattern_bounds.report.page import WIDTH, Page
from pattern_bounds.report.result import Overview, overview_of
from pattern_bounds.series.compare.result import Comparison, Coverage, figure_of
from pattern_bounds.series.compare.wording import tables, terms
from pattern_bounds.series.compare.wording.advice import next_steps
from pattern_bounds.series.compare.wording.headline import headline, scope
from pattern_bounds.series.compare.wording.tables import TextTable

SCREEN_LINES = 25
OVERVIEW_ROWS = 8
# However many warnings there are, so many rows of a table are shown.
FEWEST_ROWS = 2
# A blank line, a title, a header and its rule.
TABLE_LINES = 4


def show(result: Comparison, options: ResultOptions) -> None:
    write(Page(sys.stdout), result, options.details)


def write(page: Page, result: Comparison, details: bool) -> None:
    opening, steps = [headline(result), scope(result)], next_steps(result)
    reruns = details or result.gate
    assumed = [row.text for row in result.assumptions if reruns or row.id != "growing-file"]
    closing = [f"Assumed: {' '.join(assumed)}"]
    shown = [tables.ranking(result)] if result.leads else []
    lines: list[str] = []
    if details:
        shown += tables.details(result)
    else:
        if result.groups:
            shown.append(tables.breakdown(result))
        elif not result.leads:
            shown.append(tables.coverage(result.coverage))
        last = " ".join(["Next:", *steps, "--details prints 100 more rows."])
        room = SCREEN_LINES - 1 - _height([*opening, *closing, last, *_remarks(result)])
        # A long ranking leaves a line for coverage.
        spare = bool(result.coverage and len(result.models) > OVERVIEW_ROWS // 2)
        shown, hidden = _fitted(shown, room - spare)
        room -= sum(TABLE_LINES + len(table.rows) for table in shown)
        lines = [_coverage_sentence(one) for one in _main_coverage(result)]
        while lines and _height(lines) > room:
            lines.pop()
        if hidden := hidden + (len(result.coverage) - len(lines) if result.leads else 0):
            steps.append(f"--details prints {counted(hidden, 'more row')}.")
    page.say(opening[0], style="bold")
    page.say(opening[1])
    for table in shown:
        page.heading(table.title)
        page.table(table.header, table.rows, table.align)
    for line in lines:
        page.item(line)
    page.skip()
    page.say(closing[0])
    if steps:
        page.say(f"Next: {' '.join(steps)}")


@overview_of.register
def overview(result: Comparison) -> Overview:
    table = tables.ranking(result) if result.leads else tables.coverage(result.coverage)
    return Overview(headline(result), table.header, _first_rows(table, OVERVIEW_ROWS))


@figure_of.register
def _figure(result: Comparison) -> Any:
    # matplotlib is optional, and slow to import.
    from matplotlib import style

    from pattern_bounds.report.plot_style import SETTINGS
    from pattern_bounds.series.compare.plot import compose

    with style.context(SETTINGS):
        return compose(result)


def _main_coverage(result: Comparison) -> list[Coverage]:
    """For the two best models, the level nearest the usual ones."""
    if not result.leads or result.groups:
        return []
    names = [model.name.removesuffix("-median") for model in terms.ranked(result.models)[:2]]
    owns = ([one for one in result.coverage if one.model == name] for name in names)
    return [
        min(own, key=lambda one: terms.unusualness(one.level, one.quantile)) for own in owns if own
    ]


def _coverage_sentence(one: Coverage) -> str:
    return (
        f"{one.model}'s {tables.coverage_name(one)} covered {terms.percent(one.estimate)}, as a "
        f"mean over origins ({terms.percent_limits(one)}): {tables.coverage_verdict(one)}."
    )


def _remarks(result: Comparison) -> list[str]:
    """The lines that the command line adds, near enough to count them."""
    notes = [
        f"note ({guess.file}): {guess.text}"
        + f" Override it with {guess.option}." * bool(guess.option)
        for guess in result.data.guesses
    ]
    notes += [f"warning ({warning.id}): {warning.text}" for warning in result.warnings]
    return [*notes, f"gate failed: {result.gate.text}"] if result.gate else notes


def _height(texts: Sequence[str]) -> int:
    return sum(len(textwrap.wrap(text, WIDTH - 2)) for text in texts)


def _fitted(shown: list[TextTable], room: int) -> tuple[list[TextTable], int]:
    """The last table is the one asked for, so it has first call. Also the rows left out."""
    rows, fitted, hidden = room - TABLE_LINES * len(shown), [], 0
    if len(shown) > 1 and rows < 2 * FEWEST_ROWS + TABLE_LINES:
        hidden, shown, rows = len(shown[0].rows), shown[1:], rows + TABLE_LINES
    for place, table in enumerate(reversed(shown), start=1):
        count = max(rows - FEWEST_ROWS * (len(shown) - place), FEWEST_ROWS)
        fitted.append(table._replace(rows=_first_rows(table, count)))
        rows -= len(fitted[-1].rows)
        hidden += len(table.rows) - len(fitted[-1].rows)
    return fitted[::-1], hidden


def _first_rows(table: TextTable, count: int) -> list[Sequence[str]]:
    """The baseline's row is always among them."""
    baseline = [row for row in table.rows[count:] if row[-1] == "baseline"]
    return [*table.rows[: count - len(baseline)], *baseline]
