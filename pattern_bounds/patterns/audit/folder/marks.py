"""A worksheet in, however it was sorted, saved or added to; the reviewer's marks out."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import FileOptions, ReadingOptions
from pattern_bounds.patterns.audit.folder.directory import TEXT_SUFFIXES, Folder
from pattern_bounds.patterns.audit.folder.named_records import named_records
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import Table

YES, NO, UNSURE = "y", "n", "?"
MARKS = {
    **dict.fromkeys(("y", "yes", "x", "1", "1.0", "true", "j", "ja", "oui", "si", "sí"), YES),
    **dict.fromkeys(("n", "no", "0", "0.0", "false", "nein", "non"), NO),
    **dict.fromkeys(("", "nan"), ""),
    "?": UNSURE,
}


@dataclass
class Marks:
    """By draw, counted from 1. A draw that is `done` has its whole true cluster."""

    name: str
    present: set[int] = field(default_factory=set)
    done: dict[int, frozenset[int]] = field(default_factory=dict)
    begun: set[int] = field(default_factory=set)
    unmarked_additions: set[int] = field(default_factory=set)


def read_sheet(source: Any, reading: FileOptions, side: bool = False) -> Table:
    """With `side`, --side-reading steers the reading, and not the plain options."""
    settings = reading.model_dump(include=set(FileOptions.model_fields), exclude_none=True)
    if isinstance(source, Path) and source.suffix.lower() in TEXT_SUFFIXES:
        # A row that was added in a text editor ends after its id.
        settings["short_rows"] = "pad"
    if side:
        typed = " ".join(f"{name}={value}" for name, value in settings.items())
        return read_table(
            source, ReadingOptions.model_construct(side_reading=typed), role="worksheet"
        )
    return read_table(source, ReadingOptions(**settings))


def read_marks(sheet: Table, folder: Folder) -> Marks:
    for name in ("draw", "same", "id"):
        if sheet.find(name) is None:
            raise InputError(
                f"{sheet.name} has no column {name!r}. Keep the worksheet's header as it was."
            )
    draws = folder.plan.draws
    numbers = _draw_numbers(sheet, len(draws))
    records = named_records(sheet, [row for row, number in enumerate(numbers) if number], folder)
    said: dict[int, dict[int, str]] = {}
    for row, mark in enumerate(_marks(sheet)):
        if row not in records:
            continue
        of_draw = said.setdefault(numbers[row], {})
        earlier = of_draw.get(records[row], "")
        if mark and earlier and mark != earlier:
            raise InputError(
                f"{sheet.place(row)}: draw {numbers[row]} lists this record twice, as "
                f"{earlier!r} and as {mark!r}. Keep one answer."
            )
        of_draw[records[row]] = mark or earlier
    marks = Marks(sheet.name)
    for number, of_draw in said.items():
        drawn, listed = draws[number - 1].record, set(draws[number - 1].shown)
        if any(not mark and row not in listed for row, mark in of_draw.items()):
            marks.unmarked_additions.add(number)
        if drawn in of_draw:
            marks.present.add(number)
        if of_draw.get(drawn) == YES and UNSURE not in of_draw.values():
            marks.done[number] = frozenset(row for row, mark in of_draw.items() if mark == YES)
        elif YES in of_draw.values() and UNSURE not in of_draw.values():
            marks.begun.add(number)
    return marks


def _draw_numbers(sheet: Table, size: int) -> list[int]:
    """0 for a row with neither a draw, a mark nor an id."""
    column, same, ids = (sheet.require(name, "") for name in ("draw", "same", "id"))
    filled = (sheet.text(same) != "") | (sheet.text(ids) != "")
    numbers = []
    for row, cell in enumerate(sheet.text(column)):
        match = re.fullmatch(r"(\d{1,9})([.,]0+)?", cell)
        number = int(match[1]) if match else 0
        if not 1 <= number <= size and (cell or filled[row]):
            raise InputError(
                f"{sheet.place(row, column)}: {shown(cell)} is no draw of this audit. Write the "
                f"number of the draw, from 1 to {size:,}."
            )
        numbers.append(number)
    return numbers


def _marks(sheet: Table) -> list[str]:
    column = sheet.require("same", "")
    cells = [cell.strip().lower() for cell in sheet.text(column)]
    for row, cell in enumerate(cells):
        if cell not in MARKS:
            raise InputError(
                f"{sheet.place(row, column)}: {shown(cell)} is no answer. Write y for a match, n "
                "or nothing for another record, or ? to skip the draw."
            )
    return [MARKS[cell] for cell in cells]
