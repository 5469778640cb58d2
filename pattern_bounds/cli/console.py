"""Text in, ASCII stand-ins out, for the signs that a console's encoding lacks."""

import codecs
import io
import unicodedata
from typing import TextIO

SIGNS = {
    "≥": ">=",
    "≤": "<=",
    "≈": "~",
    "±": "+/-",
    "×": "x",
    "·": "*",
    "−": "-",
    "–": "-",
    "—": "-",
    "─": "-",
    "…": "...",
    "→": "->",
    "←": "<-",
    "½": "1/2",
    "²": "^2",
    "√": "sqrt",
    "∞": "inf",
}
GREEK = "GREEK SMALL LETTER "


def spell_out_signs(*streams: TextIO) -> None:
    codecs.register_error("pbound-signs", _stand_in)
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pbound-signs")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    name = unicodedata.name(sign, "")
    # Users' other letters are escaped, since a look-alike could name another record.
    spelled = name.removeprefix(GREEK).lower() if name.startswith(GREEK) else ascii(sign)[1:-1]
    return SIGNS.get(sign, spelled), error.start + 1
