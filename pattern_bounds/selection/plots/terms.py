"""Draw the terms of a report's certified and published bounds as stacked bars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

from matplotlib.axes import Axes

from pattern_bounds.report.plot_style import BOUND, EMPIRICAL, OTHERS, REFERENCE
from pattern_bounds.report.text import rounded_up
from pattern_bounds.selection.report import Published, Report


@dataclass(frozen=True)
class Bar:
    name: str
    terms: Mapping[str, float]
    caption: str


def draw_certified(axes: Axes, report: Report) -> None:
    selected = report.selected
    bars = [_with_slack("certified", selected.empirical_risk, selected.bound)]
    if selected.parts is not None:
        alpha = report.config["alpha"]
        weighted = (
            (f"{alpha:.3g} × miss", alpha, selected.parts.miss),
            (f"{1 - alpha:.3g} × false link", 1 - alpha, selected.parts.false_link),
        )
        bars += [
            _with_slack(name, weight * part.empirical_risk, weight * part.bound)
            for name, weight, part in weighted
        ]
    _stack(axes, bars, {"empirical": EMPIRICAL, "slack": BOUND})
    axes.set(title="Terms of the certified bound", xlabel="risk", ylabel="bound")


def draw_published(axes: Axes, report: Report) -> None:
    bars = [Bar(row.id, row.terms, _caption(row)) for row in report.published]
    others = dict.fromkeys(term for bar in bars for term in bar.terms if term != "empirical")
    _stack(axes, bars, {"empirical": EMPIRICAL} | dict(zip(others, cycle(OTHERS))))
    if any(row.vacuous for row in report.published):
        # Behind the captions, which hide it where they cross.
        axes.axvline(
            report.largest_loss, color=REFERENCE, linestyle=":", label="largest loss", zorder=2
        )
    axes.set(title="Terms of the published bounds", xlabel="risk", ylabel="theorem")


def _with_slack(name: str, risk: float, bound: float) -> Bar:
    return Bar(name, {"empirical": risk, "slack": max(bound - risk, 0)}, rounded_up(bound))


def _caption(row: Published) -> str:
    return "does not apply" if row.value is None else rounded_up(row.value)


def _stack(axes: Axes, bars: Sequence[Bar], colours: Mapping[str, str]) -> None:
    places, ends = range(len(bars)), [0.0] * len(bars)
    for term, colour in colours.items():
        if any(term in bar.terms for bar in bars):
            widths = [bar.terms.get(term, 0.0) for bar in bars]
            axes.barh(places, widths, 0.6, ends, color=colour, label=term.replace("_", " "))
            ends = [end + width for end, width in zip(ends, widths, strict=True)]
    backing = {"facecolor": "white", "linewidth": 0, "pad": 1}
    for place, bar in enumerate(bars):
        end = (ends[place], place)
        axes.annotate(
            bar.caption, end, (4, 0), textcoords="offset points", va="center", bbox=backing
        )
    axes.set_yticks(places, [bar.name for bar in bars])
    axes.set_xlim(0, 1.22 * max(ends) or 1)
    axes.locator_params(axis="x", nbins=5)
    spare_rows = max(3 - len(bars), 0) / 2
    axes.set_ylim(len(bars) - 0.4 + spare_rows, -0.6 - spare_rows)
