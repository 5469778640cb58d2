"""A comparison in; a figure out: the ranking, the wins over time, any breakdown, and bands."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from pattern_bounds.report.plot_style import (
    BOUND,
    DOTS_PER_INCH,
    EMPIRICAL,
    REFERENCE,
    SELECTED,
    shown,
)
from pattern_bounds.report.text import confidence, rounded
from pattern_bounds.series.compare.result import Band, Comparison
from pattern_bounds.series.compare.wording import tables, terms
from pattern_bounds.series.compare.wording.headline import headline, scope

WIDTH_INCHES, PANEL_INCHES, ROW_INCHES, FRAME_INCHES = 10, 2.3, 0.25, 0.9
TITLE_CHARACTERS, LONGEST_TITLE = 130, 500
MOST_MODELS, MOST_GROUPS = 13, 40
# The band is far wider over this first share of the period, and would flatten the rest.
EARLY = 0.15
WON = LinearSegmentedColormap.from_list("won", [BOUND, "#DDDDDD", EMPIRICAL])
SURE = {"proven": 1.0, "wins": 1.0, "likely": 0.5}
MARKS = {"proven": "P", "wins": "W", "likely": "L"}


def compose(result: Comparison) -> Figure:
    rows = FRAME_INCHES + ROW_INCHES * min(len(result.models), MOST_MODELS)
    panels: list[tuple[float, Callable[[Axes, Comparison], None]]] = [(rows, _draw_ranking)]
    panels += [(rows, _draw_wins)] if result.wins_over_time else []
    panels += [(rows + 0.3, _draw_groups)] if result.groups and result.leads else []
    panels += [(PANEL_INCHES, partial(_draw_band, band)) for band in result.bands]
    heights = [height for height, _ in panels]
    figure = Figure(
        (WIDTH_INCHES, FRAME_INCHES + sum(heights)), DOTS_PER_INCH, layout="constrained"
    )
    lines = (shown(sentence(result), LONGEST_TITLE) for sentence in (headline, scope))
    figure.suptitle("\n".join(textwrap.fill(line, TITLE_CHARACTERS) for line in lines), fontsize=10)
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (_, draw) in zip(grid, panels, strict=True):
        draw(axes, result)
    lines_drawn = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in grid)
    if keys := {label: handle for panel in lines_drawn for handle, label in panel}:
        figure.legend(keys.values(), keys.keys(), loc="outside lower center", ncols=4)
    return figure


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), list(map(shown, names)))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def _draw_ranking(axes: Axes, result: Comparison) -> None:
    models = terms.ranked(result.models)[:MOST_MODELS]
    against = terms.reference(result, result.models)
    leads, scores = terms.leads_with(against, result.leads), []
    for place, model in enumerate(models):
        scores.append(score := terms.score_of(result, model) or 0.0)
        colour, text = REFERENCE if "baseline" in result.config else SELECTED, rounded(score)
        verdict, favours = "undecided", None
        if model.name != against:
            lead = leads.get(model.name)
            verdict, favours = terms.verdict_of(result, lead) if lead else (verdict, None)
            colour = "#BBBBBB" if favours is None else EMPIRICAL if favours == model.name else BOUND
            text += f"   {tables.verdict_for(result, model.name, lead)}"
        axes.barh(place, score, 0.7, color=colour, alpha=SURE.get(verdict, 1.0))
        axes.annotate(text, (score, place), (4, 0), textcoords="offset points", va="center")
    _name_rows(axes, [model.name for model in models])
    axes.set_xlim(0, 1.4 * max(scores) or 1)
    axes.set_title(f"Ranking, and each verdict against {shown(against)}" if leads else "Score")
    axes.set_xlabel(terms.score_title(result))


def _draw_wins(axes: Axes, result: Comparison) -> None:
    against, rivals = terms.reference(result, result.models), []
    for place, record in enumerate(result.wins_over_time):
        is_first = record.model == against
        rivals.append(record.over if is_first else record.model)
        won = 1 - np.array(record.won) if is_first else np.array(record.won)
        times = _time_axis(axes, record.times, record.dated)
        axes.scatter(times, [place] * len(won), 110, won, marker="s", cmap=WON, vmin=0, vmax=1)
    _name_rows(axes, rivals)
    is_each = len(result.wins_over_time[0].times) == result.layout.origins
    axes.set_title(
        f"Against {shown(against)}, {'origin by origin' if is_each else 'in runs of origins'}"
    )
    labels = ("won", "tied", "lost") if is_each else ("won all", "won half", "lost all")
    keys = [Line2D([], [], color=WON(share), marker="s", ls="") for share in (1.0, 0.5, 0.0)]
    axes.legend(keys, labels, loc="lower right", bbox_to_anchor=(1, 0.97), ncols=3)


def _draw_groups(axes: Axes, result: Comparison) -> None:
    against, groups = terms.reference(result, result.models), result.groups[:MOST_GROUPS]
    names = [m.name for m in terms.ranked(result.models) if m.name != against][:MOST_MODELS]
    ratios = np.full((len(names), len(groups)), np.nan)
    for column, group in enumerate(groups):
        scores = {model.name: terms.score_of(result, model) for model in group.models}
        leads = terms.leads_with(against, group.leads)
        for row, name in enumerate(names):
            if (own := scores.get(name)) and (other := scores.get(against)):
                ratios[row, column] = np.log2(other / own)
            if (lead := leads.get(name)) and lead.verdict in MARKS:
                mark = MARKS[lead.verdict] + ("+" if lead.favours == name else "−")
                axes.text(column, row, mark, ha="center", va="center", fontsize=7)
    axes.imshow(ratios, WON, vmin=-1, vmax=1, aspect="auto", alpha=0.75, interpolation="none")
    _name_rows(axes, names)
    labels = [shown(group.value, 14) for group in groups]
    axes.set_xticks(range(len(groups)), labels, rotation=90 * (len("".join(labels)) > 90))
    some = f", the first {MOST_GROUPS}" if len(result.groups) > MOST_GROUPS else ""
    axes.set_title(f"Against {shown(against)}, by {shown(str(result.config['by']))}{some}")
    axes.set_xlabel(
        "Blue: a lower score, to half. Orange: a higher one, to double. P: proven lead. "
        "W: proven wins. L: likely. +: better."
    )


def _time_axis(axes: Axes, times: Sequence[float], dated: bool) -> np.ndarray:
    axes.set_xlabel("time of the latest outcome")
    if not dated:
        return np.array(times)
    axes.xaxis.set_major_locator(locator := AutoDateLocator())
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    return (np.array(times) * 1000).astype(np.int64).astype("datetime64[ms]")


def _draw_band(band: Band, axes: Axes, result: Comparison) -> None:
    times = _time_axis(axes, band.times, band.dated)
    label = f"{confidence(result.delta)} band, valid at all times at once"
    axes.plot(times, band.estimate, color=EMPIRICAL, marker=".", markersize=4, label="mean so far")
    axes.fill_between(times, band.lower, band.upper, color=EMPIRICAL, alpha=0.2, lw=0, label=label)
    if len(set(band.times)) == 1:
        axes.vlines(times, band.lower, band.upper, color=EMPIRICAL, alpha=0.2, lw=12)
    if band.over is None:
        _frame_coverage(axes, band, result)
    else:
        _frame_lead(axes, band, result)


def _frame_lead(axes: Axes, band: Band, result: Comparison) -> None:
    axes.set_title(f"Lead of {shown(band.model)} over {shown(str(band.over))}")
    axes.set_ylabel(textwrap.fill(f"less {terms.loss_name(result)}", 26))
    axes.axhline(0, color=REFERENCE, lw=0.8)
    marks = [0.0]
    if result.gate is not None and result.gate.min_lead is not None:
        marks.append(result.gate.min_lead)
        axes.axhline(marks[1], color=BOUND, ls="--", lw=1, label="--min-lead")
    later = int(EARLY * len(band.times))
    low, high = min(*marks, *band.lower[later:]), max(*marks, *band.upper[later:])
    margin = 0.1 * (high - low) or 1
    axes.set_ylim(low - margin, high + margin)


def _frame_coverage(axes: Axes, band: Band, result: Comparison) -> None:
    one = next(one for one in result.coverage if (one.model, one.level) == (band.model, band.level))
    axes.set_title(f"The {tables.coverage_name(one)} of {shown(band.model)}")
    if band.level is not None:
        axes.axhline(band.level / 100, color=BOUND, ls=":", lw=1.2, label="intended coverage")
    axes.set_ylabel("outcomes covered")
    axes.set_ylim(-0.02, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
