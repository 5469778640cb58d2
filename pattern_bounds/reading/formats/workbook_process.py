"""Run as a script under a memory limit: a workbook in, then CSV and a last line of JSON out."""

import csv
import io
import json
import sys
from contextlib import suppress
from typing import Any

import python_calamine as calamine

HEADER_WITHIN = 50
_VISIBLE, _WORKSHEET = calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet


def main(
    most_memory: int, most_text: int, wanted: str | None, merged: str = "", *form: str
) -> dict[str, Any]:
    with suppress(ImportError, ValueError, OSError):  # not every system has the limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    try:
        book = calamine.load_workbook(io.BytesIO(sys.stdin.buffer.read()))
        names = book.sheet_names
        found = _tables(book) if wanted is None else _named(book, wanted)
        found = [sheet for sheet in found if form and _has_columns(sheet, form)] or found
    except calamine.PasswordError:
        return {"problem": "password"}
    except (calamine.CalamineError, OSError) as error:
        return {"problem": "size" if "limit" in str(error) else "damaged"}
    if len(found) > 1:
        return {"problem": "several", "sheets": [sheet.name for sheet in found]}
    if not found:
        return {"problem": "empty" if wanted is None else "unknown", "sheets": names}
    writer, written = csv.writer(sys.stdout, lineterminator="\n"), 0
    rows = found[0].iter_rows() if found[0].height else ()
    for row in _with_merges(found[0], merged) if merged else rows:
        written += writer.writerow(map(_text, row) if row.count("") < len(row) else ())
        if written > most_text:
            return {"problem": "size"}
    return {"sheet": found[0].name, "others": len(names) - 1}


def _tables(book: Any) -> list[Any]:
    """The visible sheets with several rows. A single column beside a wider table is notes."""
    visible = (about for about in book.sheets_metadata if about.visible == _VISIBLE)
    names = [about.name for about in visible if about.typ == _WORKSHEET]
    tall = [sheet for sheet in map(book.get_sheet_by_name, names) if sheet.height > 1]
    return [sheet for sheet in tall if sheet.width > 1] or tall


def _has_columns(sheet: Any, names: tuple[str, ...]) -> bool:
    rows = sheet.to_python(nrows=HEADER_WITHIN)
    return any(set(names) <= {str(cell).strip().lower() for cell in row} for row in rows)


def _with_merges(sheet: Any, merged: str) -> list[list[Any]]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = [merged] * (left < len(row))
    return rows


def _named(book: Any, wanted: str) -> list[Any]:
    alike = [name for name in book.sheet_names if name.strip().lower() == wanted.strip().lower()]
    return [book.get_sheet_by_name(name) for name in ([wanted] if wanted in alike else alike)]


def _text(cell: object) -> str:
    # A workbook keeps the label 7 as a float.
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))
    return str(cell).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    about = main(int(sys.argv[1]), int(sys.argv[2]), json.loads(sys.argv[3]), *sys.argv[4:])
    sys.stdout.write("\n" + json.dumps(about))
