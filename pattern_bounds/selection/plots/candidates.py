"""Draw a report's candidates: their empirical risks and certified bounds."""

from typing import Any

from matplotlib.axes import Axes

from pattern_bounds.report.plot_style import (
    BOUND,
    EMPIRICAL,
    REFERENCE,
    SELECTED,
    rise_from_zero,
    shown,
)
from pattern_bounds.selection.headline import baseline_name, label_of
from pattern_bounds.selection.report import Report

MOST_NAMED = 10
MOST_MARKED = 100
RISK_MARKS: dict[str, Any] = {"color": EMPIRICAL, "label": "empirical risk", "clip_on": False}
BOUND_MARKS: dict[str, Any] = {"color": BOUND, "label": "certified bound", "markersize": 5}
BASELINE: dict[str, Any] = {"color": REFERENCE, "linestyle": "--", "linewidth": 1}


def draw_candidates(axes: Axes, report: Report) -> None:
    thresholds = {candidate.threshold for candidate in report.candidates}
    if None not in thresholds and len(thresholds) == len(report.candidates) > 1:
        _by_threshold(axes, report)
    else:
        _by_name(axes, report)


def _by_threshold(axes: Axes, report: Report) -> None:
    ordered = sorted(report.candidates, key=lambda candidate: candidate.threshold or 0)
    thresholds: list[Any] = [candidate.threshold for candidate in ordered]
    risks = [candidate.empirical_risk for candidate in ordered]
    bounds: list[Any] = [candidate.bound for candidate in ordered]
    marker = "o" if len(ordered) <= MOST_MARKED else ""
    axes.plot(thresholds, risks, marker=marker, markersize=3, **RISK_MARKS)
    axes.plot(thresholds, bounds, "s", **BOUND_MARKS)
    if report.baseline_risk is not None:
        axes.axhline(report.baseline_risk, label=_baseline_label(report), **BASELINE)
    chosen = thresholds[[candidate.name for candidate in ordered].index(report.selected.name)]
    label = f"selected: {shown(label_of(report.selected))}"
    axes.axvline(chosen, color=SELECTED, linewidth=1.2, label=label, zorder=1)
    rise_from_zero(axes)
    axes.set(title="Risk at each threshold", xlabel="threshold", ylabel="risk")


def _by_name(axes: Axes, report: Report) -> None:
    # The sort is stable, so the selected candidate comes first.
    best = sorted(report.candidates, key=lambda candidate: candidate.empirical_risk)[:MOST_NAMED]
    places = range(len(best))
    bounds: list[Any] = [candidate.bound for candidate in best]
    axes.plot([candidate.empirical_risk for candidate in best], places, "o", **RISK_MARKS)
    axes.plot(bounds, places, "s", **BOUND_MARKS)
    if report.baseline_risk is not None:
        axes.axvline(report.baseline_risk, label=_baseline_label(report), **BASELINE)
    axes.axhspan(-0.4, 0.4, color=SELECTED, alpha=0.15, linewidth=0, label="selected")
    axes.set_yticks(places, [shown(label_of(candidate)) for candidate in best])
    axes.set_xlim(0, 1.05 * axes.dataLim.xmax or 1)
    axes.set_ylim(len(best) - 0.3, -0.7)
    count = len(report.candidates)
    title = "Candidates" if count == len(best) else f"The best {len(best)} of {count:,} candidates"
    axes.set(title=title, xlabel="risk", ylabel="candidate")


def _baseline_label(report: Report) -> str:
    return f"baseline: {baseline_name(report)}"
