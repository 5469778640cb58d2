"""Tables in, the stacked columns and the columns of each table that fill them out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import SOURCE_COLUMN
from pattern_bounds.patterns.discover.tables.pairing import ColumnPairing, Columns, How, Pair
from pattern_bounds.patterns.discover.tables.stack import Origins, StackedTable
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.table import Table, listed_columns


@dataclass
class Alignment:
    """The stacked columns. A `split` one is filled from its parts where a table has only those."""

    origins: dict[str, Origins] = field(default_factory=dict)
    how: dict[str, How] = field(default_factory=dict)
    splits: dict[str, Columns] = field(default_factory=dict)

    def add(self, position: int, name: str, columns: Sequence[str], pairs: list[Pair]) -> None:
        stacked = {theirs[0]: ours[0] for ours, theirs, _ in pairs if len(ours + theirs) == 2}
        for column in columns:
            taken = [*self.origins, SOURCE_COLUMN]
            new = stacked.setdefault(column, unused_name(column, taken, name))
            self.origins.setdefault(new, {})[position] = (column,)
        for ours, theirs, how in pairs:
            new_names = tuple(stacked[column] for column in theirs)
            whole, parts = (ours[0], new_names) if len(ours) == 1 else (new_names[0], ours)
            if len(parts) > 1:
                self.splits[whole] = parts
            if how != "name" or whole not in self.how:
                self.how[whole] = how
        for whole, parts in self.splits.items():
            for table in range(position + 1):
                if own := tuple(c for part in parts for c in self.origins[part].get(table, ())):
                    self.origins[whole].setdefault(table, own)
            self.origins[whole] = dict(sorted(self.origins[whole].items()))


def unused_name(name: str, taken: Collection[str], qualifier: str) -> str:
    keys = set(map(loose, taken))
    while loose(name) in keys:
        name = f"{name} ({qualifier})"
    return name


def align(
    tables: Sequence[Table],
    names: Sequence[str],
    columns: Sequence[Sequence[str]],
    by_hand: Sequence[str],
    id: str | None,
) -> Alignment:
    """`columns` are those to keep of each table. `by_hand` are the items of --align."""
    alignment, unused = Alignment(), set(by_hand)
    alignment.origins = {column: {0: (column,)} for column in columns[0]}
    for position in range(1, len(tables)):
        so_far, table = StackedTable(tables[:position], dict(alignment.origins)), tables[position]
        pairing = ColumnPairing(so_far, table, columns[position])
        unused -= {item for item in by_hand if pairing.by_hand(item)}
        alignment.add(position, names[position], columns[position], pairing.completed(id))
    if unused:
        held = "; ".join(
            f"{n} has {listed_columns(c)}" for n, c in zip(names, columns, strict=True)
        )
        raise InputError(
            f"--align cannot use {shown(min(unused))}. Write FIRST=OTHER, with a column of the "
            f"first table and one of another, and name each column once: {held}."
        )
    return alignment
