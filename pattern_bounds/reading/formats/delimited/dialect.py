"""Split UTF-8 text into records, after detecting its delimiter."""

import re
from collections import Counter

from pattern_bounds.options.reading import NAMED_DELIMITERS, is_delimiter
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.delimited.quotes import with_regular_quotes
from pattern_bounds.reading.formats.delimited.records import RecordSpans
from pattern_bounds.reading.values.numbers import MISSING, is_number

# In order of preference: commas also occur within the cells of the other dialects.
_NAMES = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas"}
_SEP_LINE = re.compile(rb'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\t;|, \n])"(?:[^"]++|"")*+"')
_SAMPLE_BYTES = 2**20
_SAMPLE_LINES = 500


def split_records(data: bytes, context: Context) -> RecordSpans:
    data, declared = data if data.endswith(b"\n") else data + b"\n", None
    if (match := _SEP_LINE.match(data)) and is_delimiter(match[1].decode("latin-1")):
        data, declared = data[match.end() - 1 :], match[1].decode()  # Excel's sep= line
    if line := context.options.header_line:
        *above, rest = data.split(b"\n", min(line - 1, len(data)))
        data = b"\n" * len(above) + rest  # blanked, so that the lines keep their numbers
    delimiter = _choose_delimiter(data, declared, context)
    if delimiter == " ":
        data, delimiter = _spaces_to_tabs(data), "\t"
    return RecordSpans(with_regular_quotes(data, delimiter, context), delimiter, context)


def _choose_delimiter(data: bytes, declared: str | None, context: Context) -> str:
    if (given := context.options.delimiter) is not None:
        return NAMED_DELIMITERS.get(given.lower(), given)
    if declared is not None:
        return declared
    lines = _sample(data)
    if not lines or _is_one_column_of_numbers(lines):
        return "\t"
    delimiter = max(_NAMES, key=lambda delimiter: _agreement(lines, delimiter))
    if not _agreement(lines, delimiter):
        delimiter = " " if _is_aligned_with_spaces(lines) else ","
    if delimiter != ",":
        context.guess(f"Cells are separated by {_NAMES.get(delimiter, 'spaces')}.", "delimiter")
    return delimiter


def _spaces_to_tabs(data: bytes) -> bytes:
    data = re.sub(rb"(?m)^[ \t]+|(?<![ \t])[ \t]++$", b"", data)
    return re.sub(rb'("[^"]*")|[ \t]+', lambda match: match[1] or b"\t", data)


def _sample(data: bytes) -> list[str]:
    """The first lines that are not blank, with each quoted cell reduced to a letter."""
    head = data[: data.find(b"\n", _SAMPLE_BYTES) + 1 or None]
    head = b"\n".join(head.lstrip(b"\n").split(b"\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    return [line for line in _QUOTED.sub("q", head.decode()).split("\n") if line.strip()]


def _agreement(lines: list[str], delimiter: str) -> int:
    """How many lines hold the delimiter equally often; 0 if the table does not use it."""
    counts = [line.count(delimiter) for line in lines]
    found = Counter(count for count in counts if count)
    if not found:
        return 0
    count, agreeing = found.most_common(1)[0]
    is_used = counts[0] or 2 * agreeing >= len(counts) - counts.index(count)
    # A delimiter that splits the header and every row is worth more than one in the rows alone.
    return agreeing + bool(counts[0] == count) if is_used else 0


def _is_one_column_of_numbers(lines: list[str]) -> bool:
    """Whether the commas are decimal or group thousands, under a single name."""
    cells = [line.strip() for line in lines[1:]]
    return (
        any("," in cell for cell in cells)
        and not any(delimiter in lines[0] for delimiter in _NAMES)
        and all(is_number(cell) or cell in MISSING for cell in cells)
    )


def _is_aligned_with_spaces(lines: list[str]) -> bool:
    rows = [line.split() for line in lines if not line.startswith("#")]
    return (
        len(rows) > 1
        and {len(row) for row in rows} == {len(rows[0])} != {1}
        and all(map(is_number, rows[-1][1:]))
        and not all(is_number(" ".join(row)) for row in rows[1:])
    )
