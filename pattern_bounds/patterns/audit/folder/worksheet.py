"""Draws and their suggestions in, worksheet.csv out."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.folder.store import Store
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import guarded

OWN_COLUMNS = ("draw", "role", "same", "id", "source", "key", "note")
LONGEST_CELL = 1000
MORE_TO_FIND = "Too many possible matches to list. Search for more."

Row = Mapping[str, str]


def row_key(draw: int, position: int) -> str:
    """Names a row where Excel has spoilt its id. It says nothing of the record's place in the
    data, which may be sorted by cluster."""
    return f"d{draw}r{position}"


def header(plan: AuditPlan) -> list[str]:
    own = [name for name in OWN_COLUMNS if name != "source" or plan.source_column is not None]
    return [*own, *_headings(plan).values()]


def _headings(plan: AuditPlan) -> dict[str, str]:
    return {
        name: f"{name} (record)" if loose(name) in OWN_COLUMNS else guarded(name)
        for name in plan.features
    }


def rows_of(plan: AuditPlan, numbers: Sequence[int], records: Table | Store) -> Iterator[Row]:
    """The rows of these draws, which count from 1."""
    needed = sorted({row for number in numbers for row in plan.draws[number - 1].shown})
    rows, place = np.array(needed, dtype=np.intp), {row: at for at, row in enumerate(needed)}
    keys = zip(("id", "source"), plan.key_columns, strict=False)
    columns = {heading: records.text(name, rows).tolist() for heading, name in keys}
    for name, heading in _headings(plan).items():
        columns[heading] = [_shortened(cell) for cell in records.text(name, rows)]
    first_drawn = {draw.record: n for n, draw in reversed(list(enumerate(plan.draws, 1)))}
    for number in numbers:
        draw = plan.draws[number - 1]
        note = "" if draw.cut is None else MORE_TO_FIND
        if first_drawn[draw.record] != number:
            note = f"The same record as draw {first_drawn[draw.record]}. It may be left blank."
        for position, row in enumerate(draw.shown):
            yield {
                "draw": str(number),
                "role": "suggested" if position else "drawn",
                "key": row_key(number, position),
                "note": "" if position else note,
                **{heading: cells[place[row]] for heading, cells in columns.items()},
            }


def _shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else cell[: LONGEST_CELL - 1] + "…"


def _ids_by_key(plan: AuditPlan, records: Table | Store) -> dict[str, str]:
    rows = {
        row_key(number, position): row
        for number, draw in enumerate(plan.draws, 1)
        for position, row in enumerate(draw.shown)
    }
    return dict(zip(rows, records.text(plan.id_column, np.array([*rows.values()])), strict=True))


def worksheet_bytes(
    plan: AuditPlan, rows: Iterable[Row], records: Table | Store, kept: Table | None = None
) -> bytes:
    """`kept` is a worksheet whose every cell comes before the rows, with spoilt ids mended."""
    columns, earlier = header(plan), []
    if kept is not None:
        ids = _ids_by_key(plan, records)
        ours = {kept.find(name): name for name in columns}
        names = [ours.get(column, column) for column in kept.columns]
        columns += [name for name in names if name not in columns]
        cells = zip(*map(kept.text, kept.columns), strict=True)
        earlier = [dict(zip(names, row, strict=True)) for row in cells]
        for row in earlier:
            row["id"] = ids.get(row.get("key", ""), row["id"])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if plan.config.semicolons else ",")
    writer.writerow(map(guarded, columns))
    writer.writerows(
        [guarded(row.get(name, "")) for name in columns] for row in chain(earlier, rows)
    )
    data = text.getvalue().encode()
    # Excel takes a file for UTF-8 only if it starts with this mark.
    return data if data.isascii() else codecs.BOM_UTF8 + data
