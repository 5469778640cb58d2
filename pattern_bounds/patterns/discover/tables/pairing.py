"""Two tables in, their columns paired out: by hand, then by name, then by content."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import ID_COLUMNS
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.grid import spread
from pattern_bounds.reading.table import Table, listed_columns

How = Literal["hand", "name", "content"]
Columns = tuple[str, ...]
SERIAL = re.compile(r"(?=.*\d)[\w#:/-]+")
IDS_LOOKED_AT = 100
# Pairs of columns, each of which takes about a millisecond.
MOST_TRIED = 20_000


class Pair(NamedTuple):
    """One side may have several columns, which are the parts of the other's."""

    ours: Columns
    theirs: Columns
    how: How


class ColumnPairing:
    """`ours` is the stack so far, and `columns` are those to keep of the next table, `theirs`."""

    def __init__(self, ours: Table, theirs: Table, columns: Sequence[str]) -> None:
        self._tables, self._columns = (ours, theirs), (ours.columns, columns)
        self._free = list(ours.columns), list(columns)
        self._pairs: list[Pair] = []

    def by_hand(self, item: str) -> bool:
        """Takes `a=b` either way round, `a=b+c`, or `a=` for no partner, if the columns fit."""
        for sign in re.finditer("=", item):
            sides = item[: sign.start()], item[sign.end() :]
            for texts in (sides, sides[::-1]):
                ours, theirs = map(_named, texts, self._free)
                if ours is None or theirs is None or not ours + theirs:
                    continue
                if min(len(ours), len(theirs)) <= 1:
                    self._take(ours, theirs, "hand")
                    return True
        return False

    def completed(self, id: str | None) -> list[Pair]:
        """Ids pair with ids alone, since their values say nothing of the records."""
        for key in (str, loose):
            for column in list(self._free[0]):
                if same := [other for other in self._free[1] if key(other) == key(column)]:
                    self._take((column,), (same[0],), "name")
        names = [id, *ID_COLUMNS] if id else ID_COLUMNS
        ids = [next(filter(None, map(table.find, names)), None) for table in self._tables]
        ours, theirs = (
            _named(one or "", free) or () for one, free in zip(ids, self._free, strict=True)
        )
        self._take(ours, theirs, "name")
        if any(self._free):
            self._by_content(ids)
        if bool(ours) != bool(theirs):
            self._take(ours or self._serial(0), theirs or self._serial(1), "content")
        if all(pair.ours == (ids[0],) or pair.theirs == (ids[1],) for pair in self._pairs):
            raise InputError(
                f"{self._tables[1].name} has no column in common with the tables before it, by "
                f"name or by content. Pair its columns, {listed_columns(self._columns[1])}, with "
                f"theirs, {listed_columns(self._columns[0])}, by --align FIRST=OTHER."
            )
        return self._pairs

    def _take(self, ours: Columns, theirs: Columns, how: How) -> None:
        for free, taken in zip(self._free, (ours, theirs), strict=True):
            free[:] = [column for column in free if column not in taken]
        if ours and theirs:
            self._pairs.append(Pair(ours, theirs, how))

    def _by_content(self, ids: Sequence[str | None]) -> None:
        from pattern_bounds.patterns.discover.tables.by_content import pair_by_content

        columns = [[c for c in own if c != id] for own, id in zip(self._columns, ids, strict=True)]
        named = [
            (ours[0], theirs[0])
            for ours, theirs, how in self._pairs
            if how == "name" and ours[0] in columns[0] and theirs[0] in columns[1]
        ]
        free = [len(side) for side in self._free]
        if free[0] * free[1] + len(named) * sum(free) > MOST_TRIED:
            self._tables[1].note("Too many columns differ in name to pair by content.", "--align")
            return
        for ours, theirs in pair_by_content(*self._tables, columns, named, self._free):
            # A column that was paired by name may turn out to be one of several parts.
            self._pairs = [pair for pair in self._pairs if pair.ours[0] not in ours]
            self._take(ours, theirs, "content")

    def _serial(self, side: int) -> Columns:
        """The first unpaired column that gives each row a serial number of its own."""
        table = self._tables[side]
        for column in self._free[side]:
            is_serial = map(SERIAL.fullmatch, table.text(column, spread(table.rows, IDS_LOOKED_AT)))
            if all(is_serial) and len(table.codes(column).first_rows) == table.rows:
                return (column,)
        return ()


def _named(text: str, columns: Sequence[str]) -> Columns | None:
    """The column of that name, or else those of the names between plus signs."""
    known = {loose(column): column for column in columns} | {column: column for column in columns}
    for names in ([text] if text.strip() else [], text.split("+")):
        found = [known.get(name.strip()) or known.get(loose(name), "") for name in names]
        if all(found) and len(set(found)) == len(found):
            return tuple(found)
    return None
