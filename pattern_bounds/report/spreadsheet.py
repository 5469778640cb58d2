"""Users' cells in, cells out that a spreadsheet shows as text and never runs as a formula."""

import re

import numpy as np

from pattern_bounds.arrays import Texts
from pattern_bounds.reading.values.numbers import is_number

_FORMULA = re.compile(r"\s*[=+\-@]\s*\S")
# Finds whether any of many cells, joined by NUL, needs a closer look.
_ANY_FORMULA = re.compile(r"\0\s*[=+\-@]")
# Wider than the rule, since worksheets of format 1 also guard a lone sign and a leading tab.
_GUARDED = re.compile(r"'(\s*[=+\-@]|[\t\r])")


def guarded(cell: str) -> str:
    """With an apostrophe before what would run. A signed number is left alone."""
    return f"'{cell}" if _FORMULA.match(cell) and not is_number(cell.strip()) else cell


def all_guarded(cells: Texts) -> Texts:
    """`guarded` for a whole column, quickly."""
    if not _ANY_FORMULA.search("\0" + "\0".join(cells)):
        return cells
    return np.array([guarded(cell) for cell in cells], dtype=object)


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARDED.match(cell) else cell


def all_unguarded(cells: Texts) -> Texts:
    if "\0'" not in "\0" + "\0".join(cells):
        return cells
    return np.array([unguarded(cell) for cell in cells], dtype=object)
