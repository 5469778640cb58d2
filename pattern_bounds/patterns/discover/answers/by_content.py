"""Records given by their cells in, their rows out; and dedupe's training JSON, which gives such."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.tables.load import Tables
from pattern_bounds.patterns.matching.features.text import standardised
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.decoding import to_utf8
from pattern_bounds.reading.formats.source import read_bytes
from pattern_bounds.reading.table import Table

TRAINING = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(match|distinct)"\s*:\s*\[\s*[\[\]{]')
MOST_BYTES = 2**26


def is_training_json(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return TRAINING.match(file.read(4096)) is not None


def read_training_json(path: Path, tables: Tables) -> tuple[Ints, Ints, Floats]:
    """Both rows of each pair, or -1, and 1 for a match or 0."""
    context = Context(str(path), "answers")
    text = to_utf8(read_bytes(path, context, MOST_BYTES), context)
    try:
        # dedupe wraps tuples, sets and once its records too, as {"__class__", "__value__"}.
        saved = json.loads(text, object_hook=lambda item: item.get("__value__", item))
        matches, others = saved.get("match", []), saved.get("distinct", [])
        ends = [(dict(left), dict(right)) for left, right in (*matches, *others)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{path} is not whole training data of dedupe, in which 'match' and 'distinct' each "
            "list pairs of records. Write it again with write_training."
        ) from None
    fields = {field: tables.find(str(field)) for pair in ends for one in pair for field in one}
    records = [
        {
            column: "" if value is None else str(value)
            for field, value in pair[side].items()
            if (column := fields[field]) and not isinstance(value, list | dict)
        }
        for side in (0, 1)
        for pair in ends
    ]
    left, right = np.split(rows_of(records, np.arange(len(records)) >= len(ends), tables.table), 2)
    return left, right, 1.0 * (np.arange(len(ends)) < len(matches))


def rows_of(records: Sequence[Mapping[str, str]], last: Bools, table: Table) -> Ints:
    """The first row with each record's cells, or -1. The `last` tells two copies apart."""
    found = np.full(len(records), -1)
    wanted = pd.DataFrame(list(records), dtype=object)
    for _, alike in wanted.groupby([wanted[name].isna() for name in wanted]) if wanted.size else ():
        positions, rows = alike.index.tolist(), np.arange(table.rows)
        cells = {name: _plain(column.to_numpy()) for name, column in alike.dropna(axis=1).items()}
        # The most varied column first, so that the others are read for a few rows only.
        for name in sorted(cells, key=lambda name: -len(set(cells[name]))):
            rows = rows[pd.Index(_plain(table.text(name, rows)), dtype=object).isin(cells[name])]
        held: dict[tuple[str, ...], list[int]] = {}
        for row, *own in zip(rows, *(_plain(table.text(n, rows)) for n in cells), strict=True):
            held.setdefault(tuple(own), []).append(row)
        for position, *own in zip(positions, *cells.values(), strict=True):
            if any(own):
                found[position] = held.get(tuple(own), [-1])[-1 if last[position] else 0]
    return found


def _plain(cells: Texts) -> list[str]:
    """Scripts clean their records before dedupe sees them, and may read 7 as 7.0."""
    whole = np.array([cell.removesuffix(".0") for cell in cells], dtype=object)
    return [text.replace(" ", "") for text in standardised(whole)]
