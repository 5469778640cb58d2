"""A worksheet's rows in, the record that each names out: by key, or by id if it was added."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from pattern_bounds.arrays import Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.reading.context import shown, some
from pattern_bounds.reading.formats.workbook import MERGED
from pattern_bounds.reading.table import Table
from pattern_bounds.report.spreadsheet import unguarded

KEY = re.compile(r"d(\d{1,9})r(\d{1,9})", re.IGNORECASE)
# Before an id, this keeps a spreadsheet from taking it for a number or a date.
VERBATIM = "id:"
DIGITS_KEPT = 15
LONGEST_NUMBER = 300


def named_records(sheet: Table, rows: Sequence[int], folder: Folder) -> dict[int, int]:
    ids, keys, sources = (cells_of(sheet, name) for name in ("id", "key", "source"))
    records = {row: _keyed(sheet, row, keys[row], folder) for row in rows if keys[row]}
    written = folder.store.text(folder.plan.id_column, np.array(list(records.values()), np.intp))
    originals = dict(zip(records, written, strict=True))
    _check_ids(sheet, records, originals, folder)
    zeros_survived = any(ids[row] == one != as_number(one) for row, one in originals.items())
    if added := [row for row in rows if not keys[row]]:
        with_sources = sources if folder.plan.source_column else np.full(sheet.rows, "", object)
        records |= _by_id(
            sheet, {row: ids[row] for row in added}, with_sources, folder, zeros_survived
        )
    return records


def as_number(text: str) -> str:
    """An id of digits as it would be written had it been taken for a number."""
    whole = text.removesuffix(".0")
    return (whole.lstrip("0") or "0") if whole.isdigit() else text


def _as_numbers(text: str) -> set[str]:
    """Excel cuts a number after 15 digits, and other programs round it."""
    number = as_number(unguarded(text))
    if not (number.isdecimal() and DIGITS_KEPT < len(number) < LONGEST_NUMBER):
        return {number}
    kept, lost = int(number), DIGITS_KEPT - len(number)
    return {
        number,
        number[:DIGITS_KEPT] + "0" * -lost,
        str(round(kept, lost)),
        str(int(float(kept))),
    }


def _check_ids(
    sheet: Table, records: Mapping[int, int], originals: Mapping[int, str], folder: Folder
) -> None:
    """The key decides, whatever a spreadsheet made of the id, unless a person changed the id."""
    ids = cells_of(sheet, "id")
    cells = {row: as_number(unguarded(ids[row])) for row in records if ids[row]}
    changed = {row: cell for row, cell in cells.items() if cell not in _as_numbers(originals[row])}
    others = with_ids_like(set(changed.values()), folder) if changed else {}
    spellings: dict[int, str] = {}
    for row, cell in changed.items():
        # A spreadsheet spoils one id in one way, so a second spelling is an edit too.
        if cell in others or spellings.setdefault(records[row], cell) != cell:
            raise InputError(
                f"{sheet.place(row)}: the key stands for the id {shown(originals[row])}, not "
                f"{shown(ids[row])}. If you added this row, clear its key. If not, the worksheet "
                "is not this audit's, or only some of its columns were sorted."
            )
    for row in list(changed)[:1]:
        sheet.context.guess(
            f"Some ids were changed, as {shown(originals[row])} to {shown(ids[row])}. Their keys "
            "say which records they are."
        )


def cells_of(sheet: Table, name: str) -> Texts:
    """A merged cell counts in every row that it covers."""
    if (column := sheet.find(name)) is None:
        return np.full(sheet.rows, "", dtype=object)
    cells = sheet.text(column)
    return cells[np.maximum.accumulate(np.arange(sheet.rows) * (cells != MERGED))]


def _keyed(sheet: Table, row: int, key: str, folder: Folder) -> int:
    draws = folder.plan.draws
    if (match := KEY.fullmatch(key)) and 1 <= int(match[1]) <= len(draws):
        draw, position = draws[int(match[1]) - 1], int(match[2])
        if position <= len(draw.suggested):
            return draw.suggested[position - 1] if position else draw.record
    raise InputError(
        f"{sheet.place(row)}: {shown(key)} is no key of this audit. Leave the key of an added row "
        "empty, and check that the worksheet belongs to this folder."
    )


def _by_id(
    sheet: Table, cells: Mapping[int, str], sources: Texts, folder: Folder, zeros_survived: bool
) -> dict[int, int]:
    """7 may have been typed as 007, unless this file keeps zeros. A long id may be rounded."""
    texts = {
        row: (cell, unguarded(cell), cell.removeprefix(VERBATIM)) for row, cell in cells.items()
    }
    alike = with_ids_like({as_number(text) for forms in texts.values() for text in forms}, folder)
    found = {}
    for row, cell in cells.items():
        source = unguarded(sources[row])
        possible = {
            record: (own_id, own_source)
            for text in texts[row]
            for record, own_id, own_source in alike.get(as_number(text), ())
            if source == "" or as_number(own_source) == as_number(source)
        }
        exact = [record for record, (own_id, _) in possible.items() if own_id in texts[row]]
        is_verbatim = cell.startswith(VERBATIM)
        kept_zeros = zeros_survived or cell.removesuffix(".0") != as_number(cell)
        unspoilt = kept_zeros and len(as_number(cell)) <= DIGITS_KEPT
        matches = exact if is_verbatim or (exact and unspoilt) else list(possible)
        if len(matches) > 1:
            matches = [one for one in matches if possible[one][1] == source] or matches
        if len(matches) != 1:
            raise _unnamed(sheet.place(row), cell, [possible[record] for record in matches])
        found[row] = matches[0]
    return found


def with_ids_like(wanted: Collection[str], folder: Folder) -> dict[str, list[tuple[int, str, str]]]:
    """The row, id and source of every record whose id, taken for a number, is wanted."""
    plan, store = folder.plan, folder.store
    hits = [
        (start + at, unguarded(cell))
        for start, cells in store.pieces(plan.id_column)
        for at, cell in enumerate(cells)
        if cell in wanted
        or (
            (cell[0] in "0'" or cell[-2:] == ".0" or len(cell) > DIGITS_KEPT)
            and any(form in wanted for form in _as_numbers(cell))
        )
    ]
    rows = np.array([row for row, _ in hits], dtype=np.intp)
    sources = store.text(plan.source_column, rows) if plan.source_column else [""] * len(hits)
    alike: dict[str, list[tuple[int, str, str]]] = {}
    for (row, cell), source in zip(hits, sources, strict=True):
        for form in _as_numbers(cell):
            alike.setdefault(form, []).append((row, cell, unguarded(source)))
    return alike


def _unnamed(place: str, cell: str, keys: Sequence[tuple[str, str]]) -> InputError:
    if not keys:
        return InputError(
            f"{place}: no record has the id {shown(cell)}. Correct it. If the spreadsheet changes "
            f"what you type, put {VERBATIM} before it, as in {VERBATIM}1E5."
        )
    if len(ids := sorted({own_id for own_id, _ in keys})) > 1:
        return InputError(
            f"{place}: {shown(cell)} could be any of the ids {some(ids)}, since spreadsheets "
            f"drop zeros and round. Put {VERBATIM} before the one meant, as in {VERBATIM}{ids[0]}."
        )
    tables = some(sorted(source for _, source in keys))
    return InputError(f"{place}: the id {shown(cell)} is in {tables}. Write which under 'source'.")
