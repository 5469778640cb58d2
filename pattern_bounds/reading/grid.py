"""What a format must offer for a table to be built on it."""

from abc import ABC, abstractmethod

from pattern_bounds.arrays import Floats, Texts


class Grid(ABC):
    """A rectangle of cells under raw column names, which may be empty or repeated."""

    names: list[str]
    rows: int
    # None where the format itself fixes how numbers are written.
    delimiter: str | None = None

    @abstractmethod
    def text(self, index: int) -> Texts:
        """A column verbatim, with "" for an empty cell."""

    @abstractmethod
    def where(self, row: int) -> str:
        """Such as "line 12"."""

    def typed(self, index: int) -> tuple[Floats, str | None] | None:
        """A shortcut past the text: a column's finite numbers, NaN where missing, and the decimal
        mark that they prove. None unless the text would give the same without any doubt."""
        return None
