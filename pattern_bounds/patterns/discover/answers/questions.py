"""Pairs of rows in, a sheet of questions out. Filled in, it is a file of answers."""

from pathlib import Path

import numpy as np

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.keys import ID_COLUMNS, SOURCE_COLUMN
from pattern_bounds.patterns.discover.output.formats import Sheet, encoded
from pattern_bounds.patterns.discover.tables.alignment import unused_name
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from pattern_bounds.reading.load import read_table
from pattern_bounds.report.files import write_all
from pattern_bounds.report.spreadsheet import all_guarded

SIDES = ("_l", "_r")
LONGEST_HEADER = 2**16


def question_sheet(records: KeyedTables, left: Ints, right: Ints) -> Sheet:
    columns = _columns(records, left, right)
    return Sheet(list(columns), [list(columns.values())])


def shown_columns(records: KeyedTables) -> dict[str, str]:
    """The columns that a question shows, by their names there, which must not look like keys."""
    keys = records.keys
    return {
        unused_name(column, (*ID_COLUMNS, SOURCE_COLUMN), "column"): column
        for column in records.tables.columns
        if column not in (keys.id_column, keys.source_column)
    }


def _columns(records: KeyedTables, left: Ints, right: Ints) -> dict[str, Texts]:
    table, source = records.table, records.keys.source_column
    sides = list(zip(SIDES, (left, right), strict=True))
    columns = {"same": np.full(len(left), "", dtype=object)}
    for side, rows in sides:
        if source is not None:
            columns[SOURCE_COLUMN + side] = table.text(source, rows)
        columns["id" + side] = records.ids(rows)
    for name, column in shown_columns(records).items():
        columns |= {name + side: table.verbatim(column, rows) for side, rows in sides}
    return columns


def has_no_rows(path: Path) -> bool:
    """Whether a file of questions is only its header, which the reader would refuse."""
    if not path.is_file() or path.stat().st_size > LONGEST_HEADER:
        return False
    content = path.read_bytes().strip()
    return content.startswith(b"same,") and len(content.splitlines()) == 1


def save_answers(
    path: Path,
    records: KeyedTables,
    left: Ints,
    right: Ints,
    mark: str | None,
    held: dict[str, Texts] | None = None,
) -> dict[str, Texts]:
    """Give the pairs this mark in a CSV file of answers, which is made if absent.

    Earlier rows on these pairs go, and a `mark` of None adds none. Other rows stay as they are.
    It gives the file's columns. Given back as `held`, they spare it reading the file again.
    """
    new = _columns(records, left, right)
    new["same"][:] = mark or ""
    old = held or {name: cells[:0] for name, cells in new.items()}
    if held is None and path.exists() and not has_no_rows(path):
        table = read_table(path, ReadingOptions(), role="answers")
        names = {table.find(name) or name: name for name in new}
        old = {names.get(column, column): table.verbatim(column) for column in table.columns}
    collection = records.keys.collection_column
    keys = [name for name in (SOURCE_COLUMN, "id", collection) if f"{name}_l" in new]
    ends = [[f"{name}{side}" for name in keys] for side in SIDES]
    if absent := [name for name in ("same", *ends[0], *ends[1]) if name not in old]:
        raise InputError(
            f"{path} has no column {absent[0]!r}, so answers cannot be added to it. Name a new "
            "file, or one that --questions-into wrote."
        )
    again = set(_pairs(new, ends))
    kept = np.array([pair not in again for pair in _pairs(old, ends)], dtype=bool)
    added = len(left) if mark else 0
    blank = np.full(added, "", dtype=object)
    cells = [np.r_[old[name][kept], new.get(name, blank)[:added]] for name in old]
    write_all({path: encoded(Sheet(list(old), [cells]), None)})
    return dict(zip(old, cells, strict=True))


def _pairs(columns: dict[str, Texts], ends: list[list[str]]) -> list[frozenset[tuple[str, ...]]]:
    sides = (zip(*(all_guarded(columns[name]) for name in end), strict=True) for end in ends)
    return list(map(frozenset, zip(*sides, strict=True)))
