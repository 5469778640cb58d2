"""A timeline in; its rolling origins out, dealt into streams whose windows do not overlap."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.series.compare.options import MAX_STREAMS
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.times.timeline import ranks

# Fewer moves than this, from one row to the next, do not tell gaps from a longer step.
MOVES_TO_JUDGE = 8


@dataclass(frozen=True)
class Origins:
    """The origins that have entered, numbered in time order.

    `rows` are places in the timeline, with their `steps`, and `of_row` their origins. Each origin
    comes after `known` steps, and `ends` at a step. Its outcomes are known `overlap` origins later,
    which the user has `raised` or not, and those of the first origin `first_overlap` later.
    """

    rows: Ints
    steps: Ints
    of_row: Ints
    known: Ints
    ends: Ints
    overlap: int
    first_overlap: int
    raised: bool
    pending: int

    @property
    def count(self) -> int:
        return len(self.ends)

    def among(self, kept: Ints) -> Self:
        """Of these places in `rows`. Fewer origins and shorter windows overlap no more."""
        if len(kept) == len(self.rows):
            return self
        steps, (old, of_row) = self.steps[kept], ranks(self.of_row[kept])
        known, ends = self.known[old], _last_steps(of_row, steps)
        return replace(
            self, rows=self.rows[kept], steps=steps, of_row=of_row, known=known, ends=ends
        )

    def with_own_overlap(self) -> Self:
        """That of these rows alone, unless the user has said that outcomes arrive late."""
        own = min(self.overlap, _least_overlap(self.known, self.ends))
        return self if self.raised else replace(self, overlap=own)


def _last_steps(of_row: Ints, steps: Ints) -> Ints:
    ends = np.zeros(int(of_row.max()) + 1, dtype=np.int64)
    np.maximum.at(ends, of_row, steps)
    return ends


def _least_overlap(known: Ints, ends: Ints) -> int:
    return int((np.searchsorted(known, ends + 1) - np.arange(len(ends))).max())


def find_origins(
    cells: Cells, forecast: Bools, observed: Bools, horizon: int | None, streams: int | None
) -> Origins:
    """`forecast` marks the rows that some pair forecast, and `observed` those with an outcome."""
    timeline, name = cells.timeline, cells.table.name
    rows = np.flatnonzero(forecast)
    if not (forecast & observed).any():
        raise InputError(
            f"{name} has no row with an outcome and forecasts from two models. Fill them in, "
            "or check --time, --cutoff and --series."
        )
    step = timeline.step[rows]
    of_row: Ints
    if timeline.cutoffs is None or timeline.times is None:
        is_first = np.diff(step, prepend=-1) > 0
        of_row, ends = np.cumsum(is_first) - 1, step[is_first]
        first_overlap = least = usual = horizon or 1
        known, whole = ends + 1 - least, len(ends)
        if streams is None:
            _refuse_unshared_steps(cells, least)
    else:
        times, cutoffs = timeline.times.values, timeline.cutoffs.values
        _check_cutoffs(cells, times[timeline.step], cutoffs, horizon)
        made, of_row = ranks(cutoffs[rows])
        known, ends = np.searchsorted(times, made, side="right"), _last_steps(of_row, step)
        whole, least = _whole_windows(made, known, ends, times), _least_overlap(known, ends)
        first_overlap = _first_overlap(made, times[ends[0]], step)
        usual = max(first_overlap, least)

    # The latest outcome tells how far time has come. An origin enters when all of its are due.
    late = ends[:whole] > timeline.step[observed][-1]
    entered = int(late.argmax()) if late.any() else whole
    kept = of_row < entered
    if not observed[rows[kept]].any():
        raise InputError(
            f"{name} has no origin whose outcomes are all due. Run it when they are in, or "
            "remove the rows that lie furthest ahead."
        )
    _check_streams(name, streams, least, usual)
    overlap = streams or usual
    first_overlap = overlap if streams else first_overlap
    return Origins(
        rows=rows[kept],
        steps=step[kept],
        of_row=of_row[kept],
        known=known[:entered],
        ends=ends[:entered],
        overlap=overlap,
        first_overlap=first_overlap,
        raised=overlap > usual,
        pending=len(ends) - entered,
    )


def _check_cutoffs(cells: Cells, times: Floats, cutoffs: Floats, horizon: int | None) -> None:
    timeline = cells.timeline
    column = str(timeline.keys.cutoff)
    if horizon is not None:
        raise InputError(
            f"Column {column!r} already says when each forecast was made. Leave out --horizon; "
            "if outcomes arrive late, give --streams."
        )
    cells.refuse(column, np.isnan(cutoffs), "is no cutoff. Say when this forecast was made.")
    assert timeline.times and timeline.cutoffs
    if timeline.times.is_date != timeline.cutoffs.is_date:
        raise InputError(
            f"{cells.table.name}: one of the columns {column!r} and {timeline.keys.time!r} holds "
            "dates and the other numbers. Write them alike."
        )
    problem = (
        f"is not before the row's own time in {timeline.keys.time!r}. A cutoff is the last time "
        "whose outcome the forecast could use: correct it, or check --cutoff and --time."
    )
    cells.refuse(column, cutoffs >= times, problem)


def _first_overlap(made: Floats, end: float, step: Ints) -> int:
    """If the file ends within the first window, counts the origins that are still to come in it."""
    if made[-1] >= end:
        return int(np.searchsorted(made, end))
    if len(made) == 1:
        return len(pd.unique(step))
    return math.ceil(min((end - made[0]) / np.diff(made).min() - 1e-9, MAX_STREAMS))


def _whole_windows(made: Floats, known: Ints, ends: Ints, times: Floats) -> int:
    """How many origins come before those whose window the end of the file cuts short."""
    at_the_end = ends == len(times) - 1
    model = int(np.flatnonzero(~at_the_end)[-1]) if not at_the_end.all() else 0
    steps, spans = ends - known, times[ends] - made
    short = at_the_end & (steps < steps[model]) & (spans < spans[model])
    short[:model] = False
    return int(short.argmax()) if short.any() else len(made)


def _refuse_unshared_steps(cells: Cells, horizon: int) -> None:
    """A step is one of the file's times. Series with times of their own may overlap far more."""
    timeline = cells.timeline
    if len(timeline.rows) == timeline.steps * (int(timeline.series.max()) + 1):
        return
    order = np.argsort(timeline.series, kind="stable")
    series, moves = timeline.series[order], np.diff(timeline.step[order])
    within = (np.diff(series) == 0) & (moves > 0)
    series, moves = series[1:][within], moves[within]
    made, single = np.bincount(series), np.bincount(series, moves == 1)
    on_its_own = (made >= MOVES_TO_JUDGE) & (single < made / 4)
    if on_its_own.any() or single.sum() < made.sum() / 2:
        raise InputError(
            f"{cells.table.name}: the series do not share their times, so it is unclear which "
            "forecasts overlap. Add a cutoff column, or round the times to a common step. Or give "
            f"--streams: {horizon * int(moves.max()):,} if each series was forecast from its own "
            f"earlier rows, and {horizon:,} only if the series share one step and have gaps."
        )


def _check_streams(name: str, streams: int | None, least: int, usual: int) -> None:
    if streams is not None and streams < least:
        raise InputError(
            f"{name}: some outcomes are known only {least:,} origins after their forecast, which "
            f"is more than --streams {streams:,}. Raise it, or leave it out."
        )
    if streams is None and usual > MAX_STREAMS:
        raise InputError(
            f"{name}: a forecast's window spans {usual:,} origins, and the limit is "
            f"{MAX_STREAMS:,}. Keep fewer origins, or fewer steps ahead."
        )
