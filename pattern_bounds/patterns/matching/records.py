"""The matcher's input: aligned columns of text, and which of their rows may be linked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.options.reading import FileOptions

Links = Literal["all", "across", "one-to-one"]


class RowTexts(Protocol):
    """An array of texts, or a column that is read only at the rows asked for."""

    def __getitem__(self, rows: Ints | Bools, /) -> Texts: ...


@dataclass(frozen=True)
class RecordSet:
    """A cell is "" where it is empty. `tables` and `collections` count from 0.

    No link crosses a collection. `ids` are never compared: they only break ties between rows that
    are equal in every column.
    """

    columns: Mapping[str, Texts]
    tables: Ints | None = None
    collections: Ints | None = None
    links: Links = "all"
    reading: FileOptions = field(default_factory=FileOptions)
    ids: RowTexts | None = None
