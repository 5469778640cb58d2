"""records.zip: the folder's own copy of the records and the candidates.

A column is kept in pieces of PIECE cells, in UTF-8 with a NUL between cells, so that a few records
can be fetched without holding them all. Arrays are in NumPy's .npy format.
"""

import io
import os
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.auditing.candidates import Links
from pattern_bounds.patterns.auditing.clustering import Clustering
from pattern_bounds.patterns.auditing.design import fingerprint
from pattern_bounds.patterns.auditing.plan import Plan
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table

PIECE = 2**16


def write_store(
    path: Path,
    table: Table,
    columns: Sequence[str],
    clusterings: Sequence[Clustering],
    links: Links | None,
) -> None:
    """`columns` are the key's and then the features; `clusterings` end with the old one."""
    arrays = {f"clusters/{number}": one.of_record for number, one in enumerate(clusterings)}
    if links is not None:
        arrays |= {f"pairs/{name}": values for name, values in vars(links).items()}
    pieces = [(n, start) for n in range(len(columns)) for start in range(0, table.rows, PIECE)]
    with path.open("xb") as file:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo("data.sha256"), table.sha256)
            for number, start in tracked(pieces, "Copying the records"):
                cells = _joined(table, columns[number], start)
                archive.writestr(zipfile.ZipInfo(f"columns/{number}/{start // PIECE}"), cells)
            for name, values in arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                    np.save(member, values)
        file.flush()
        os.fsync(file.fileno())


def _joined(table: Table, column: str, start: int) -> bytes:
    cells = table.joined(column, slice(start, start + PIECE))
    separators = len(cells) - np.count_nonzero(np.frombuffer(cells, np.uint8))
    if separators >= min(PIECE, table.rows - start):
        row = next(row for row, cell in enumerate(table.text(column)) if "\0" in cell)
        raise InputError(f"{table.place(row, column)}: the cell holds a NUL character. Remove it.")
    return cells


class Store:
    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan = path, plan
        self._columns = [*plan.key_columns, *plan.features]
        self.rows = plan.data.rows
        if self._read("data.sha256") != plan.data.sha256.encode():
            raise self._foreign()

    @cached_property
    def clusterings(self) -> tuple[list[Clustering], Clustering | None]:
        """The candidates, and the old clustering if there is one."""
        plan = self._plan
        named = [(one.name, one.threshold) for one in plan.candidates]
        named += [] if plan.against is None else [(plan.against, None)]
        found = [
            Clustering(name, self._array(f"clusters/{number}"), threshold)
            for number, (name, threshold) in enumerate(named)
        ]
        if fingerprint(found) != plan.fingerprint:
            raise self._foreign()
        return found[: len(plan.candidates)], None if plan.against is None else found[-1]

    def links(self) -> Links | None:
        """Only an open-ended audit keeps the scored pairs, for the draws to come."""
        if self._plan.candidates[0].threshold is None:
            return None
        return Links(*(self._array(f"pairs/{name}") for name in ("left", "right", "scores")))

    def text(self, column: str, rows: Ints | None = None) -> Texts:
        if rows is None:
            return np.concatenate([np.array(cells, object) for _, cells in self.pieces(column)])
        cells = np.empty(len(rows), dtype=object)
        for piece in np.unique(rows // PIECE).tolist():
            data = self._piece(column, piece)
            edges = np.r_[-1, np.flatnonzero(np.frombuffer(data, np.uint8) == 0), len(data)]
            here = np.flatnonzero(rows // PIECE == piece)
            at = rows[here] % PIECE
            spans = zip((edges[at] + 1).tolist(), edges[at + 1].tolist(), strict=True)
            cells[here] = self._split(b"\0".join(data[start:end] for start, end in spans))
        return cells

    def pieces(self, column: str) -> Iterator[tuple[int, list[str]]]:
        """Each piece's first row, and its cells."""
        for start in range(0, self.rows, PIECE):
            yield start, self._split(self._piece(column, start // PIECE))

    def names(self, rows: Ints) -> list[str]:
        return record_names(self, self._plan.key_columns, rows)

    def _split(self, data: bytes) -> list[str]:
        """The cells are kept verbatim, and tidied here as the reader tidies labels."""
        text = unicodedata.normalize("NFC", data.decode())
        if self._plan.config.get("spaces") == "keep":
            return text.split("\0")
        return list(map(str.strip, text.replace("\u00a0", " ").split("\0")))

    def _piece(self, column: str, piece: int) -> bytes:
        return self._read(f"columns/{self._columns.index(column)}/{piece}")

    def _array(self, name: str) -> Any:
        return np.load(io.BytesIO(self._read(f"{name}.npy")), allow_pickle=False)

    def _read(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except (OSError, KeyError, EOFError, zipfile.BadZipFile):
            raise InputError(
                f"{self._path} is missing or damaged. Copy it again from the folder that "
                "'pbound audit draw' wrote."
            ) from None

    @cached_property
    def _archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(self._path)

    def _foreign(self) -> InputError:
        return InputError(
            f"{self._path} holds other records or candidates than plan.json was drawn from. Keep "
            "an audit's files together."
        )


def record_names(records: Table | Store, key_columns: Sequence[str], rows: Ints) -> list[str]:
    """The ids, each after its source and a colon if there are sources."""
    parts = (records.text(column, rows) for column in reversed(key_columns))
    return [":".join(key) for key in zip(*parts, strict=True)]
