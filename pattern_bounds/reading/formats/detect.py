"""Turn a file's bytes into a grid of cells, telling the format by the content.

To add a format, write a module beside this one and give it a branch in `read_grid`. Its reader may
return a DataFrame, as Parquet's does, CSV, as a workbook's does, or a `Grid` of its own.
"""

import re

from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.decoding import to_utf8
from pattern_bounds.reading.formats.delimited.cells import CsvCells
from pattern_bounds.reading.formats.delimited.dialect import split_records
from pattern_bounds.reading.formats.frames import FrameCells, read_parquet
from pattern_bounds.reading.formats.json_cells import JsonCells
from pattern_bounds.reading.formats.workbook import OLD_OFFICE, ZIP, sheet_as_csv
from pattern_bounds.reading.grid import Grid

CSV_OPTIONS = ("delimiter", "quotes", "header_line", "short_rows", "sheet")
_COMMENTS = re.compile(rb"(?:\s*+(?://|#)[^\n]*+)*+")
_JSON = re.compile(rb'\s*(\{|\[\s*([\[{\]]|[-\d.eE+]+\s*,|"[^"\n]*"\s*,))')


def read_grid(data: bytes, context: Context, header: bool, nested: bool) -> Grid:
    given = context.options.format
    if data.startswith((*ZIP, OLD_OFFICE)):
        context.refuse_options("a workbook", "format", "encoding", "delimiter", "quotes")
        text = sheet_as_csv(data, context)
        context.options = context.options.model_copy(update={"delimiter": ",", "quotes": "enclose"})
        return CsvCells(split_records(text, context), context, header)
    context.refuse_options("a file that is not a workbook", "sheet")
    if given == "parquet" or (given is None and data.startswith(b"PAR1\x15")):
        context.refuse_options("Parquet", "encoding", *CSV_OPTIONS)
        return FrameCells(read_parquet(data, context), context)
    data = to_utf8(data, context)
    if not data or data.isspace():
        raise context.error("it is empty.")
    comments = match[0] if (match := _COMMENTS.match(data)) else b""
    if given in ("json", "jsonl") or (given is None and _JSON.match(data, len(comments))):
        context.refuse_options("JSON", "extra_rows", *CSV_OPTIONS)
        if comments:
            data = b"\n" * comments.count(b"\n") + data[len(comments) :]
        return JsonCells(data, context, nested)
    return CsvCells(split_records(data, context), context, header)
