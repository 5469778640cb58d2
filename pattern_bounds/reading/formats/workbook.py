"""Turn one sheet of a workbook into CSV, so that it is read by the same rules."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from pattern_bounds.reading import limits
from pattern_bounds.reading.context import Context, shown

ZIP, OLD_OFFICE = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
MERGED = "(merged with the cell above)"
_DAMAGED = "this is not a whole workbook or archive. Copy it again, or save the table as CSV."


def sheet_as_csv(data: bytes, context: Context) -> bytes:
    if data.startswith(ZIP):
        _check_archive(data, context)
    wanted = context.options.sheet
    # A few bytes of workbook can ask for any amount of memory, and calamine then aborts.
    worker = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    arguments = [str(limits.MAX_WORKBOOK_MEMORY), str(limits.MAX_BYTES), json.dumps(wanted)]
    arguments += [MERGED, *context.form] if context.form else []
    done = subprocess.run([*worker, *arguments], input=data, capture_output=True, check=False)
    text, _, last_line = done.stdout.rpartition(b"\n")
    about: dict[str, Any] = {"problem": "size"} if done.returncode else json.loads(last_line)
    if b"ImportError" in done.stderr or b"ModuleNotFoundError" in done.stderr:
        raise context.error("reading a workbook needs python-calamine. Install it with pip.")
    if "problem" in about:
        raise context.error(_explained(about["problem"], about.get("sheets", []), context))
    if about["others"]:
        context.guess(f"The table is on the sheet {shown(about['sheet'])}.", "sheet")
    context.line_word = "row"
    return text


def _check_archive(data: bytes, context: Context) -> None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise context.error(_DAMAGED) from None
    if _WORKBOOK_PARTS.isdisjoint(part.filename.lower().replace("\\", "/") for part in parts):
        raise context.error("this is a zip archive. Unpack it first; only gzip is read directly.")
    context.check_size(sum(part.file_size for part in parts), limits.MAX_BYTES, "unpacked, it")


def _explained(problem: str, sheets: list[str], context: Context) -> str:
    names = ", ".join(map(shown, sheets[:12])) + ", ..." * (len(sheets) > 12)
    choose = f"Name one of {names} with {context.flag('sheet')}."
    return {
        "damaged": _DAMAGED,
        "password": "the workbook has a password. Save a copy without it.",
        "empty": "it has no rows of data.",
        "several": f"several sheets hold a table. {choose}",
        "unknown": f"it has no sheet {shown(context.options.sheet or '')}. {choose}",
        "size": f"a sheet needs more than {limits.MAX_WORKBOOK_MEMORY // limits.MEBIBYTE:,} MiB of "
        "memory, the limit. Delete any stray cell far from the table, or save the table as CSV.",
    }[problem]
