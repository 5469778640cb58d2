"""A draw or a report in, a figure of the bounds to expect or the bounds found out."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pattern_bounds.patterns.audit.output.headline import featured, headline, metric_of
from pattern_bounds.patterns.audit.result import AuditDraw, AuditedClustering, AuditReport
from pattern_bounds.patterns.audit.words import METRICS
from pattern_bounds.report.plot_style import (
    BOUND,
    DOTS_PER_INCH,
    EMPIRICAL,
    OTHERS,
    REFERENCE,
    SELECTED,
    shown,
)
from pattern_bounds.report.text import confidence

TITLE_CHARACTERS = 105
MOST_NAMED = 10
COLOURS = {"precision": EMPIRICAL, "recall": BOUND}


def compose_draw(drawn: AuditDraw) -> Figure:
    title = f"Lower bounds to expect at {confidence(drawn.delta)} confidence, by the sample's size"
    figure, panels = _page(title)
    metrics = dict.fromkeys(row.metric for row in drawn.outlook)
    cases = (
        ("If no error is found", "if_perfect", 1),
        ("If the true value is 0.9", "if_nine_tenths", 0.9),
    )
    for axes, (heading, field, truth) in zip(panels, cases, strict=True):
        # The two B-cubed metrics share one line.
        named = (metric for metric in metrics if metric != "bcubed_recall")
        lines = (("o-", EMPIRICAL), ("s--", OTHERS[0]), ("^:", OTHERS[2]))
        for metric, (style, colour) in zip(named, lines, strict=False):
            rows = [row for row in drawn.outlook if row.metric == metric]
            sizes, bounds = [row.size for row in rows], [getattr(row, field) for row in rows]
            label = METRICS[metric] + " and recall" * (metric == "bcubed_precision")
            axes.plot(sizes, bounds, style, color=colour, markersize=3, label=label)
        axes.axhline(truth, color=REFERENCE, linestyle="--", linewidth=1, label="true value")
        axes.axvline(drawn.draws.size, color=SELECTED, linewidth=1.2, label="this sample")
        axes.set(title=heading, xlabel="draws reviewed", ylabel="lower bound", xscale="log")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.set_xticks([], minor=True)
    return _with_legend(figure, panels[0])


def compose(report: AuditReport) -> Figure:
    figure, panels = _page(headline(report))
    by_threshold = len(report.candidates) > 1 and all(
        candidate.threshold is not None for candidate in report.candidates
    )
    for axes, kind in zip(panels, ("bcubed", "pair"), strict=True):
        (_by_threshold if by_threshold else _by_name)(axes, report, kind)
        axes.set_title("By records (B-cubed)" if kind == "bcubed" else "By pairs")
        if report.gate and report.gate.min_precision and kind == metric_of(report):
            line = axes.axhline if by_threshold else axes.axvline
            least = report.gate.min_precision
            line(least, color=REFERENCE, linestyle="--", linewidth=1, label="--min-precision")
    return _with_legend(figure, panels[metric_of(report) == "pair"])


def _page(title: str) -> tuple[Figure, Sequence[Axes]]:
    figure = Figure((10, 4.2), dpi=DOTS_PER_INCH, layout="constrained")
    figure.suptitle(textwrap.fill(shown(title, 400), TITLE_CHARACTERS), fontsize=10.5)
    return figure, list(figure.subplots(1, 2, sharey=True))


def _with_legend(figure: Figure, axes: Axes) -> Figure:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=6)
    return figure


def _values(candidates: Sequence[AuditedClustering], metric: str) -> np.ndarray:
    """The estimates, the lower bounds and the upper ones, with NaN for what is not known."""
    found = (getattr(candidate.metrics, metric) for candidate in candidates)
    return np.array([(one.estimate, one.lower, one.upper) for one in found], dtype=float).T


def _by_threshold(axes: Axes, report: AuditReport, kind: str) -> None:
    ordered = sorted(report.candidates, key=lambda candidate: candidate.threshold or 0)
    # Evenly spaced, since thresholds crowd toward 1.
    places = np.arange(len(ordered))
    for part, colour in COLOURS.items():
        estimate, lower, upper = _values(ordered, f"{kind}_{part}")
        axes.plot(places, estimate, "o-", color=colour, markersize=3, label=part)
        if report.draws.size:
            band = {"color": colour, "alpha": 0.18, "linewidth": 0, "label": "its one-sided limits"}
            axes.fill_between(places, lower, upper, **band)  # type: ignore[arg-type]
    if report.chosen is not None:
        at = ordered.index(featured(report))
        axes.axvline(at, color=SELECTED, linewidth=1.2, label="chosen", zorder=1)
    step = -(-len(ordered) // MOST_NAMED)
    axes.set_xticks(places[::step], [f"{one.threshold:g}" for one in ordered[::step]])
    axes.set_xlabel("threshold")


def _by_name(axes: Axes, report: AuditReport, kind: str) -> None:
    best = featured(report)
    some = [best, *(one for one in report.candidates if one is not best)][:MOST_NAMED]
    places = np.arange(len(some))
    for shift, (part, colour) in zip((-0.12, 0.12), COLOURS.items(), strict=True):
        estimate, lower, upper = _values(some, f"{kind}_{part}")
        axes.plot(estimate, places + shift, "o", color=colour, label=part)
        if report.draws.size:
            axes.hlines(places + shift, lower, upper, color=colour, label="its one-sided limits")
    axes.set_yticks(places, [shown(one.name) for one in some])
    axes.set_ylim(len(some) - 0.4, -0.6)
    axes.set_xlim(min(axes.get_xlim()[0], 0.9), 1.005)
