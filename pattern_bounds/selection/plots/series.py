"""Draw a mixing report's panels: loss over time, dependence, and sensitivity to β."""

from math import nan

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, StrMethodFormatter

from pattern_bounds.report.plot_style import (
    BOUND,
    EMPIRICAL,
    OTHERS,
    REFERENCE,
    rise_from_zero,
    shown,
)
from pattern_bounds.report.text import rounded_up
from pattern_bounds.selection.report import Report

TIME_TICKS = 5
DEPENDENCE_TICKS = (0, 0.01, 0.04, 0.1, 0.25, 0.5, 1)


def draw_loss_over_time(axes: Axes, report: Report) -> None:
    assert report.diagnostics is not None
    windows, selected = report.diagnostics.loss_over_time, report.selected
    starts = [window.step for window in windows]
    # The report gives only the windows' starts, so the last is drawn at their mean width.
    width = (starts[-1] - starts[0]) / (len(starts) - 1) if len(starts) > 1 else 1
    means = [nan if window.mean_loss is None else window.mean_loss for window in windows]
    edges = [*starts, starts[-1] + width]
    axes.stairs(means, edges, baseline=None, color=EMPIRICAL, label="mean loss in a window")
    for level, colour, line, label in (
        (selected.empirical_risk, EMPIRICAL, ":", "empirical risk"),
        (selected.bound, BOUND, "-", "certified bound on the long-run mean"),
    ):
        axes.plot([edges[0], edges[-1]], [level, level], line, color=colour, label=label)
    rise_from_zero(axes)
    axes.set(title=f"Loss of {shown(selected.name)} over time", xlabel="step", ylabel="loss")
    if all(window.time for window in windows):
        marked = windows[:: -(-len(windows) // TIME_TICKS)]
        axes.set_xticks([w.step for w in marked], [shown(w.time or "", 20) for w in marked])
        axes.set_xlabel("time")


def draw_dependence(axes: Axes, report: Report) -> None:
    assert report.diagnostics is not None
    rows = report.diagnostics.dependence
    lags = [row.lag for row in rows]
    assumed = [row.assumed for row in rows]
    axes.plot(lags, assumed, ".-", color=BOUND, label="assumed β")
    axes.plot(lags, [row.observed for row in rows], "o", ms=3, color=EMPIRICAL, label="observed")
    ceilings = [min(row.assumed + row.noise, 1) for row in rows]
    axes.fill_between(
        lags, assumed, ceilings, color=REFERENCE, alpha=0.2, linewidth=0, label="within noise of β"
    )
    for line in axes.lines:
        line.set_clip_on(False)
    axes.set_xscale("log", base=2)
    axes.set_xlim(0.8, 1.25 * max(lags))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.xaxis.set_minor_locator(NullLocator())
    # A root scale keeps both a β near 1 and a dependence near the noise in view.
    axes.set_yscale("function", functions=(lambda y: abs(y) ** 0.5, lambda y: y**2))
    axes.set_ylim(0, 1.1)
    axes.set_yticks(DEPENDENCE_TICKS, [f"{tick:g}" for tick in DEPENDENCE_TICKS])
    axes.set(title="Dependence, observed and assumed", xlabel="lag in steps")
    axes.set_ylabel("total variation (root scale)")


def draw_sensitivity(axes: Axes, report: Report) -> None:
    assert report.sensitivity is not None
    bounds = {row.factor: row.bound for row in report.sensitivity} | {1.0: report.selected.bound}
    factors = sorted(bounds)
    colours = [BOUND if factor == 1 else OTHERS[0] for factor in factors]
    bars = axes.bar(range(len(factors)), [bounds[factor] for factor in factors], 0.6, color=colours)
    bars[factors.index(1)].set_label("certified bound")
    axes.bar_label(bars, [rounded_up(bounds[factor]) for factor in factors], padding=2)
    axes.axhline(report.selected.empirical_risk, color=EMPIRICAL, ls=":", label="empirical risk")
    axes.set_xticks(range(len(factors)), [f"{factor:g}×" for factor in factors])
    rise_from_zero(axes)
    axes.set(title="If dependence lasted shorter or longer", ylabel="bound")
    axes.set_xlabel("how long it lasts, relative to the assumed β")
