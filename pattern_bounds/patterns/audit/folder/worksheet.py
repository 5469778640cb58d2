"""Draws and their suggestions in, worksheet.csv out: new, or with rows added to a reviewer's."""

import codecs
import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.folder.store import Store
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import guarded

OWN_COLUMNS = ("draw", "role", "same", "id", "source", "key", "note")
LONGEST_CELL = 1000
MORE_TO_FIND = "Too many possible matches to list. Search for more."

SheetRow = dict[str, str]
# A draw's number, and a record's position in it. The drawn record's is 0.
Slot = tuple[int, int]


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


def slots_of(plan: AuditPlan, numbers: Iterable[int]) -> list[Slot]:
    """The rows of these draws, without the pairs that an earlier draw asks about."""
    return [
        (number, position)
        for number in numbers
        for draw in [plan.draws[number - 1]]
        for position, row in enumerate(draw.shown)
        if row not in draw.asked_before
    ]


def rows_of(plan: AuditPlan, slots: Sequence[Slot], records: Table | Store) -> list[SheetRow]:
    shown = {number: plan.draws[number - 1].shown for number in {number for number, _ in slots}}
    rows = np.array([shown[number][position] for number, position in slots], dtype=np.intp)
    keys = zip(("id", "source"), plan.key_columns, strict=False)
    columns = {heading: records.text(name, rows).tolist() for heading, name in keys}
    for name, heading in _headings(plan).items():
        columns[heading] = [_shortened(cell) for cell in records.text(name, rows)]
    first_drawn = {draw.record: n for n, draw in reversed(list(enumerate(plan.draws, 1)))}
    return [
        {
            "draw": str(number),
            "role": "suggested" if position else "drawn",
            "key": row_key(number, position),
            "note": "" if position else _note(plan, number, first_drawn),
            **{heading: guarded(cells[at]) for heading, cells in columns.items()},
        }
        for at, (number, position) in enumerate(slots)
    ]


def _note(plan: AuditPlan, number: int, first_drawn: Mapping[int, int]) -> str:
    draw = plan.draws[number - 1]
    if first_drawn[draw.record] != number:
        return f"The same record as draw {first_drawn[draw.record]}. It may be left blank."
    notes = [] if draw.cut is None else [MORE_TO_FIND]
    if others := sorted(first_drawn[row] for row in draw.asked_before):
        notes.append(f"Compared already with the record of draw {', '.join(map(str, others))}.")
    return " ".join(notes)


def _shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else cell[: LONGEST_CELL - 1] + "…"


def kept_rows(plan: AuditPlan, sheet: Table, records: Store) -> tuple[list[str], list[SheetRow]]:
    """A reviewer's worksheet, with spoilt ids mended. Columns of their own stay as they are."""
    ours = {sheet.find(name): name for name in header(plan)}
    columns = {
        ours.get(name, name): map(guarded, sheet.text(name))
        if name in ours
        else sheet.verbatim(name)
        for name in sheet.columns
    }
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    keyed = {
        row_key(number, position): row
        for number, draw in enumerate(plan.draws, 1)
        for position, row in enumerate(draw.shown)
    }
    ids = dict(zip(keyed, records.text(plan.id_column, np.array([*keyed.values()])), strict=True))
    for row in rows:
        if (key := row.get("key", "").lower()) in ids:
            row |= {"key": key, "id": guarded(ids[key])}
    return list(dict.fromkeys((*columns, *header(plan)))), rows


def merged_rows(kept: Sequence[SheetRow], new: Iterable[SheetRow]) -> list[SheetRow]:
    """Each new row goes under the last of its draw, or else at the end."""
    last = {row.get("key", "").partition("r")[0]: at for at, row in enumerate(kept)}
    under = defaultdict(list)
    for row in new:
        under[last.get(f"d{row['draw']}", len(kept))].append(row)
    return [one for at, row in enumerate(kept) for one in (row, *under[at])] + under[len(kept)]


def worksheet_bytes(plan: AuditPlan, columns: Sequence[str], rows: Iterable[SheetRow]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if plan.config.semicolons else ",")
    writer.writerow(map(guarded, columns))
    writer.writerows([row.get(name, "") for name in columns] for row in rows)
    data = text.getvalue().encode()
    # Excel takes a file for UTF-8 only if it starts with this mark.
    return data if data.isascii() else codecs.BOM_UTF8 + data
