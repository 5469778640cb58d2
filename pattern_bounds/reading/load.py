"""The one way in: a path, standard input, a DataFrame or an array becomes a Table."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.options.common import STANDARD_INPUT
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.context import Context, counted
from pattern_bounds.reading.formats.detect import CSV_OPTIONS, read_grid
from pattern_bounds.reading.formats.frames import FrameCells, as_frame
from pattern_bounds.reading.formats.source import read_bytes, unpack
from pattern_bounds.reading.grid import Grid
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.limits import MAX_FILE_BYTES
from pattern_bounds.reading.table import Table
from pattern_bounds.reading.totals import drop_totals

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame | pd.Series | np.ndarray


def read_table(
    source: Source,
    options: ReadingOptions,
    *,
    role: str = "data",
    nested: bool = False,
    form: tuple[str, ...] = (),
) -> Table:
    """Read DATA, or a second file whose `role`, such as "history", names it in notes.

    With `nested`, JSON may hold one collection a line. With `form`, a workbook is read from the
    sheet that has those columns, and a merged cell holds `workbook.MERGED` below its first row.
    """
    context = _context(source, role, options)
    context.form = form
    return _read(source, context, header=True, nested=nested)


def read_matrix(source: Source, options: ReadingOptions) -> tuple[Floats, list[Guess]]:
    """A square matrix, with or without a header row and row labels."""
    context = _context(source, "markov", options)
    # The row labels are needed to line the columns up with the rows.
    context.options = context.options.model_copy(update={"index_column": "keep"})
    table = _read(source, context, header=False, nested=False)
    columns = list(table.columns)
    labels = table.text(columns[0]).tolist()
    if len(columns) == table.rows + 1 and (labels == columns[1:] or _names_rows(table)):
        context.guess("The first column was read as the names of the states.")
        columns = columns[1:]
        if sorted(labels) == sorted(columns):
            columns = labels
    matrix = np.column_stack([table.numbers(column) for column in columns])
    if len(columns) != table.rows:
        raise context.error(
            f"a transition matrix is square, but this has {counted(table.rows, 'row')} and "
            f"{counted(len(columns), 'column')}. If the header was misjudged, give "
            f"{context.flag('header_line', 1)}, or 0 for none."
        )
    return matrix, table.guesses


def _names_rows(table: Table) -> bool:
    first = table.columns[0]
    if table.kind(first) == "text":
        return True
    states, numbers = np.arange(table.rows), np.sort(table.numbers(first))
    return np.array_equal(numbers, states) or np.array_equal(numbers, states + 1)


def _context(source: Source, role: str, options: ReadingOptions) -> Context:
    if isinstance(source, pd.DataFrame | pd.Series | np.ndarray):
        what = "array" if isinstance(source, np.ndarray) else "DataFrame"
        name = f"the {what}" if role == "data" else f"the {role} {what}"
    elif isinstance(source, str | os.PathLike):
        name = "standard input" if os.fspath(source) == STANDARD_INPUT else os.fspath(source)
    else:
        kind = type(source).__name__
        raise InputError(f"Give the data as a path, a DataFrame or an array, not a {kind}.")
    own = options if role == "data" else options.for_side_file()
    return Context(name, role, own, is_reported=True)


def _read(source: Source, context: Context, header: bool, nested: bool) -> Table:
    cells: Grid
    if not isinstance(source, str | os.PathLike):
        context.refuse_options("a DataFrame or an array", "format", "encoding", *CSV_OPTIONS)
        cells = frame = FrameCells(as_frame(source, context), context)
        sha256 = frame.content_hash()
    else:
        data = read_bytes(source, context, MAX_FILE_BYTES)
        with ThreadPoolExecutor(1) as beside:
            digest = beside.submit(hashlib.sha256, data)
            cells = read_grid(unpack(data, context), context, header, nested)
        sha256 = digest.result().hexdigest()
    if cells.rows == 0:
        raise context.error("it has no rows of data.")
    if header and cells.may_hold_totals:
        drop_totals(cells, context)
    return Table(cells, sha256, context)
