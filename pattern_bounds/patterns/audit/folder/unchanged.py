"""A folder and the files that it was drawn from in, an error out if they now differ."""

import hashlib
import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.options.common import STANDARD_INPUT
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.plan import Origin
from pattern_bounds.patterns.audit.inference.candidates import (
    ScoredLinks,
    closed_at,
    column_clustering,
)
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.data.pairs import read_pairs
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import ROW_NUMBERS, Table
from pattern_bounds.report.spreadsheet import all_unguarded


def origin_of(source: Any, table: Table, folder: Path) -> Origin | None:
    """None for a pipe or a DataFrame, which cannot be looked at again."""
    if not isinstance(source, str | os.PathLike) or os.fspath(source) == STANDARD_INPUT:
        return None
    path = Path(os.path.expanduser(source)).absolute()  # noqa: PTH111 (never raises)
    if not path.is_file() or path.is_relative_to("/dev") or path.is_relative_to("/proc"):
        return None
    same_drive = path.drive == folder.absolute().drive
    beside = os.path.relpath(path, folder) if same_drive else str(path)
    return Origin(path=str(path), beside=beside, sha256=table.sha256)


def check_unchanged(folder: Folder, data: Any = None) -> None:
    """A file that is gone is no change: the folder was moved, and has its own copy."""
    config = folder.plan.config.model_dump()
    reading = ReadingOptions.model_construct(
        **{name: config[name] for name in ReadingOptions.model_fields if name in config}
    )
    try:
        data = _if_other_bytes(folder, "data") if data is None else data
        if data is not None:
            _compare_records(folder, read_table(data, reading))
        if (pairs := _if_other_bytes(folder, "pairs")) is not None:
            _compare_pairs(folder, read_table(pairs, reading, role="pairs"))
    except InputError as error:
        raise InputError(
            f"The records or candidates have changed since the draw. {error} Draw again, or give "
            "--as-drawn to use the folder's copy of them as they were."
        ) from None


def _if_other_bytes(folder: Folder, role: str) -> Path | None:
    if (origin := folder.plan.origins.get(role)) is None:
        return None
    for path in folder.places_of(origin):
        if os.path.isfile(path) and os.access(path, os.R_OK):  # noqa: PTH113 (never raises)
            with path.open("rb") as file:
                same = hashlib.file_digest(file, "sha256").hexdigest() == origin.sha256
            return None if same else path
    return None


def aligned(folder: Folder, table: Table) -> Ints:
    """The table's row for each of the folder's records. It must hold those and no others."""
    plan, store = folder.plan, folder.store
    columns = [_column(table, name) for name in plan.key_columns]
    if table.rows != store.rows:
        raise InputError(f"{table.name} has {table.rows:,} records, not {store.rows:,}.")
    _keys(table, columns).check("an audit")
    theirs = pd.MultiIndex.from_arrays([all_unguarded(table.text(column)) for column in columns])
    rows: Ints = theirs.get_indexer(
        pd.MultiIndex.from_arrays([all_unguarded(store.text(name)) for name in plan.key_columns])
    )
    if rows.min() < 0:
        name = store.names(np.array([rows.argmin()]))[0]
        raise InputError(f"{table.name} lacks the record {shown(name)}.")
    return rows


def clustering_in(folder: Folder, table: Table, column: str, rows: Ints) -> Clustering:
    """A column of another copy of the records, read as the draw read its own."""
    collection = folder.plan.config.collection
    return column_clustering(
        table, _column(table, column), collection and _column(table, collection), rows
    )


def _keys(table: Table, columns: list[str]) -> Keys:
    return Keys(table, columns[0], columns[1] if len(columns) > 1 else None)


def _column(table: Table, name: str) -> str:
    if name == ROW_NUMBERS:
        return table.number_rows()
    if (column := table.find(name)) is None:
        raise InputError(f"{table.name} has no column {shown(name)}.")
    return column


def _compare_records(folder: Folder, table: Table) -> None:
    rows = aligned(folder, table)
    for name in folder.plan.features:
        column = _column(table, name)
        then, now = map(all_unguarded, (folder.store.text(name), table.text(column)[rows]))
        if (differs := then != now).any():
            at = int(differs.argmax())
            raise InputError(
                f"{table.place(rows[at], column)}: {shown(then[at])} is now {shown(now[at])}."
            )
    candidates, against = folder.store.clusterings
    for old in (*candidates, against if folder.plan.against_is_column else None):
        if old is not None and old.threshold is None:
            _compare(folder, old, clustering_in(folder, table, old.name, rows), table)


def _compare_pairs(folder: Folder, pairs: Table) -> None:
    plan, store = folder.plan, folder.store
    ids = pd.DataFrame({name: store.text(name) for name in plan.key_columns})
    keys = _keys(read_table(ids, ReadingOptions(spaces="keep")), plan.key_columns)
    candidates = store.clusterings[0]
    thresholds = [one.threshold for one in candidates if one.threshold is not None]
    scored = read_pairs(pairs, keys, plan.config.score, thresholds)
    links = ScoredLinks(scored.left, scored.right, scored.scores)
    for old, new in zip(candidates, closed_at(links, thresholds, store.rows), strict=True):
        _compare(folder, old, new, pairs)


def _compare(folder: Folder, old: Clustering, new: Clustering, table: Table) -> None:
    if not np.array_equal(old.of_record, new.of_record):
        changed = new.differs_from(old)
        name = folder.store.names(np.array([changed.argmax()]))[0]
        raise InputError(
            f"In {table.name}, {shown(old.name)} now gives {changed.sum():,} records another "
            f"cluster, {shown(name)} among them."
        )
