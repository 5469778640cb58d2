"""Dates to seconds since the epoch: the order of day and month, and time zones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.reading.context import CellError, Context, shown
from pattern_bounds.reading.values.date_fields import Fields, split_alike, split_dates
from pattern_bounds.reading.values.numbers import is_missing
from pattern_bounds.reading.values.zones import in_utc

DATE_ORDERS = {"mdy": "month/day/year", "dmy": "day/month/year", "ymd": "year/month/day"}
_FIRST_YEAR = 1969  # of the century that two-digit years fall in, as in POSIX


@dataclass(frozen=True)
class Dates:
    """A column's wall-clock seconds under each order that fits it; under None if all agree."""

    cell: Callable[[int], str]
    by_order: dict[str | None, Floats]
    offset: Floats  # NaN where a time has no zone
    short_years: bool


def read_dates(cells: Texts, context: Context) -> Dates:
    fields = split_dates(cells)
    present = ~is_missing(cells)
    open_order = ~np.isnan(fields["first"])
    tried = {order: wall_seconds(fields, order) for order in _orders(fields, context)}
    unread = {order: present & np.isnan(values) for order, values in tried.items()}
    fitting = {order: values for order, values in tried.items() if not unread[order].any()}
    if not fitting:
        order = min(unread, key=lambda order: int(unread[order].sum()))
        row = int(unread[order].argmax())
        wanted = f"a date as {DATE_ORDERS[order]}" if order and open_order[row] else "a date"
        raise CellError(row, f"{shown(cells[row])} is not {wanted}. Write it as 2024-01-31 13:45.")
    return Dates(cells.item, fitting, fields["offset"], bool((fields["short_year"] == 1).any()))


def read_alike(characters: Ints, context: Context) -> Dates | None:
    """What `read_dates` gives, from rows of bytes that are all valid dates of one shape."""
    rows, done = len(characters), 0
    fitting: dict[str | None, Floats] = {}
    for fields in split_alike(characters):
        if not done:
            fitting = {order: np.empty(rows) for order in _orders(fields, context)}
            is_naive = np.isnan(fields["offset"]).all()
            offset = np.broadcast_to(np.nan, rows) if is_naive else np.empty(rows)
        block = slice(done, done := done + len(fields["year"]))
        if not is_naive:
            offset[block] = fields["offset"]
        for order, values in fitting.items():
            values[block] = wall_seconds(fields, order)
    fitting = {order: values for order, values in fitting.items() if not np.isnan(values).any()}
    if done < rows or not fitting:
        return None
    short_years = bool(fields["short_year"])
    return Dates(lambda row: characters[row].tobytes().decode(), fitting, offset, short_years)


def _orders(fields: Fields, context: Context) -> list[str | None]:
    if np.isnan(fields["first"]).all():
        return [None]
    return [order for order in DATE_ORDERS if context.options.date_order in (None, order)]


def wall_seconds(fields: Mapping[str, Floats], order: str | None) -> Floats:
    """Each date by itself, read in `order` where it leaves that open. NaN where it does not fit."""
    first, middle, last = fields["first"], fields["middle"], fields["year"]
    open_order = ~np.isnan(first)
    year, month, day = last, middle, first
    if order == "mdy":
        month, day = first, middle
    elif order == "ymd":
        year, day = np.where(open_order, first, last), last
    if np.any(is_short := fields["short_year"] == 1):
        year = np.where(is_short, _FIRST_YEAR + (year - _FIRST_YEAR) % 100, year)
    if np.any(open_order):
        month = np.where(open_order, month, fields["month"])
        day = np.where(open_order, day, fields["day"])
    else:
        month, day = fields["month"], fields["day"]
    return _midnights(year, month, day) + fields["clock"]


def _midnights(year: Floats, month: Floats, day: Floats) -> Floats:
    valid = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, year * 12 + month - (1970 * 12 + 1), 0).astype(np.int64)
    lowest = months.min(initial=0)
    calendar = np.arange(lowest, months.max(initial=0) + 2).astype("datetime64[M]")
    starts = calendar.astype("datetime64[D]").astype(float)
    months -= lowest
    days = (starts - 1).take(months) + day
    return np.where(valid & (days < starts[1:].take(months)), days * 86400, np.nan)


def to_seconds(
    dates: Dates, context: Context, all_columns: Callable[[], list[Dates]], series: Ints | None
) -> Floats:
    """Seconds in UTC. `all_columns` gives the table's dates, which may settle day and month."""
    order = None if None in dates.by_order else _choose_order(dates, context, all_columns)
    if order:
        context.guess(f"Dates were read as {DATE_ORDERS[order]}.", "date_order")
    if dates.short_years:
        context.guess(f"Two-digit years were read as {_FIRST_YEAR} to {_FIRST_YEAR + 99}.")
    return in_utc(dates.by_order[order], dates.offset, series, dates.cell, context)


def _choose_order(dates: Dates, context: Context, all_columns: Callable[[], list[Dates]]) -> str:
    orders: list[str] = [order for order in ("mdy", "dmy") if order in dates.by_order] or ["ymd"]
    if len(orders) == 2:
        peers = [peer for peer in all_columns() if set(orders) & set(peer.by_order)]
        shared = [order for order in orders if all(order in peer.by_order for peer in peers)]
        if len(shared) != 1:
            _refuse_if_reordered(dates, "mdy", "dmy", context)
        # Either gives the same order of rows, so take the one with the more even steps.
        orders = sorted(shared, key=lambda order: _unevenness(peers, order)) or orders
    chosen, year_first = orders[0], dates.by_order.get("ymd")
    # Most two-digit dates fit year-first too, so it is in question only if the rows follow it.
    if year_first is not None and _is_sorted(year_first) and not _is_sorted(dates.by_order[chosen]):
        _refuse_if_reordered(dates, chosen, "ymd", context)
    return chosen


def _refuse_if_reordered(dates: Dates, one: str, other: str, context: Context) -> None:
    first, second = dates.by_order[one], dates.by_order[other]
    ranks = [np.unique(values, return_inverse=True)[1] for values in (first, second)]
    if not np.array_equal(ranks[0], ranks[1]):
        row = int(np.argmax(np.abs(first - second) > 0))
        raise CellError(
            row,
            f"{shown(dates.cell(row))} could be {DATE_ORDERS[one]} or {DATE_ORDERS[other]}, and "
            f"the order of the rows depends on which. Give {context.flag('date_order', one)} or "
            f"{context.flag('date_order', other)}.",
        )


def _unevenness(columns: list[Dates], order: str) -> float:
    days = np.concatenate([column.by_order[order] for column in columns]) // 86400
    steps = np.diff(np.unique(days[~np.isnan(days)]))
    return float(steps.max() / steps.min()) if steps.size else 1.0


def _is_sorted(values: Floats) -> bool:
    steps = np.diff(values[~np.isnan(values)])
    return bool((steps >= 0).all() or (steps <= 0).all())
