"""Tables in, their columns paired out: by hand, then by name, then by content."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import ID_COLUMNS, SOURCE_COLUMN
from pattern_bounds.patterns.discover.tables.stack import Origins, StackedTable
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.grid import spread
from pattern_bounds.reading.table import Table, listed_columns

How = Literal["hand", "name", "content"]
Columns = tuple[str, ...]
# Columns of the tables so far, those of the next table, and why. At most one side has several.
Pairing = tuple[Columns, Columns, How]
SERIAL = re.compile(r"(?=.*\d)[\w#:/-]+")
IDS_LOOKED_AT = 100


@dataclass
class Alignment:
    """The stacked columns. A `split` one is filled from its parts where a table has only those."""

    origins: dict[str, Origins] = field(default_factory=dict)
    how: dict[str, How] = field(default_factory=dict)
    splits: dict[str, Columns] = field(default_factory=dict)

    def add(self, position: int, name: str, columns: Sequence[str], pairs: list[Pairing]) -> None:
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
        pairs: list[Pairing] = []
        free = list(so_far.columns), list(columns[position])
        for item in by_hand:
            if (sides := _sides(item, *free)) is not None:
                unused.discard(item)
                _take(pairs, free, *sides, "hand")
        _pair_the_rest(pairs, free, so_far, table, id)
        alignment.add(position, names[position], columns[position], pairs)
    if unused:
        held = "; ".join(
            f"{n} has {listed_columns(c)}" for n, c in zip(names, columns, strict=True)
        )
        raise InputError(
            f"--align cannot use {shown(min(unused))}. Write FIRST=OTHER, with a column of the "
            f"first table and one of another, and name each column once: {held}."
        )
    return alignment


def _sides(item: str, ours: list[str], theirs: list[str]) -> tuple[Columns, Columns] | None:
    """`a=b` either way round, `a=b+c` for a split column, and `a=` for one that has no partner."""
    for sign in re.finditer("=", item):
        before, after = item[: sign.start()], item[sign.end() :]
        for one, other in ((before, after), (after, before)):
            left, right = _named(one, ours), _named(other, theirs)
            if left is None or right is None or not left + right:
                continue
            if min(len(left), len(right)) <= 1:
                return left, right
    return None


def _named(text: str, columns: list[str]) -> Columns | None:
    known = {loose(column): column for column in columns} | {column: column for column in columns}
    for names in ([text] if text.strip() else [], text.split("+")):
        found = [known.get(name.strip()) or known.get(loose(name), "") for name in names]
        if all(found) and len(set(found)) == len(found):
            return tuple(found)
    return None


def _take(
    pairs: list[Pairing],
    free: tuple[list[str], list[str]],
    ours: Columns,
    theirs: Columns,
    how: How,
) -> None:
    for side, columns in zip(free, (ours, theirs), strict=True):
        side[:] = [column for column in side if column not in columns]
    if ours and theirs:
        pairs.append((ours, theirs, how))


def _pair_the_rest(
    pairs: list[Pairing],
    free: tuple[list[str], list[str]],
    ours: Table,
    theirs: Table,
    id: str | None,
) -> None:
    for key in (str, loose):
        for column in list(free[0]):
            if same := [other for other in free[1] if key(other) == key(column)]:
                _take(pairs, free, (column,), (same[0],), "name")
    wanted = [id] if id else []
    ids = [next(filter(None, map(t.find, [*wanted, *ID_COLUMNS])), None) for t in (ours, theirs)]
    lone_ids = [(one,) if one in side else () for one, side in zip(ids, free, strict=True)]
    _take(pairs, free, lone_ids[0], lone_ids[1], "name")
    if free[0] or free[1]:
        from pattern_bounds.patterns.discover.tables.by_content import pair_by_content

        named = [(o[0], t[0]) for o, t, how in pairs if how == "name" and o[0] != ids[0]]
        shown_to_it = [
            [c for c in t.columns if c != i] for t, i in zip((ours, theirs), ids, strict=True)
        ]
        for left, right in pair_by_content(ours, theirs, shown_to_it, named, free):
            pairs[:] = [pair for pair in pairs if pair[0][0] not in left]
            _take(pairs, free, left, right, "content")
    if any(lone_ids) and not all(lone_ids):
        lone_ids = [
            one or _ids_in(t, c) for one, t, c in zip(lone_ids, (ours, theirs), free, strict=True)
        ]
        _take(pairs, free, lone_ids[0], lone_ids[1], "content")
    if not [pair for pair in pairs if pair[0] != (ids[0],) and pair[1] != (ids[1],)]:
        raise InputError(
            f"{theirs.name} has no column in common with the tables before it, by name or by "
            f"content. Pair its columns, {listed_columns(theirs.columns)}, with theirs, "
            f"{listed_columns(ours.columns)}, by --align FIRST=OTHER."
        )


def _ids_in(table: Table, columns: list[str]) -> Columns:
    """The first of the columns that gives each row a serial number of its own."""
    for column in columns:
        serial = all(map(SERIAL.fullmatch, table.text(column, spread(table.rows, IDS_LOOKED_AT))))
        if serial and len(table.codes(column).first_rows) == table.rows:
            return (column,)
    return ()
