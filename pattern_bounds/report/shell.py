"""The words of a command in, one line out that this system's shell splits into those words."""

import os
import re
import shlex
from collections.abc import Iterable

PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")
# Inside double quotes, cmd or PowerShell would still act on these.
ACTIVE_ON_WINDOWS = re.compile(r'["“”„$`%!]|\\$')


def command_line(words: Iterable[object], *, windows: bool = os.name == "nt") -> str:
    return " ".join(map(_for_windows if windows else shlex.quote, map(str, words)))


def _for_windows(word: str) -> str:
    """Double quotes suit cmd and PowerShell alike. Single ones are PowerShell's, and literal."""
    if PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if ACTIVE_ON_WINDOWS.search(word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'
