"""A worksheet in, however it was sorted, saved or added to; the reviewer's marks out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import FileOptions, ReadingOptions
from pattern_bounds.patterns.audit.folder.directory import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, Folder
from pattern_bounds.patterns.audit.folder.named_records import cells_of, named_records
from pattern_bounds.patterns.audit.folder.plan import Draw
from pattern_bounds.patterns.audit.inference.components import Review
from pattern_bounds.patterns.data import verdicts
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.formats.workbook import MERGED
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.reading.values.numbers import number_in

YES, NO, UNSURE = "y", "n", "?"
MARKS = {
    **{word: {1.0: YES, 0.0: NO}.get(verdict, UNSURE) for word, verdict in verdicts.MARKS.items()},
    **{"1": YES, "1.0": YES, "0": NO, "0.0": NO, "": "", "nan": ""},
}
NEEDED = ("draw", "same", "id")


@dataclass
class Marks:
    """Draws are counted from 1. Those `present` have their drawn row."""

    name: str
    reviews: list[Review] = field(default_factory=list)
    present: set[int] = field(default_factory=set)
    unmarked_additions: set[int] = field(default_factory=set)


def read_sheet(source: Any, reading: FileOptions, side: bool = False) -> Table:
    """With `side`, --side-reading steers the reading, and not the plain options."""
    settings = reading.model_dump(include=set(FileOptions.model_fields), exclude_none=True)
    # One set of options serves a folder of several files, so each takes those of its kind.
    suffix = source.suffix.lower() if isinstance(source, Path) else None
    if suffix in TEXT_SUFFIXES:
        settings.pop("sheet", None)
        # A row that was added in a text editor ends after its id.
        settings["short_rows"] = "pad"
    elif suffix in WORKBOOK_SUFFIXES:
        for name in ("format", "encoding", "delimiter", "quotes"):
            settings.pop(name, None)
    if not side:
        return read_table(source, ReadingOptions(**settings), form=NEEDED)
    typed = " ".join(
        f'{name}="{value}"' if " " in str(value) else f"{name}={value}"
        for name, value in settings.items()
    )
    options = ReadingOptions.model_construct(side_reading=typed)
    return read_table(source, options, role="worksheet", form=NEEDED)


def read_marks(sheet: Table, folder: Folder) -> Marks:
    for name in NEEDED:
        if sheet.find(name) is None:
            raise InputError(
                f"{sheet.name} has no column {name!r}. Keep the worksheet's header as it was."
            )
    draws = folder.plan.draws
    numbers = _draw_numbers(sheet, len(draws))
    records = named_records(sheet, [row for row, number in enumerate(numbers) if number], folder)
    drawn_rows = {row for row, one in records.items() if one == draws[numbers[row] - 1].record}
    said: dict[int, dict[int, str]] = {}
    for row, mark in enumerate(_marks(sheet, drawn_rows)):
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
        draw = draws[number - 1]
        if draw.record in of_draw:
            marks.present.add(number)
        if unmarked := {row for row, mark in of_draw.items() if not mark}.difference(draw.shown):
            marks.unmarked_additions.add(number)
        if not (review := _review(number, draw, of_draw, unmarked, sheet.name)).is_blank:
            marks.reviews.append(review)
    return marks


def _review(
    number: int, draw: Draw, said: Mapping[int, str], unmarked: set[int], file: str
) -> Review:
    """Once the drawn row is marked, a blank suggestion is a no. A missing one is unknown."""
    done = said.get(draw.record) == YES

    def marked(*marks: str) -> frozenset[int]:
        return frozenset(row for row, mark in said.items() if mark in marks)

    return Review(
        number,
        draw.record,
        file,
        listed=(*draw.suggested, *sorted(unmarked)),
        same=marked(YES) - {draw.record},
        different=(marked(NO, "") if done else marked(NO)) - unmarked - {draw.record},
        unsure=marked(UNSURE),
        done=done,
        followed=frozenset(draw.followed),
    )


def _draw_numbers(sheet: Table, size: int) -> list[int]:
    """0 for a row with neither a draw, a mark nor an id."""
    filled = (cells_of(sheet, "same") != "") | (cells_of(sheet, "id") != "")
    numbers = []
    for row, cell in enumerate(cells_of(sheet, "draw")):
        value = number_in(cell)
        number = int(value) if value.is_integer() else 0
        if not 1 <= number <= size and (cell or filled[row]):
            raise InputError(
                f"{sheet.place(row, sheet.find('draw'))}: {shown(cell)} is no draw of this audit. "
                f"Write the number of the draw, from 1 to {size:,}."
            )
        numbers.append(number)
    return numbers


def _marks(sheet: Table, drawn_rows: set[int]) -> Sequence[str]:
    column = sheet.require("same", "")
    marks: list[str] = []
    for row, cell in enumerate(sheet.text(column)):
        if cell == MERGED:
            # A y merged down from a drawn row may mean "done" as well as "all of these".
            is_unclear = marks[-1:] == [YES] and not drawn_rows.isdisjoint((row - 1, row))
            marks.append(UNSURE if is_unclear else "".join(marks[-1:]))
        elif (mark := MARKS.get(cell.strip().lower())) is not None:
            marks.append(mark)
        else:
            raise InputError(
                f"{sheet.place(row, column)}: {shown(cell)} is no answer. Write y for a match, n "
                "or nothing for another record, or ? to skip the draw."
            )
    return marks
