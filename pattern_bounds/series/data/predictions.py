"""The columns of an outcome and of point forecasts in; numbers or codes of labels out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.series.data.columns import holds_numbers
from pattern_bounds.series.data.labels import refuse_foreign_labels, shared_codes, yes_or_no
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline, numbers_in_order

CLASS_CODINGS = ((0.0, 1.0), (-1.0, 1.0))
ROWS_INSPECTED = 1000
MOSTLY = 0.75


@dataclass(frozen=True)
class Predictions:
    """`truth[row]` and `predicted[model, row]` in time order, NaN where missing."""

    truth: Floats
    predicted: Floats
    are_labels: bool

    @property
    def are_probabilities(self) -> bool:
        """Predictions in [0, 1], not all 0 or 1, of outcomes that are mostly 0, 1 or a tie's ½."""
        if self.are_labels or any(((p < 0) | (p > 1)).any() for p in self.predicted):
            return False
        known = self.truth[~np.isnan(self.truth)]
        is_open = ((self.predicted > 0) & (self.predicted < 1)).any()
        return bool(is_open and np.isin(known, (0, 0.5, 1)).mean() > MOSTLY)

    @property
    def are_events(self) -> bool:
        """Whether the outcomes are those of events, and so the predictions their probabilities."""
        if _takes_only(self.truth, (0.0, 1.0)) and np.nanmax(self.truth) == 1:
            return True
        return self.are_probabilities and not ((self.truth < 0) | (self.truth > 1)).any()


def read_predictions(
    table: ForecastTable,
    timeline: Timeline,
    target: str,
    columns: Sequence[str],
    loss: str | None,
    cap: float | None,
) -> Predictions:
    """`loss` and `cap` are the user's flags. With neither, the columns show if they hold labels."""
    labels = loss == "zero-one" if loss else None
    if labels is None and cap is not None and holds_numbers(table, target):
        # With a cap both losses would be `declared`, so the sample must not choose between them.
        labels = False
    names = [target, *columns]
    if labels is not False and _are_words(table, timeline, names, labels):
        codes = shared_codes(table, names, timeline.rows)
        refuse_foreign_labels(table, names, codes)
        return Predictions(codes[0], codes[1:], are_labels=True)
    values: Floats = np.empty((len(names), len(timeline.rows)))
    for place, name in enumerate(names):
        values[place] = quantities(table, timeline, name)
    if labels is None:
        labels = any(all(_takes_only(row, coding) for row in values) for coding in CLASS_CODINGS)
        if all(any(_takes_only(row, coding) for coding in CLASS_CODINGS) for row in values):
            _refuse_two_codings(table, names, values)
    if labels:
        values = numbers_as_labels(table, timeline, names, values)
    return Predictions(values[0], values[1:], labels)


def read_losses(
    table: ForecastTable, timeline: Timeline, names: Collection[str], largest: float
) -> Floats:
    """`losses[row, k]` in time order, NaN where missing."""
    losses = np.empty((len(timeline.rows), len(names)), order="F")
    for k, name in enumerate(names):
        losses[:, k] = values = numbers_in_order(table, timeline, name)
        if np.fmin.reduce(values) < 0 or np.fmax.reduce(values) > largest:
            at = int(((values < 0) | (values > largest)).argmax())
            fix = "Shift the losses to start at 0."
            if values[at] > 0:
                fix = "Give their range with --max-loss, or --time if this column is the time."
            raise InputError(
                f"{table.place(int(timeline.rows[at]), name)}: the loss {values[at]:.15g} is "
                f"outside [0, {largest:g}]. {fix}"
            )
    return losses


def quantities(table: ForecastTable, timeline: Timeline, column: str) -> Floats:
    """A column's numbers in time order, with yes and no as 1 and 0."""
    if table.kind(column) == "text":
        truths = yes_or_no(table, column, timeline.rows)
        if truths is not None:
            table.context.guess(f"In column {column!r}, yes or true is 1, and no or false is 0.")
            return truths
    return numbers_in_order(table, timeline, column)


def numbers_as_labels(
    table: ForecastTable, timeline: Timeline, names: Sequence[str], values: Floats
) -> Floats:
    """Keeps apart labels that read as one float, such as 007 and 7, or two long ids."""
    if any(table.kind(name) == "text" for name in names):
        return values
    known = ~np.isnan(values)
    codes = np.where(known, shared_codes(table, names, timeline.rows).reshape(known.shape), np.nan)
    return codes if len(pd.unique(codes[known])) > len(pd.unique(values[known])) else values


def _are_words(
    table: ForecastTable, timeline: Timeline, names: Sequence[str], labels: bool | None
) -> bool:
    if labels:
        return any(table.kind(name) in ("text", "date") for name in names)
    if table.kind(names[0]) == "empty" or holds_numbers(table, names[0]):
        return False
    # Beside probabilities, yes and no are 1 and 0.
    numbers = [table.numbers(name) for name in names if table.kind(name) == "number"]
    if not numbers or any(((values < 0) | (values > 1)).any() for values in numbers):
        return True
    return yes_or_no(table, names[0], timeline.rows) is None


def _takes_only(values: Floats, coding: tuple[float, float]) -> bool:
    return all(
        ((part == coding[0]) | (part == coding[1]) | np.isnan(part)).all()
        for part in (values[:ROWS_INSPECTED], values)
    )


def _refuse_two_codings(table: ForecastTable, names: Sequence[str], values: Floats) -> None:
    with_zero, with_minus = ((values == code).any(axis=1) for code in (0, -1))
    if with_zero.any() and with_minus.any():
        raise InputError(
            f"{table.name}: column {names[with_zero.argmax()]!r} has the classes 0 and 1, and "
            f"{names[with_minus.argmax()]!r} has -1 and 1. Write them alike, or give --loss "
            "absolute if they are quantities."
        )
