"""The grid of raw cells that every format's reader returns, and that a Table is built on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts


@dataclass(frozen=True)
class Codes:
    """A column's labels, numbered from 0 in the order in which they first appear."""

    of_row: Ints
    first_rows: Ints  # `Table.text(column, first_rows)` spells the labels
    empty: int | None  # the code of the empty cell, if there is one


def first_rows(codes: Ints) -> Ints:
    """Where each code first appears, given that they appear in order."""
    return np.flatnonzero(np.r_[True, codes[1:] > np.maximum.accumulate(codes)[:-1]])


def spread(count: int, most: int) -> Ints:
    """Some rows at even steps, the first and the last among them."""
    return np.linspace(0, count - 1, min(count, most)).astype(int)


class Grid(ABC):
    """A rectangle of cells under raw column names, which may be empty or repeated.

    The methods from `typed` on are shortcuts past the text. Each answers only if the text would
    give the same without any doubt.
    """

    names: list[str]
    rows: int
    # None where the format itself fixes how numbers are written.
    delimiter: str | None = None
    may_hold_totals = True

    @abstractmethod
    def text(self, index: int, rows: Ints | None = None) -> Texts:
        """A column, or some rows of it, verbatim, with "" for an empty cell."""

    @abstractmethod
    def where(self, row: int) -> str:
        """Such as "line 12"."""

    def keep(self, rows: slice) -> None:
        """Leave out the other rows. Only a grid that `may_hold_totals` needs this."""
        raise NotImplementedError

    def typed(self, index: int) -> tuple[Floats, str | None] | None:
        """A column's numbers, NaN where missing, and the decimal mark that they prove."""
        return None

    def original(self, index: int) -> pd.Series | None:
        """A column with its own type, where the format has types."""
        return None

    def parse_numbers(self, indices: Iterable[int]) -> None:  # noqa: B027 (optional)
        """Get ready for `typed` on these columns."""

    def joined(self, index: int, rows: slice) -> bytes:
        return "\0".join(self.text(index, np.arange(*rows.indices(self.rows)))).encode()

    def joined_rows(self, rows: slice) -> bytes | None:
        return None

    def is_tidy(self, index: int) -> bool:
        """Whether every cell is ASCII with no space around it."""
        return False

    def codes(self, index: int) -> Codes | None:
        return None

    def characters(self, index: int) -> Ints | None:
        """The bytes of a column whose cells are equally long, a row for each."""
        return None
