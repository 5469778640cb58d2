"""Rows that share a time in; the cause out: copies, several series, or the clocks going back."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.series.data.column_roles import NO_FORECAST, ROW_NUMBER
from pattern_bounds.series.data.table import ForecastTable, paired

HOUR, DAY = 3600, 86_400
# Clocks go back on a night in autumn, of either hemisphere, between 23:00 and 04:00.
AUTUMN_MONTHS = (3, 4, 9, 10, 11)


def all_distinct(*codes: Ints) -> bool:
    """True only if no two rows agree in all the codes. Sorting is far quicker than hashing."""
    combined = codes[0].astype(np.uint64)
    for more in codes[1:]:
        # An overflow can only make rows look equal.
        combined = combined * np.uint64(more.max() + 1) + more.astype(np.uint64)
    combined.sort()
    return bool((combined[1:] != combined[:-1]).all())


def repeated(codes: Ints) -> Bools:
    """True where a code has occurred before."""
    if (np.diff(codes) > 0).all():
        return np.zeros(len(codes), dtype=bool)
    return np.asarray(pd.Index(codes).duplicated())


def copies(table: ForecastTable, slot: Ints, others: Iterable[str]) -> Bools:
    """The rows that equal an earlier one of their `slot` in the `others`, row numbers aside."""
    for column in others:
        if not repeated(slot).any():
            break
        if not ROW_NUMBER.fullmatch(column):
            slot = paired(slot, table.codes(column).of_row)
    return repeated(slot)


def explaining_column(
    table: ForecastTable, slot: Ints, others: Iterable[str], kept: Bools
) -> str | None:
    """A column of names or whole numbers that tells apart the `kept` rows of every slot."""
    most_labels = min(2 * int(np.bincount(slot[kept]).max()), int(kept.sum()) // 2)
    numbered = []
    for column in others:
        # Forecasts of one time from several cutoffs are not several series.
        if NO_FORECAST.fullmatch(column):
            continue
        codes = table.codes(column)
        if len(codes.first_rows) > most_labels or repeated(paired(slot, codes.of_row)[kept]).any():
            continue
        labels = table.labels(column)
        if all(label.isdecimal() for label in labels):
            numbered.append(column)
        elif any(letter.isalpha() for label in labels for letter in label):
            return column
    return numbered[0] if numbered else None


def clocks_went_back(seconds: Floats) -> bool:
    """Whether times that occur twice all lie within one hour of autumn nights, months apart."""
    moments = np.unique(seconds)
    months = moments.astype("datetime64[s]").astype("datetime64[M]").astype(np.int64) % 12 + 1
    at_night = (moments + HOUR) % DAY < 5 * HOUR
    nights = np.split(moments, np.flatnonzero(np.diff(moments) > 200 * DAY) + 1)
    return bool(
        len(moments) == len(seconds)
        and np.isin(months, AUTUMN_MONTHS).all()
        and at_night.all()
        and all(np.ptp(night) < HOUR for night in nights)
    )


def repeated_times(table: ForecastTable, column: str, again: Bools, fix: str) -> InputError:
    row = int(again.argmax())
    return InputError(
        f"{table.place(row, column)}: the time {table.text(column, np.array([row]))[0]!r} is "
        f"repeated; rows that repeat a time: {int(again.sum()):,}. {fix}"
    )
