"""Records and clusterings in, records.zip out, and back.

Each of the plan's groups of columns is kept in pieces of PIECE records, so that a few can be
fetched without holding them all. A piece is its cells row by row, in UTF-8 with a NUL between them.
Arrays are in NumPy's .npy format.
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
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.inference.candidates import ScoredLinks
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.inference.design import fingerprint
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import unguarded

PIECE = 2**13


def column_groups(
    table: Table, key_columns: Sequence[str], features: Sequence[str], hidden: Sequence[str]
) -> tuple[tuple[str, ...], ...]:
    """Whole rows are copied ten times as fast, but only if that sends no column that was left out.

    The key is always apart, since a report reads nothing else.
    """
    sends_all = {*key_columns, *features, *hidden} == set(table.columns)
    if features and sends_all and table.joined_rows(slice(0, 1)) is not None:
        return *((column,) for column in key_columns), table.columns
    return tuple((column,) for column in dict.fromkeys((*key_columns, *features)))


def write_store(
    path: Path,
    table: Table,
    groups: Sequence[Sequence[str]],
    clusterings: Sequence[Clustering],
    links: ScoredLinks | None,
) -> None:
    """`clusterings` end with the old one."""
    arrays = {f"clusters/{number}": one.of_record for number, one in enumerate(clusterings)}
    if links is not None:
        arrays |= {f"pairs/{name}": values for name, values in vars(links).items()}
    with path.open("xb") as file:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo("data.sha256"), table.sha256)
            for start in tracked(range(0, table.rows, PIECE), "Copying the records"):
                for number, group in enumerate(groups):
                    name = zipfile.ZipInfo(f"cells/{number}/{start // PIECE}")
                    archive.writestr(name, _joined(table, group, start))
            for member, values in arrays.items():
                with archive.open(zipfile.ZipInfo(f"{member}.npy"), "w", force_zip64=True) as into:
                    np.save(into, values)
        file.flush()
        os.fsync(file.fileno())


def _joined(table: Table, group: Sequence[str], start: int) -> bytes:
    rows = slice(start, min(start + PIECE, table.rows))
    if len(group) > 1:
        return table.joined_rows(rows) or b""
    # Text files never hold a NUL, but a DataFrame or JSON may.
    cells = table.joined(group[0], rows)
    if len(cells) - np.count_nonzero(np.frombuffer(cells, np.uint8)) >= rows.stop - start:
        row = next(row for row, cell in enumerate(table.text(group[0])) if "\0" in cell)
        raise InputError(f"{table.place(row, group[0])}: the cell holds a NUL. Remove it.")
    return cells


class Store:
    def __init__(self, path: Path, plan: AuditPlan) -> None:
        self._path, self._plan = path, plan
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

    def links(self) -> ScoredLinks | None:
        """Only an open-ended audit keeps the scored pairs, for the draws to come."""
        if self._plan.candidates[0].threshold is None or not self._plan.config.open_ended:
            return None
        return ScoredLinks(*(self._array(f"pairs/{name}") for name in ("left", "right", "scores")))

    def text(self, column: str, rows: Ints | None = None) -> Texts:
        if rows is None:
            return np.concatenate([np.array(cells, object) for _, cells in self.pieces(column)])
        cells = np.empty(len(rows), dtype=object)
        group, place, width = self._home(column)
        for piece in np.unique(rows // PIECE).tolist():
            data = self._read(f"cells/{group}/{piece}")
            edges = np.r_[-1, np.flatnonzero(np.frombuffer(data, np.uint8) == 0), len(data)]
            here = np.flatnonzero(rows // PIECE == piece)
            at = rows[here] % PIECE * width + place
            spans = zip((edges[at] + 1).tolist(), edges[at + 1].tolist(), strict=True)
            cells[here] = self._split(b"\0".join(data[start:end] for start, end in spans))
        return cells

    def pieces(self, column: str) -> Iterator[tuple[int, list[str]]]:
        """Each piece's first row, and its cells."""
        group, place, width = self._home(column)
        for start in range(0, self.rows, PIECE):
            data = self._read(f"cells/{group}/{start // PIECE}")
            own = data if width == 1 else b"\0".join(data.split(b"\0")[place::width])
            yield start, self._split(own)

    def names(self, rows: Ints) -> list[str]:
        return record_names(self, self._plan.key_columns, rows)

    def name(self, row: int) -> str:
        return self.names(np.array([row]))[0]

    def _split(self, data: bytes) -> list[str]:
        """The cells are kept verbatim, and tidied here as the reader tidies labels."""
        text = unicodedata.normalize("NFC", data.decode())
        if self._plan.config.spaces == "keep":
            return text.split("\0")
        return list(map(str.strip, text.replace("\u00a0", " ").split("\0")))

    def _home(self, column: str) -> tuple[int, int, int]:
        """The column's group, its place in that, and the group's width."""
        number, group = next(pair for pair in enumerate(self._plan.groups) if column in pair[1])
        return number, group.index(column), len(group)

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
    return [":".join(map(unguarded, key)) for key in zip(*parts, strict=True)]
