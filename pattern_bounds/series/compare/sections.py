"""A backtest in; the report's `layout`, `data` and `config` out."""

from typing import Any

import numpy as np

from pattern_bounds.reading.context import counted
from pattern_bounds.series.compare.backtest import Backtest
from pattern_bounds.series.compare.options import CompareOptions
from pattern_bounds.series.compare.result import ForecastData, OriginLayout


def layout_of(backtest: Backtest) -> OriginLayout:
    timeline, sample = backtest.cells.timeline, backtest.sample
    origins, scores = sample.origins, sample.of()
    assert scores is not None
    return OriginLayout(
        origins=origins.count,
        streams=len(scores.grouping.counts),
        overlap=origins.overlap,
        units=len(scores.grouping.starts),
        series=int(np.count_nonzero(np.bincount(timeline.series[origins.rows]))),
        pending_origins=origins.pending,
        first=timeline.label(int(origins.steps[0])),
        last=timeline.label(int(origins.ends.max())),
        horizon=int((origins.ends + 1 - origins.known).max()),
    )


def data_of(backtest: Backtest) -> ForecastData:
    """Call it last, since reading a column may add a guess."""
    table, data, origins = backtest.cells.table, backtest.sample.data, backtest.sample.origins
    dropped = int(np.count_nonzero(data.counted & ~data.contested()))
    if dropped and not any(backtest.skipped):
        table.context.guess(
            f"Left out {counted(dropped, 'row')} with too few forecasts to compare."
        )
    if origins.pending:
        late = counted(origins.pending, "origin")
        table.context.guess(f"Verdicts leave out {late} at the end, with outcomes still due.")
    return ForecastData(
        sha256=table.file.sha256,
        rows=table.file.rows,
        scored_rows=len(origins.rows),
        missing_outcomes=int(np.count_nonzero(~data.observed[origins.rows])),
        dropped_rows=dropped,
        guesses=tuple(table.guesses),
    )


def config_of(backtest: Backtest, options: CompareOptions) -> dict[str, Any]:
    """The options with the defaults that this run took filled in."""
    taken: dict[str, Any] = {"streams": backtest.sample.origins.overlap, "metric": backtest.metric}
    if backtest.cells.timeline.cutoffs is None:
        taken["horizon"] = options.horizon or 1
    if backtest.forecasts is None:
        taken["max_loss"] = options.max_loss or 1.0
    else:
        taken |= {"target": backtest.forecasts.target, "loss": backtest.forecasts.loss.name}
    if backtest.sample.data.scale is not None:
        taken["season"] = options.season or 1
    return options.model_copy(update=taken).recorded()
