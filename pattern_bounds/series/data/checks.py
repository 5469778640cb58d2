"""A column's values in; a refusal that names the cell out, if a loss cannot score them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.times.timeline import Timeline, numbers_in_order
from pattern_bounds.series.input_options import LARGEST_SCALE


def is_binary(values: Floats) -> bool:
    return not _not_binary(values).any()


def _not_binary(values: Floats) -> Bools:
    other: Bools = (values != 0) & (values != 1) & ~np.isnan(values)
    return other


@dataclass(frozen=True)
class Cells:
    """Every array here follows the timeline's rows."""

    table: Table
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

    def ascending(self, columns: Sequence[str]) -> Floats:
        """[quantile, row], from the columns of one model's quantiles, lowest first."""
        values = np.stack(
            [self.moderate(c, numbers_in_order(self.table, self.timeline, c)) for c in columns]
        )
        for index, column in enumerate(columns[1:]):
            problem = (
                f"is below the value in {columns[index]!r}, so the quantiles are crossed. "
                "Sort each row's quantiles, or correct the columns' names."
            )
            self.refuse(column, values[index + 1] < values[index], problem)
        return values

    def refuse_other_outcomes(self, column: str, truth: Floats, loss: str) -> None:
        problem = (
            f"is not 0 or 1, and --loss {loss} scores the probability of a 1. "
            "Correct it, or give --loss absolute."
        )
        self.refuse(column, _not_binary(truth), problem)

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
