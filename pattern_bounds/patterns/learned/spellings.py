"""The ways in which a column may spell numbers or dates.

The table settles a spelling from a whole column, certified rows included. Here each way reads
every cell by itself, and the fit split chooses among them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.reading.date_fields import split_dates
from pattern_bounds.reading.dates import DATE_ORDERS, wall_seconds
from pattern_bounds.reading.numbers import each_alone

FITTING_SHARE = 0.95
UNITS = "%$€£¥ \u00a0"
SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Spelling:
    """`read` gives NaN for a cell that is not spelled this way."""

    kind: Literal["number", "date"]
    read: Callable[[Texts], Floats]
    guess: tuple[str, str] | None = None


def best_spelling(sample: Texts, options: FileOptions) -> Spelling | None:
    """The spelling that reads most cells, the more usual on a tie; None if none reads enough."""
    most_read, best = 0.0, None
    for spelling in _allowed(sample, options):
        share_read = float(np.isfinite(spelling.read(sample)).mean())
        if share_read > most_read:
            most_read, best = share_read, spelling
        if share_read == 1:
            break
    return best if most_read >= FITTING_SHARE else None


def _allowed(sample: Texts, options: FileOptions) -> Iterator[Spelling]:
    if options.decimal != ",":
        yield Spelling("number", partial(_numbers, "."))
    if options.decimal != ".":
        guess = ("The comma was read as the decimal mark.", "decimal")
        yield Spelling("number", partial(_numbers, ","), guess)
    order_matters = np.isfinite(split_dates(sample)["first"]).any()
    for order in [options.date_order] if options.date_order else DATE_ORDERS:
        guess = (f"Dates were read as {DATE_ORDERS[order]}.", "date_order")
        yield Spelling("date", partial(_days, order), guess if order_matters else None)


def _numbers(mark: str, cells: Texts) -> Floats:
    bare = np.array([cell.strip(UNITS) for cell in cells], dtype=object)
    return each_alone(bare, mark)


def _days(order: str, cells: Texts) -> Floats:
    fields = split_dates(cells)
    return (wall_seconds(fields, order) - np.nan_to_num(fields["offset"])) / SECONDS_A_DAY
