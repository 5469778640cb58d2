"""Bytes in any encoding, with any line ends, to UTF-8 with line feeds."""

import codecs
import re

from pattern_bounds.reading.context import Context, shown
from pattern_bounds.reading.guess import Guess

# Given a free choice, chardet takes Western text for other code pages.
_ENCODINGS = ["ascii", "cp1252", "utf-8", "utf-8-sig"] + [
    f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")
]
_ACCENTS = re.compile(r"[^\x00-\x7f]{1,3}")
_WORD = re.compile(r"[A-Za-z\x80-\uffff]+")
_EXAMPLES = 4


def to_utf8(data: bytes, context: Context) -> bytes:
    # ASCII is UTF-8 already, and chardet would take as long to say so as pandas does to parse it.
    is_plain = not context.options.encoding and data.isascii() and b"\0" not in data
    data = _with_line_feeds(data) if is_plain else _decoded(data, context)
    return _unfenced(data.removesuffix(b"\x1a"))  # the end-of-file mark of DOS


def _decoded(data: bytes, context: Context) -> bytes:
    encoding = context.options.encoding or _detected(data)
    if encoding == "cp1252" and not context.is_reported:
        encoding = "utf-8"  # a code page is never guessed without a warning
    data = _with_line_feeds(_recode(data, encoding, context))
    if codecs.BOM_UTF8[:1] in data:
        # Files joined with cat have a mark where each begins.
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
    if (position := data.find(b"\0")) >= 0:
        raise context.error(
            f"there is a NUL byte, so the file is damaged or is not text. {_fix(context)}",
            line_at(data, position),
        )
    return data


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


def _detected(data: bytes) -> str:
    import chardet

    # In title case, a first column such as BMI or ID3 is not taken for a picture or a song.
    text = b"".join((data[:4].title(), memoryview(data)[4:]))
    found = chardet.detect(
        text, max_bytes=len(text), include_encodings=_ENCODINGS, compat_names=False
    )
    name = found["encoding"] or "utf-8"  # what is not text fails as UTF-8, with its line
    return "utf-8" if name in ("ascii", "utf-8-sig") else name


def _recode(data: bytes, encoding: str, context: Context) -> bytes:
    try:
        text = data.decode(encoding)
        recoded = data if encoding == "utf-8" else text.encode()
    except UnicodeError as error:
        line = None
        if isinstance(error, UnicodeDecodeError) and encoding.lower().startswith(("utf", "cp")):
            before = _with_line_feeds(data[: error.start].decode(encoding, "replace").encode())
            line = line_at(before, len(before))
        raise context.error(f"the text is not valid {encoding}. {_fix(context)}", line) from None
    if encoding == "cp1252" and not context.options.encoding:
        context.guesses.append(_code_page_warning(text, context))
    elif encoding != "utf-8":
        context.guess(f"The text was read as {encoding}.", "encoding")
    return recoded


def _code_page_warning(text: str, context: Context) -> Guess:
    """Text in another code page also decodes as cp1252, so only the user can tell."""
    flag, fix = None, "save it as UTF-8"
    if _takes_options(context):
        flag = context.flag("encoding")
        fix = (
            f"name its encoding with {flag}. 'Ã©' for 'é' means a mix: "
            f"{context.flag('encoding', 'utf-8')} finds the line to mend"
        )
    warning = (
        f"{context.name} is not valid UTF-8, and was read as cp1252, which gives "
        f"{', '.join(map(shown, _oddest_words(text)))}. If any is wrong, {fix}."
    )
    return Guess(file=context.role, text=warning, option=flag, warning="encoding")


def _oddest_words(text: str) -> list[str]:
    """Words with the longest runs of accents, as the rest of a misread file may look right."""
    runs = {run[0] for run in _ACCENTS.finditer(text)}
    words: list[str] = []
    # Signs and capitals, which most misread letters become, sort before small letters.
    for run in sorted(runs, key=lambda run: (-len(run), run)):
        if len(words) < _EXAMPLES and not any(run in word for word in words):
            at = text.index(run)
            near = _WORD.findall(text, max(0, at - 8), at + 10)
            words.append(next(word for word in near if run in word))
    return words


def _takes_options(context: Context) -> bool:
    return context.is_reported and context.role != "config"


def _fix(context: Context) -> str:
    if not _takes_options(context):
        return "Save it as UTF-8."
    return f"Save it as UTF-8, or name its encoding with {context.flag('encoding')}."
