"""The scored rows of a table of forecasts or of losses."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.reading.context import counted
from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.result import ForecastData, OriginLayout
from pattern_bounds.series.compare.scoring.origins import Origins
from pattern_bounds.series.compare.scoring.rows import Presence
from pattern_bounds.series.compare.scoring.scores import Scores
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.forecasts import Forecasts


@dataclass(frozen=True)
class ScoredRows:
    """`forecasts` is None if the table holds losses."""

    cells: Cells
    names: tuple[str, ...]
    presence: Presence
    origins: Origins
    scores: Scores
    forecasts: Forecasts | None

    def limits(self, delta: float, members: int) -> Limits:
        origins = self.origins
        return Limits(delta, members, origins.overlap, self.scores.grouping.origin, origins.count)

    def layout(self) -> OriginLayout:
        timeline, origins, grouping = self.cells.timeline, self.origins, self.scores.grouping
        return OriginLayout(
            origins=origins.count,
            streams=len(grouping.counts),
            overlap=origins.overlap,
            units=len(grouping.starts),
            series=int(np.count_nonzero(np.bincount(timeline.series[origins.rows]))),
            pending_origins=origins.pending,
            first=timeline.label(int(timeline.step[origins.rows[0]])),
            last=timeline.label(int(origins.ends.max())),
        )

    def data(self) -> ForecastData:
        """Call it last, since reading a column may add a guess."""
        table, rows, complete = self.cells.table, self.origins.rows, self.presence.complete
        dropped = int(np.count_nonzero(~complete))
        if dropped and not any(self.presence.skipped(self.origins.begun)):
            table.context.guess(
                f"Left out {counted(dropped, 'row')} that not every model forecast."
            )
        if self.origins.pending:
            late = counted(self.origins.pending, "origin")
            table.context.guess(f"Left out the last {late}, whose outcomes are not all due.")
        return ForecastData(
            sha256=table.sha256,
            rows=table.rows,
            scored_rows=len(rows),
            missing_outcomes=int(np.count_nonzero(~self.presence.observed[rows])),
            dropped_rows=dropped,
            guesses=tuple(table.guesses),
        )
