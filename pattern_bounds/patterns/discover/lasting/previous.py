"""An earlier output in, the number that it gave each of today's rows out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import repeats
from pattern_bounds.patterns.data.patterns import content_keys
from pattern_bounds.patterns.discover.tables.load import HIGHEST
from pattern_bounds.patterns.discover.tables.records import KeyedTables, mostly_equal
from pattern_bounds.reading.context import shown, some
from pattern_bounds.reading.grid import spread
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice
from pattern_bounds.report.spreadsheet import all_guarded

FLAG = "--previous"
# Of the rows of the smaller file.
LEAST_MATCHED = 0.05
ROWS_CHECKED = 200


@dataclass(frozen=True)
class Previous:
    """For each row that had a number, in that file's order: the number, and today's row or -1."""

    numbers: Ints
    rows: Ints
    highest: int
    guesses: list[Guess]
    warnings: list[Notice]


def read_previous(earlier: Table, records: KeyedTables) -> Previous:
    if (column := earlier.find("discovered")) is None:
        raise InputError(
            f"{earlier.name} has no column 'discovered'. Give {FLAG} a file that --into wrote."
        )
    columns = [column, *filter(None, [earlier.find(HIGHEST)])]
    earlier.parse_numbers(columns)
    numbers = [_whole_numbers(earlier, name) for name in columns]
    rows = (
        _by_content(earlier, records)
        if records.keys.id_column is None
        else _by_id(earlier, records)
    )
    kept = np.flatnonzero(numbers[0] >= 0)
    matched = kept[rows[kept] >= 0]
    if (again := repeats(rows[matched])).any():
        raise InputError(
            f"{earlier.place(matched[again.argmax()])}: the record "
            f"{shown(records.label(rows[matched][again.argmax()]))} is listed twice. Keep one row."
        )
    renamed = _renamed_tables(earlier, records)
    if len(matched) <= LEAST_MATCHED * min(len(kept), records.table.rows):
        fix = renamed or "Check the file and --id. Ids are text, so 7, 7.0 and 007 differ."
        raise InputError(
            f"Only {len(matched):,} of the {len(kept):,} records in {earlier.name} are in the "
            f"data, so hardly a number would last. {fix}"
        )
    _check_same_records(earlier, matched, records, rows[matched])
    warnings = [Notice(id="renamed-table", text=renamed)] if renamed else []
    highest = max(0, *(int(one.max()) for one in numbers))
    return Previous(numbers[0][kept], rows[kept], highest, earlier.guesses, warnings)


def _whole_numbers(earlier: Table, column: str) -> Ints:
    """-1 where the cell is empty, as in a row that was added since."""
    values = earlier.numbers(column, missing=True)
    if (bad := (values % 1 > 0) | (values < 0) | (values >= 2**52)).any():
        raise InputError(
            f"{earlier.place(int(bad.argmax()), column)}: this is no number of a pattern. Give "
            f"{FLAG} the file as discover wrote it."
        )
    return np.nan_to_num(values, nan=-1).astype(np.int64)


def _by_id(earlier: Table, records: KeyedTables) -> Ints:
    keys = records.keys
    id_column = keys.check(FLAG)
    spelled = {ours: [theirs] for ours in keys.columns if (theirs := earlier.find(ours))}
    if id_column not in spelled:
        raise InputError(
            f"{earlier.name} has no column {shown(id_column)}, which names the records. Rename "
            "its column of ids, or check --id."
        )
    if keys.identify(list(spelled)):
        return keys.locate(earlier, dict(spelled))
    first = np.arange(records.tables.parts[0].rows)
    if not keys.identify(list(spelled), first):
        absent = next(column for column in keys.columns if column not in spelled)
        raise InputError(
            f"Ids repeat, and {earlier.name} lacks {shown(absent)}, which tells their records "
            "apart. Add that column to it."
        )
    earlier.note(f"Its rows were looked for in {shown(records.tables.names[0])} alone.", None)
    return keys.locate(earlier, dict(spelled), first)


def _by_content(earlier: Table, records: KeyedTables) -> Ints:
    """With no ids, a record is the row with the same cells. Copies pair off in their order."""
    shared = [(ours, theirs) for ours in records.tables.columns if (theirs := earlier.find(ours))]
    if not shared:
        return np.full(earlier.rows, -1)
    earlier.note("There are no ids, so a row whose cells changed counts as a new one.", "--id")
    keys = []
    for side, table in enumerate((records.table, earlier)):
        key = content_keys((all_guarded(table.text(two[side])) for two in shared), table.rows)
        copy = pd.Series(key).groupby(key, sort=False).cumcount().to_numpy(np.uint64)
        keys.append(key + copy)
    return pd.Index(keys[0]).get_indexer(keys[1])


def _renamed_tables(earlier: Table, records: KeyedTables) -> str | None:
    ours = records.keys.source_column
    if ours is None or (theirs := earlier.find(ours)) is None:
        return None
    now, then = (
        set(table.text(column, table.codes(column).first_rows))
        for table, column in ((records.table, ours), (earlier, theirs))
    )
    if now <= then or then <= now:
        return None
    gone, new = (some(sorted(map(shown, names))) for names in (then - now, now - then))
    return f"{FLAG} has {gone} where the data has {new}. If they are the same, say so with --names."


def _check_same_records(earlier: Table, matched: Ints, records: KeyedTables, rows: Ints) -> None:
    """Two files that each count their rows from 1 share all their ids, and perhaps no record."""
    sample = spread(len(matched), ROWS_CHECKED)
    shared = [(ours, theirs) for ours in records.content if (theirs := earlier.find(ours))]
    same = mostly_equal(
        [records.table.text(ours, rows[sample]) for ours, _ in shared],
        [earlier.text(theirs, matched[sample]) for _, theirs in shared],
        len(sample),
    )
    if same.mean() <= LEAST_MATCHED:
        raise InputError(
            f"{earlier.name} has the data's ids, but on other records: "
            f"{shown(records.label(rows[sample][same.argmin()]))} is one. Name a column of ids "
            "that last with --id, or check the file."
        )
