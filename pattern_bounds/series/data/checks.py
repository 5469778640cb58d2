"""A column's values in; a refusal that names the cell out, if a loss cannot score them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.losses import Loss
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline, numbers_in_order
from pattern_bounds.series.input_options import LARGEST_SCALE

# A guessed column whose errors are so many times smaller than any other's is likely the outcome.
IMPLAUSIBLE = 10
FEWEST_ROWS, ROWS_INSPECTED = 20, 20_000


@dataclass(frozen=True)
class Cells:
    """Every array here follows the timeline's rows."""

    table: ForecastTable
    timeline: Timeline

    def refuse(self, column: str, bad: Bools, problem: str) -> None:
        """`problem` follows the first bad cell as it was written."""
        if bad.any():
            rows = self.timeline.rows[bad]
            cell = self.table.text(column, rows.min(keepdims=True))[0] or "an empty cell"
            others = f" Rows like it: {len(rows):,}." if len(rows) > 1 else ""
            raise InputError(f"{self.table.place(rows.min(), column)}: {cell} {problem}{others}")

    def moderate(self, column: str, values: Floats) -> Floats:
        problem = f"is beyond ±{LARGEST_SCALE:g}. Correct it, or change the units."
        self.refuse(column, np.abs(values) > LARGEST_SCALE, problem)
        return values

    def quantiles(self, columns: Sequence[str]) -> Floats:
        """[quantile, row], from the columns of one model's quantiles, lowest first."""
        values = np.stack(
            [self.moderate(c, numbers_in_order(self.table, self.timeline, c)) for c in columns]
        )
        for index, column in enumerate(columns[1:]):
            crossed = values[index + 1] < values[index]
            if crossed.sum() > max(1, (values[index + 1] >= values[index]).sum()):
                problem = (
                    f"is below the value in {columns[index]!r}. Most of these quantiles are "
                    "crossed, so correct the columns' names."
                )
                self.refuse(column, crossed, problem)
        return values

    def refuse_other_outcomes(self, column: str, truth: Floats, loss: str) -> None:
        problem = (
            f"lies outside [0, 1], and --loss {loss} scores the probability of a 1. "
            "Correct it, or give --loss absolute."
        )
        self.refuse(column, (truth < 0) | (truth > 1), problem)

    def refuse_impossible(self, column: str, values: Floats, finite_log: bool) -> None:
        problem = (
            "is not a probability: it lies outside [0, 1]. Correct it, or give --loss absolute "
            "if the forecasts are quantities."
        )
        self.refuse(column, (values < 0) | (values > 1), problem)
        if finite_log:
            problem = (
                "is a certainty, whose log loss is infinite if it is wrong. "
                "Cap the loss with --max-loss, or give --loss brier."
            )
            self.refuse(column, (values == 0) | (values == 1), problem)


def crossing_notices(models: Iterable[Floats]) -> tuple[Notice, ...]:
    """Each of `models` is [quantile, row], lowest first."""
    count = np.count_nonzero(np.any([(q[1:] < q[:-1]).any(axis=0) for q in models], axis=0))
    text = (
        f"Quantiles are crossed on {counted(int(count), 'row')}, and were taken as given. "
        "Sort each row's to mend them."
    )
    return (Notice(id="crossed-quantiles", text=text),) if count else ()


def implausible_model(truth: Floats, forecasts: Floats, loss: Loss) -> int | None:
    """The one column, if any, whose loss is a small share of each other's on the rows of both."""
    if len(forecasts) < 2:
        return None
    rows = slice(None, None, -(-len(truth) // ROWS_INSPECTED))
    losses = np.array([loss.of(truth[rows], forecast[rows]) for forecast in forecasts])
    # A few outcomes that no model foresaw, such as fill values, must not hide it.
    best = int(np.nanquantile(np.c_[losses, np.zeros(len(losses))], 0.9, axis=1).argmin())
    for rival in np.delete(losses, best, axis=0):
        both = np.array([losses[best], rival])[:, ~np.isnan(losses[best] + rival)]
        if both.shape[1] < FEWEST_ROWS:
            return None
        own, other = np.quantile(both, 0.9, axis=1)
        if not own * IMPLAUSIBLE < other:
            return None
    return best
