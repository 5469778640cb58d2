"""Turn a grid's raw header into unique column names, without a row index or empty columns."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from pattern_bounds.reading.context import Context, shown
from pattern_bounds.reading.grid import Grid
from pattern_bounds.reading.values.date_fields import is_date
from pattern_bounds.reading.values.numbers import is_number

_UNNAMED = re.compile(r"|Unnamed: 0(\.\d+)*")
_INVISIBLE = " \t\n\u00a0\u200b\ufeff"


def loose(name: str) -> str:
    """A name without its case, spaces and underscores."""
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name).casefold())


def name_columns(cells: Grid, context: Context) -> tuple[dict[str, int], dict[str, list[str]]]:
    """Each column's position by its name, and the new names of columns that shared one."""
    names = [name.strip(_INVISIBLE) for name in cells.names]
    positions = defaultdict(list)
    leading = len(names) > 1
    for index, name in enumerate(names):
        leading = leading and _UNNAMED.fullmatch(name) is not None
        if not name and len(names) > 1 and not "".join(cells.text(index)).strip():
            continue  # a spreadsheet's unused column, or a delimiter that ends each line
        kept = _index_name(cells, index, names, context) if leading else name or default_name(index)
        if kept is not None:
            positions[kept].append(index)
    columns, repeated = {}, {}
    for name, indices in positions.items():
        if len(indices) == 1:
            columns[name] = indices[0]
        elif all(np.array_equal(cells.text(indices[0]), cells.text(i)) for i in indices[1:]):
            context.guess(f"Identical copies of the column {shown(name)} were left out.")
            columns[name] = indices[0]
        else:
            repeated[name] = [f"{name} ({count})" for count in range(1, len(indices) + 1)]
            if positions.keys() & repeated[name]:
                raise context.error(f"several columns are named {shown(name)}. Rename them.")
            listed = ", ".join(map(shown, repeated[name]))
            context.guess(f"The columns that share the name {shown(name)} are called {listed}.")
            columns.update(zip(repeated[name], indices, strict=True))
    return dict(sorted(columns.items(), key=lambda item: item[1])), repeated


def default_name(index: int) -> str:
    return f"column{index + 1}"


def _index_name(cells: Grid, index: int, names: list[str], context: Context) -> str | None:
    """A name for an unnamed first column; None if it only labels the rows."""
    if context.options.index_column == "keep":
        return default_name(index)
    typed = cells.typed(index)
    if typed is not None:
        is_data = bool((typed[0] > np.floor(typed[0])).any())
    else:
        filled = [cell for cell in map(str.strip, cells.text(index)) if cell]
        if filled and is_date(min(filled)) and is_date(max(filled)):
            taken = {"time", "ds", "timestamp", "date", "datetime"} & set(map(loose, names))
            if not taken:
                context.guess("The unnamed column of dates is called 'time'.", "index_column")
                return "time"
            filled = []
        is_data = all(map(is_number, filled)) and not all(map(str.isdigit, filled))
    if is_data:
        return default_name(index)
    context.guess("An unnamed first column was left out as a row index.", "index_column")
    return None
