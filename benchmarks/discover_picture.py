"""`python -m benchmarks.discover_picture` draws docs/images/discover.png again."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pattern_bounds.report.picture import render
from simulations.discover_trials import crimes, discovered, shapes

ALONE = "#BBBBBB"


def compose() -> Figure:
    figure = Figure(figsize=(9, 5), dpi=90, layout="constrained")
    grid = figure.subplots(2, 3, width_ratios=(1, 1, 1.7))
    segments, series = shapes(2, 102), crimes(1000, 102)
    segments["found"] = discovered(shapes(100, 101), segments).to_frame()["discovered"]
    series["found"] = discovered(crimes(500, 101), series).to_frame()["discovered"]
    year = series[series["date"].str.startswith("2018") & (series["east_km"] < 58)]
    for row, column, word in zip(grid, ("pattern", "found"), ("true", "discovered"), strict=True):
        for axes, (name, image) in zip(row, segments.groupby("collection"), strict=False):
            _draw_segments(axes, image, _colours(image[column]))
            axes.set_title(f"{name}, {word}")
        _draw_crimes(row[2], year[year["north_km"] < 70], column)
        row[2].set_title(f"a year's crimes in one town, {word}")
    return figure


def _colours(labels: pd.Series) -> list[str]:
    """By each pattern's first row, so that a recovered pattern keeps its colour."""
    linked = labels.duplicated(keep=False).to_numpy()
    first = pd.Series(np.arange(len(labels))).groupby(labels.to_numpy()).transform("min")
    usable = (0, 1, 2, 3, 4, 5, 6, 8, 9)
    return [
        f"C{usable[(row + row // 9) % 9]}" if some else ALONE
        for row, some in zip(first, linked, strict=True)
    ]


def _draw_segments(axes: Axes, image: pd.DataFrame, colours: list[str]) -> None:
    for segment, colour in zip(image.itertuples(), colours, strict=True):
        turn, ends = np.radians(segment.angle), segment.length * np.array([-0.5, 0.5])
        axes.plot(segment.x + ends * np.cos(turn), segment.y + ends * np.sin(turn), color=colour)
    axes.set(xlim=(0, 1), ylim=(0, 1), xticks=(), yticks=(), aspect="equal")


def _draw_crimes(axes: Axes, year: pd.DataFrame, column: str) -> None:
    days = pd.to_datetime(year["date"]).dt.day_of_year
    for _, one in year.groupby(column):
        axes.plot(days[one.index], one["east_km"], color=ALONE, linewidth=0.8, zorder=1)
    axes.scatter(days, year["east_km"], s=14, c=_colours(year[column]))
    axes.set(xlabel="day", ylabel="km east")


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/images/discover.png").write_bytes(render(compose, "png"))
