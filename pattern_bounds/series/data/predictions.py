"""A target and the user's predictions of it, as numbers or as codes of labels."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.columns import holds_numbers
from pattern_bounds.series.data.timeline import Timeline, numbers_in_order
from pattern_bounds.series.options import LossName

CLASS_CODINGS = ((0.0, 1.0), (-1.0, 1.0))
DECORATION = re.compile(r"^\+|[.,]0+$")


@dataclass(frozen=True)
class Predictions:
    """`truth[row]` and `predicted[row, k]` in time order, NaN where missing."""

    truth: Floats
    predicted: Floats
    loss: LossName


def read_predictions(
    table: Table,
    timeline: Timeline,
    target: str,
    columns: Sequence[str],
    loss: LossName | None,
    cap: float | None,
) -> Predictions:
    names = [target, *columns]
    if _are_labels(table, names, loss):
        codes = label_codes(np.stack([table.text(name)[timeline.rows] for name in names]))
        _refuse_foreign_labels(table, names, codes)
        return Predictions(codes[0], codes[1:].T, "zero-one")
    values = np.stack([numbers_in_order(table, timeline, name) for name in names])
    if loss is None:
        # With a cap both losses would be `declared`, so the sample must not choose between them.
        loss = "zero-one" if cap is None and _are_class_codes(values) else "absolute"
    if loss == "zero-one":
        values = numbers_as_labels(table, timeline, names, values)
    return Predictions(values[0], values[1:].T, loss)


def label_codes(labels: Texts) -> Floats:
    """Equal labels get equal codes, in sorted order. An empty cell is NaN."""
    codes = pd.factorize(labels.ravel(), sort=True)[0].reshape(labels.shape)
    return np.where(labels == "", np.nan, codes)


def numbers_as_labels(
    table: Table, timeline: Timeline, names: Sequence[str], values: Floats
) -> Floats:
    """Keeps apart labels that read as one float, such as 007 and 7, or two long ids.

    Only a plus sign and a fraction of zeros are ignored, since programs add those by themselves.
    """
    written = np.concatenate([table.text(name)[timeline.rows] for name in names])
    place, spellings = pd.factorize(written)
    plain = np.array([DECORATION.sub("", text) for text in spellings], dtype=object)
    known = ~np.isnan(values)
    codes = np.where(known, label_codes(plain)[place].reshape(values.shape), np.nan)
    return codes if len(pd.unique(codes[known])) > len(pd.unique(values[known])) else values


def _are_labels(table: Table, names: Sequence[str], loss: LossName | None) -> bool:
    if loss is None:
        return table.kind(names[0]) != "empty" and not holds_numbers(table, names[0])
    return loss == "zero-one" and any(table.kind(name) in ("text", "date") for name in names)


def _are_class_codes(values: Floats) -> bool:
    return any(
        all((np.isin(column, coding) | np.isnan(column)).all() for column in values)
        for coding in CLASS_CODINGS
    )


def _refuse_foreign_labels(table: Table, names: Sequence[str], codes: Floats) -> None:
    """Scores or other spellings would otherwise pass as a model that is never right."""
    classes = np.unique(codes[0][~np.isnan(codes[0])])
    for name, column in zip(names[1:], codes[1:], strict=True):
        if len(classes) > 1 and not np.isin(column, classes).any():
            raise InputError(
                f"{table.name}: no value of column {name!r} is a label of the target {names[0]!r}. "
                "Write the predictions as the same labels, or leave it out of --predictions."
            )
