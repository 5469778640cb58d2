"""A worksheet's rows and the reviews so far in, the rows with those marks written in out."""

from collections.abc import Mapping, Sequence

import numpy as np

from pattern_bounds.patterns.audit.folder.directory import ANSWERS, Folder
from pattern_bounds.patterns.audit.folder.marks import NO, UNSURE, YES
from pattern_bounds.patterns.audit.folder.named_records import VERBATIM
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.folder.worksheet import (
    SheetRow,
    merged_rows,
    row_key,
    rows_of,
)
from pattern_bounds.patterns.audit.inference.components import Component, Review
from pattern_bounds.reading.values.numbers import number_in
from pattern_bounds.report.spreadsheet import guarded, unguarded

CONFIRM_AGAIN = "Rows were added. Mark them, then put y here again."


def with_other_copies(
    rows: Sequence[SheetRow], folder: Folder, reviews: Sequence[Review]
) -> list[SheetRow]:
    """Fills the draws that are blank here from the other worksheets.

    A reviewer who works in a workbook will go on in this file, and save it over that one.
    """
    plan, keys = folder.plan, {row.get("key") for row in rows}
    begun = {number_in(row["draw"]) for row in rows if row.get("same")}
    others = {one.draw: one for one in reviews if one.file != ANSWERS and one.draw not in begun}
    marks, lacking, added = dict[str, str](), [], []
    for number, review in others.items():
        said = dict.fromkeys(review.same, YES) | dict.fromkeys(review.different, NO)
        said |= dict.fromkeys(review.unsure, UNSURE)
        shown = plan.draws[number - 1].shown
        slots = {row: (number, position) for position, row in enumerate(shown)}
        # Under a finished draw, a row that the other copy lacks would pass for a no.
        asked = {row for row in shown[1:] if row_key(*slots[row]) in keys}
        said.setdefault(review.record, YES if review.done and asked <= said.keys() else "")
        marks |= {row_key(*slots[row]): mark for row, mark in said.items() if row in slots}
        lacking += [at for row, at in slots.items() if row in said and row_key(*at) not in keys]
        added += [_added(folder, number, row, said[row]) for row in sorted(said.keys() - slots)]
    rows = merged_rows(rows, [*rows_of(plan, sorted(lacking), folder.store), *added])
    return [row | {"same": marks[row["key"]]} if row.get("key") in marks else row for row in rows]


def _added(folder: Folder, number: int, record: int, mark: str) -> SheetRow:
    names = [folder.store.text(name, np.array([record]))[0] for name in folder.plan.key_columns]
    source = {"source": guarded(names[1])} if names[1:] else {}
    return {"draw": str(number), "same": mark, "id": VERBATIM + unguarded(names[0])} | source


def reopen(rows: Sequence[SheetRow], plan: AuditPlan, reopened: Mapping[int, Component]) -> None:
    """Spells out what is known of these draws, and unmarks them, so no new row passes for a no."""
    changes = {}
    for number, component in reopened.items():
        for position, row in enumerate(plan.draws[number - 1].shown):
            mark = YES if row in component.members else NO if row in component.rejected else ""
            changes[row_key(number, position)] = {"same": mark if position else ""}
    for cells in rows:
        if change := changes.get(cells.get("key", "")):
            cells |= change
            if cells["key"].endswith("r0") and CONFIRM_AGAIN not in cells.get("note", ""):
                cells["note"] = f"{CONFIRM_AGAIN} {cells.get('note', '')}".strip()
