"""Each lead and its band over time, one panel for each, and then the coverages."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pattern_bounds.report.plot_style import BOUND, DOTS_PER_INCH, EMPIRICAL, REFERENCE, shown
from pattern_bounds.report.text import confidence
from pattern_bounds.series.compare.result import Band, Comparison
from pattern_bounds.series.compare.sentences import headline, loss_name, scope

WIDTH_INCHES, PANEL_INCHES, MARGIN_INCHES = 10, 2.3, 1.3
TITLE_CHARACTERS, LONGEST_TITLE = 130, 400
# The band is far wider over this first share of the period, and would flatten the rest.
EARLY = 0.15


def compose(result: Comparison) -> Figure:
    size = (WIDTH_INCHES, MARGIN_INCHES + PANEL_INCHES * len(result.bands))
    figure = Figure(size, dpi=DOTS_PER_INCH, layout="constrained")
    lines = (shown(sentence(result), LONGEST_TITLE) for sentence in (headline, scope))
    figure.suptitle("\n".join(textwrap.fill(line, TITLE_CHARACTERS) for line in lines), fontsize=10)
    panels = figure.subplots(len(result.bands), squeeze=False, sharex=True)[:, 0]
    for axes, band in zip(panels, result.bands, strict=True):
        _draw_band(axes, band, f"{confidence(result.delta)} band, valid at all times at once")
        if band.over is None:
            _frame_coverage(axes, band)
        else:
            _frame_lead(axes, band, result)
    if result.bands[0].dated:
        panels[-1].xaxis.set_major_locator(locator := AutoDateLocator())
        panels[-1].xaxis.set_major_formatter(ConciseDateFormatter(locator))
    panels[-1].set_xlabel("time of the latest outcome")
    entries = {
        label: handle
        for axes in panels
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=4)
    return figure


def _draw_band(axes: Axes, band: Band, label: str) -> None:
    times = np.array(band.times)
    if band.dated:
        times = (times * 1000).astype(np.int64).astype("datetime64[ms]")
    axes.plot(times, band.estimate, color=EMPIRICAL, marker=".", markersize=4, label="mean so far")
    axes.fill_between(times, band.lower, band.upper, color=EMPIRICAL, alpha=0.2, lw=0, label=label)
    if len(set(band.times)) == 1:
        axes.vlines(times, band.lower, band.upper, color=EMPIRICAL, alpha=0.2, lw=12)


def _frame_lead(axes: Axes, band: Band, result: Comparison) -> None:
    axes.set_title(f"Lead of {shown(band.model)} over {shown(str(band.over))}")
    axes.set_ylabel(textwrap.fill(f"less {loss_name(result)}", 26))
    axes.axhline(0, color=REFERENCE, lw=0.8)
    marks = [0.0]
    if result.gate is not None:
        marks.append(result.gate.min_lead)
        axes.axhline(marks[1], color=BOUND, ls="--", lw=1, label="--min-lead")
    later = int(EARLY * len(band.times))
    low, high = min(*marks, *band.lower[later:]), max(*marks, *band.upper[later:])
    margin = 0.1 * (high - low) or 1
    axes.set_ylim(low - margin, high + margin)


def _frame_coverage(axes: Axes, band: Band) -> None:
    level = "" if band.level is None else f"{band.level:g}% "
    axes.set_title(f"Coverage of the {level}interval of {shown(band.model)}")
    if band.level is not None:
        axes.axhline(band.level / 100, color=BOUND, ls=":", lw=1.2, label="intended coverage")
    axes.set_ylabel("outcomes inside")
    axes.set_ylim(-0.02, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
