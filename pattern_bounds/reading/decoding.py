"""Bytes in any encoding, with any line ends, to UTF-8 with line feeds."""

import codecs
import re

from pattern_bounds.reading.context import Context

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8"),
)
# Accented letters and typographic marks in UTF-8, which no real cp1252 text contains.
_SURELY_UTF8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")


def to_utf8(data: bytes, context: Context) -> bytes:
    encoding = context.options.encoding or _declared_encoding(data)
    if encoding or not data.isascii():
        data = _recode(data, encoding or _undeclared_encoding(data), context)
    data = _with_line_feeds(data)
    if codecs.BOM_UTF8[:1] in data:
        # Files joined with cat have a mark where each begins.
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    if (position := data.find(b"\0")) >= 0:
        raise context.error(
            f"there is a NUL byte, so the file is damaged or is not text. {_fix(context)}",
            line_at(data, position),
        )
    return _unfenced(data.removesuffix(b"\x1a"))  # the end-of-file mark of DOS


def _unfenced(data: bytes) -> bytes:
    """Text copied with its Markdown code fence, without the fence but on the same lines."""
    if data.startswith(b"```") and data.rstrip().endswith(b"\n```"):
        return data[data.index(b"\n") :].rstrip().removesuffix(b"```")
    return data


def line_at(data: bytes, position: int) -> int:
    return data.count(b"\n", 0, position) + 1


def _with_line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    if b"\r" not in (plain := data.replace(b"\r\n", b"\n")):
        return plain
    # Python's csv module writes \r\r\n on Windows unless it is told not to.
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _declared_encoding(data: bytes) -> str | None:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return encoding
    head = data[:400]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _undeclared_encoding(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        # In a mixed file one label would be spelled two ways, so it must fail as UTF-8.
        return "utf-8" if _SURELY_UTF8.search(data) else "cp1252"
    return "utf-8"


def _recode(data: bytes, encoding: str, context: Context) -> bytes:
    try:
        recoded = data.decode(encoding).encode()
    except UnicodeError as error:
        line = None
        if isinstance(error, UnicodeDecodeError) and encoding.lower().startswith(("utf", "cp")):
            before = _with_line_feeds(data[: error.start].decode(encoding, "replace").encode())
            line = line_at(before, len(before))
        raise context.error(f"the text is not valid {encoding}. {_fix(context)}", line) from None
    if encoding != "utf-8":
        context.guess(f"The text was read as {encoding}.", "encoding")
    return recoded


def _fix(context: Context) -> str:
    if context.role == "config":
        return "Save it as UTF-8."
    return f"Save it as UTF-8, or name its encoding with {context.flag('encoding')}."
