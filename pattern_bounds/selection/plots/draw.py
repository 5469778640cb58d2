"""A report in, one figure with all its panels out."""

import textwrap
from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from pattern_bounds.report.plot_style import DOTS_PER_INCH, shown
from pattern_bounds.selection.headline import headline, label_of
from pattern_bounds.selection.plots.candidates import draw_candidates
from pattern_bounds.selection.plots.series import (
    draw_dependence,
    draw_loss_over_time,
    draw_sensitivity,
)
from pattern_bounds.selection.plots.terms import draw_certified, draw_published
from pattern_bounds.selection.report import Report

Panel = Callable[[Axes, Report], None]

WIDTH_INCHES = 10
ROW_INCHES = 3.0
TITLE_INCHES = 0.6
TITLE_CHARACTERS = 105


def compose(report: Report) -> Figure:
    rows = _rows(report)
    size = (WIDTH_INCHES, TITLE_INCHES + ROW_INCHES * len(rows))
    figure = Figure(size, dpi=DOTS_PER_INCH, layout="constrained")
    figure.suptitle(_title(report), fontsize=10.5)
    grid = figure.add_gridspec(len(rows), 2)
    for row, panels in enumerate(rows):
        for column, panel in enumerate(panels):
            cell = grid[row, column] if len(panels) > 1 else grid[row, :]
            _draw(figure.add_subfigure(cell), panel, report, legend_columns=6 // len(panels))
    return figure


def _rows(report: Report) -> list[list[Panel]]:
    diagnostics = report.diagnostics
    rows: list[list[tuple[Panel, object]]] = [
        [(draw_candidates, True)],
        [(draw_loss_over_time, diagnostics and diagnostics.loss_over_time)],
        [
            (draw_dependence, diagnostics and diagnostics.dependence),
            (draw_sensitivity, report.sensitivity),
        ],
        [(draw_certified, True), (draw_published, report.published)],
    ]
    with_content = ([panel for panel, content in row if content] for row in rows)
    return [row for row in with_content if row]


def _draw(area: SubFigure, panel: Panel, report: Report, legend_columns: int) -> None:
    axes = area.add_subplot()
    panel(axes, report)
    handles, labels = axes.get_legend_handles_labels()
    if handles:
        area.legend(handles, labels, loc="outside lower center", ncols=legend_columns)


def _title(report: Report) -> str:
    selected = report.selected.model_copy(update={"label": shown(label_of(report.selected))})
    config = dict(report.config)
    if "target" in config:
        config["target"] = shown(config["target"])
    sentence = headline(report.model_copy(update={"selected": selected, "config": config}))
    return textwrap.fill(sentence, TITLE_CHARACTERS, break_on_hyphens=False)
