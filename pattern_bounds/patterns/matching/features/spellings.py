"""A column's cells in, the spelling of its numbers or dates out.

The table settles a spelling from a whole column, certified rows included. Here each way reads
every cell by itself, and the fit split chooses among them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.reading.values.date_fields import split_dates
from pattern_bounds.reading.values.dates import DATE_ORDERS, wall_seconds
from pattern_bounds.reading.values.numbers import CURRENCY_SIGNS, each_alone

SpellingName = Literal[".", ",", "dmy", "mdy", "ymd"]

FITTING_SHARE = 0.95
UNITS = f"%{CURRENCY_SIGNS} \u00a0"
SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Spelling:
    """`name` is the decimal mark, or the order of day, month and year."""

    name: SpellingName
    guess: tuple[str, str] | None = None

    @property
    def kind(self) -> Literal["number", "date"]:
        return "date" if self.name in DATE_ORDERS else "number"

    def read(self, cells: Texts) -> Floats:
        """Numbers, or days since 1970; NaN for a cell that is not spelled this way."""
        return _days(self.name, cells) if self.kind == "date" else _numbers(self.name, cells)


def best_spelling(sample: Texts, options: FileOptions) -> Spelling | None:
    """The spelling that reads most cells, the more usual on a tie; None if none reads enough."""
    most_read, best = 0.0, None
    for spelling in _allowed(sample, options):
        # A few cells are enough to rule out most spellings.
        if np.isnan(spelling.read(sample[::10])).sum() > (1 - FITTING_SHARE) * len(sample) + 1:
            continue
        share_read = float(np.isfinite(spelling.read(sample)).mean())
        if share_read > most_read:
            most_read, best = share_read, spelling
        if share_read == 1:
            break
    return best if most_read >= FITTING_SHARE else None


def respelled(learned: SpellingName, sample: Texts, options: FileOptions) -> Spelling:
    """The spelling of a learned column in another file: the same, unless another reads more."""
    kind = Spelling(learned).kind
    return max(
        (spelling for spelling in _allowed(sample, options) if spelling.kind == kind),
        key=lambda spelling: (np.isfinite(spelling.read(sample)).sum(), spelling.name == learned),
    )


def _allowed(sample: Texts, options: FileOptions) -> Iterator[Spelling]:
    if options.decimal != ",":
        yield Spelling(".")
    if options.decimal != ".":
        guess = ("The comma was read as the decimal mark.", "decimal")
        yield Spelling(",", guess)
    order_matters = np.isfinite(split_dates(sample)["first"]).any()
    for order in [options.date_order] if options.date_order else DATE_ORDERS:
        guess = (f"Dates were read as {DATE_ORDERS[order]}.", "date_order")
        yield Spelling(cast(SpellingName, order), guess if order_matters else None)


def _numbers(mark: str, cells: Texts) -> Floats:
    bare = np.array([cell.strip(UNITS) for cell in cells], dtype=object)
    return each_alone(bare, mark)


def _days(order: str, cells: Texts) -> Floats:
    fields = split_dates(cells)
    return (wall_seconds(fields, order) - np.nan_to_num(fields["offset"])) / SECONDS_A_DAY
