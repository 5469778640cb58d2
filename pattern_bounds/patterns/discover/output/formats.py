"""Named columns in, the bytes of a CSV file, a Parquet file or an Excel workbook out."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pattern_bounds.arrays import Texts
from pattern_bounds.errors import InputError
from pattern_bounds.report.spreadsheet import all_guarded

# Text as objects, or numbers, of which the masked ones are empty cells.
Cells = NDArray[Any]
ROWS_AT_ONCE = 2**15
PARQUET, WORKBOOK = ".parquet", ".xlsx"
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 2**20 - 1, 2**14, 2**15 - 1
NEEDS_QUOTES = re.compile(r'[,"\r\n]')


@dataclass
class Sheet:
    """A table to write, a few rows at a time. There is always one batch, if only of no rows.

    `typed` has whole columns as the input typed them, for Parquet. Writing counts the `guarded`.
    CSV prefers the batches `for_csv`, in which a list holds cells that need no more spelling.
    """

    names: Sequence[str]
    batches: Iterable[Sequence[Cells]]
    typed: dict[str, pd.Series] = field(default_factory=dict)
    for_csv: Iterable[Sequence[Cells | list[str]]] | None = None
    guarded: int = 0


def check_writable(flag: str, path: Path, rows: int = 0) -> None:
    if path.suffix.lower() == PARQUET and find_spec("pyarrow") is None:
        raise InputError(
            f"{flag} {path} needs pyarrow. Install pattern-bounds with its extra `parquet`: in a "
            "clone, pip install '.[parquet]'."
        )
    if path.suffix.lower() == WORKBOOK and rows > EXCEL_ROWS:
        raise _too_large(path)


def encoded(sheet: Sheet, path: Path | None, *, raw: bool = False) -> Iterator[bytes]:
    """In the format that the name says. Only CSV needs its cells guarded, and not if `raw`."""
    if path is not None and path.suffix.lower() == PARQUET:
        return _parquet(sheet)
    if path is not None and path.suffix.lower() == WORKBOOK:
        return _workbook(sheet, path)
    return _csv(sheet, raw)


def _csv(sheet: Sheet, raw: bool) -> Iterator[bytes]:
    def spelled(cells: Cells | list[str]) -> Iterable[str]:
        if isinstance(cells, list):
            return cells
        if cells.dtype != object:
            spelling = _numerals(np.ma.getdata(cells))
            return np.where(cells.mask, "", spelling) if np.ma.is_masked(cells) else spelling  # type: ignore[attr-defined]
        if not raw and (safe := all_guarded(cells)) is not cells:
            sheet.guarded += int((safe != cells).sum())
            cells = safe
        return _quoted(cells)

    def lines(batch: Iterable[Cells | list[str]]) -> bytes:
        rows = map(",".join, zip(*map(spelled, batch), strict=True))
        return "\n".join([*rows, ""]).encode(errors="backslashreplace")

    yield lines(np.array([name], dtype=object) for name in sheet.names)
    yield from map(lines, sheet.for_csv or sheet.batches)


def plain_lines(joined: bytes, rows: int, columns: int) -> list[str] | None:
    """Rows of CSV from their cells with NULs between, unless a cell needs quotes or a guard."""
    text = np.frombuffer(joined, dtype=np.uint8).copy()
    ends = np.flatnonzero(text == 0)
    if len(ends) != rows * columns - 1 or any(sign in joined for sign in b',"\r\n'):
        return None
    if all_guarded(whole := np.array([joined.decode()], dtype=object)) is not whole:
        return None
    text[ends], text[ends[columns - 1 :: columns]] = ord(","), ord("\n")
    return text.tobytes().decode().split("\n")


def _numerals(numbers: Cells) -> list[str]:
    if numbers.dtype.kind != "f":
        return list(map(repr, numbers.tolist()))
    # Floats are slow to spell, and rounded ones repeat. By their bits, -0.0 stays itself.
    codes, distinct = pd.factorize(numbers.astype(float).view(np.int64))
    spelled: list[str] = np.array([*map(repr, distinct.view(float).tolist())], object)[
        codes
    ].tolist()
    return spelled


def _quoted(cells: Texts) -> list[str]:
    texts: list[str] = cells.tolist()
    if not NEEDS_QUOTES.search("".join(texts)):
        return texts
    return ['"' + c.replace('"', '""') + '"' if NEEDS_QUOTES.search(c) else c for c in texts]


def _parquet(sheet: Sheet) -> Iterator[bytes]:
    import pyarrow as pa
    import pyarrow.parquet

    def typed(column: pd.Series) -> pa.Array | None:
        try:
            return pa.array(column, from_pandas=True)
        except (pa.ArrowException, OverflowError):  # mixed types, which then go as text
            return None

    kept = {name: typed(column) for name, column in sheet.typed.items()}
    buffer, writer, done = io.BytesIO(), None, 0
    for batch in sheet.batches:
        arrays = [
            pa.array(cells, pa.string() if cells.dtype == object else None)
            if (whole := kept.get(name)) is None
            else whole.slice(done, len(cells))
            for name, cells in zip(sheet.names, batch, strict=True)
        ]
        table, done = pa.table(arrays, names=list(sheet.names)), done + len(batch[0])
        writer = writer or pyarrow.parquet.ParquetWriter(buffer, table.schema)
        writer.write_table(table)
    assert writer is not None
    writer.close()
    yield buffer.getvalue()


def _workbook(sheet: Sheet, path: Path) -> Iterator[bytes]:
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"constant_memory": True}) as book:
        # With the format "@", a cell stays text even when someone edits it.
        page, text = book.add_worksheet(), book.add_format({"num_format": "@"})
        page.freeze_panes(1, 0)

        def write(row: int, cells: Iterable[Any]) -> None:
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
                    failed = page.write(row, column, cell)
                elif cell.startswith("<r>"):
                    # XlsxWriter would take it for its own markup. In pieces, it is escaped.
                    failed = page.write_rich_string(row, column, "<", "r", cell[2:], text)
                else:
                    failed = cell and page.write_string(row, column, cell, text)
                if failed:
                    raise _too_large(path)

        write(0, sheet.names)
        lists = ([cells.tolist() for cells in batch] for batch in sheet.batches)
        for row, cells in enumerate((one for some in lists for one in zip(*some, strict=True)), 1):
            write(row, cells)
    yield buffer.getvalue()


def _too_large(path: Path) -> InputError:
    return InputError(
        f"{path} would not fit in Excel, which takes {EXCEL_ROWS:,} rows, {EXCEL_COLUMNS:,} "
        f"columns and {EXCEL_CHARACTERS:,} characters a cell. End the name in .csv or .parquet."
    )
