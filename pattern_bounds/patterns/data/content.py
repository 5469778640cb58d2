"""Labelled rows in, their values out: as they were read, and not as they were spelled."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.patterns import Patterns, canonical, content_keys

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LONGEST_EXACT_CODE = 2.0**53


def arrange(labels: Labels, content: Iterable[Floats | Texts]) -> Patterns:
    """The observations in canonical order. `content` is all that the candidates see of them."""
    keys = content_keys(content, len(labels.rows))
    return canonical(labels.rows, labels.pattern, labels.collection, keys)


def cells_of(labels: Labels, columns: Sequence[str], rows: Ints) -> list[Floats | Texts]:
    """The columns' values, in an order that does not depend on the file's order of columns."""
    by_name = sorted(columns, key=lambda column: "".join(column.casefold().split()))
    cells = []
    for column in by_name:
        cells.append(values := _values(labels, column)[rows])
        if values.dtype != object and (long := np.abs(values) >= LONGEST_EXACT_CODE).any():
            # Such codes may differ as text and still be one float.
            cells.append(np.where(long, labels.table.text(column)[rows], ""))
    return cells


def records_of(labels: Labels, columns: Sequence[str], rows: Ints) -> list[dict[str, Any]]:
    """A dict for each row, of floats, datetimes and text, with None for an empty cell."""
    cells = {column: _plain(labels, column, rows) for column in columns}
    return [{column: cells[column][i] for column in columns} for i in range(len(rows))]


def _kind(labels: Labels, column: str) -> str:
    return "text" if column == labels.id_column else labels.table.kind(column)


def _values(labels: Labels, column: str) -> Floats | Texts:
    kind = _kind(labels, column)
    if kind == "text":
        return labels.table.text(column)
    if kind == "date":
        return labels.table.times(column, missing=True).values
    return labels.table.numbers(column, missing=True)


def _plain(labels: Labels, column: str, rows: Ints) -> list[Any]:
    kind, values = _kind(labels, column), _values(labels, column)[rows].tolist()
    if kind == "text":
        return [text or None for text in values]
    if kind == "date":
        return [None if np.isnan(time) else EPOCH + timedelta(seconds=time) for time in values]
    return [None if np.isnan(number) else number for number in values]
