"""Records in, the columns that a page needs for them out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

MOST_COLUMNS = 10
FEW_COLUMNS = 6


@dataclass(frozen=True)
class PageRecord:
    row: int
    name: str
    cells: Mapping[str, str]


class TableColumns(NamedTuple):
    """Each of the `main` ones has its own column in a table. The `rest` share one."""

    main: list[str]
    rest: list[str]

    @property
    def width(self) -> int:
        return len(self.main) + bool(self.rest)


def filled_columns(records: Iterable[PageRecord], share: float = 0) -> list[str]:
    """Those that more than this share of the records fill."""
    shown = list(records)
    counts = {name: sum(bool(one.cells[name].strip()) for one in shown) for name in shown[0].cells}
    return [name for name, count in counts.items() if count > share * len(shown)]


def table_columns(records: Iterable[PageRecord]) -> TableColumns:
    """Many columns that are mostly empty would squeeze those that matter."""
    shown = list(records)
    filled = filled_columns(shown)
    wanted = {*filled_columns(shown[:1]), *filled_columns(shown, 0.5)}
    main = [name for name in filled if name in wanted][:MOST_COLUMNS]
    if len(filled) <= max(FEW_COLUMNS, len(main) + 1):
        return TableColumns(filled, [])
    return TableColumns(main, [name for name in filled if name not in main])
