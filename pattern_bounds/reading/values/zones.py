"""Convert local times to UTC, through the changes of daylight saving time."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.reading.context import CellError, Context, shown


def in_utc(
    wall: Floats, offset: Floats, series: Ints | None, cell: Callable[[int], str], context: Context
) -> Floats:
    """`offset` is NaN for a time without one. `series` numbers the runs that are each in order."""
    zone, has_no_offset = context.options.timezone, np.isnan(offset)
    if zone is None and has_no_offset.all():
        return wall.copy()
    seconds, rows = wall - np.nan_to_num(offset), np.flatnonzero(~np.isnan(wall) & has_no_offset)

    def refuse(bad: np.ndarray, problem: str) -> None:
        if bad.any():
            row = int(rows[bad.argmax()])
            raise CellError(row, f"{shown(cell(row))} {problem}")

    if zone is None or not rows.size:
        fix = f"Name its zone, as in {context.flag('timezone', 'UTC')}."
        refuse(rows >= 0, f"has no time zone, but other times in its column have. {fix}")
        return seconds
    runs = np.zeros(len(wall), int) if series is None else series
    rows = rows[np.argsort(runs[rows], kind="stable")]
    early, late = np.sort([_localised(wall[rows], zone, summer) for summer in (0, 1)], axis=0)
    refuse(np.isnan(early), f"does not exist in {zone}: the clocks skip it. Check the zone.")
    seconds[rows] = early
    if (twice := early != late).any():
        seconds[rows], is_clear = _by_order(early, late, runs[rows])
        refuse(
            twice & (not is_clear),
            f"happens twice in {zone}, and the order of the rows does not tell which is meant. "
            "Write the times with their UTC offsets.",
        )
    return seconds


def _localised(wall: Floats, zone: str, summer: int) -> Floats:
    whole = np.floor(wall)
    naive = pd.DatetimeIndex(whole.astype(np.int64).astype("datetime64[s]"))
    zoned = naive.tz_localize(zone, ambiguous=np.full(len(wall), summer, bool), nonexistent="NaT")
    return np.where(zoned.isna(), np.nan, zoned.as_unit("s").asi8 + (wall - whole))


def _by_order(early: Floats, late: Floats, runs: Ints) -> tuple[Floats, bool]:
    """When the clocks go back, only the order of the rows tells the two passes apart."""
    forward = slice(None, None, 1 if np.diff(early)[np.diff(runs) == 0].sum() >= 0 else -1)
    seconds, late, goes_on = early[forward].copy(), late[forward], np.diff(runs[forward]) == 0
    for index in np.flatnonzero(seconds != late):
        if index and goes_on[index - 1] and seconds[index] <= seconds[index - 1]:
            seconds[index] = late[index]
    return seconds[forward], bool((np.diff(seconds) > 0)[goes_on].all())
