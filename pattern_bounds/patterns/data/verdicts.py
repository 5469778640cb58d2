"""A file of judged pairs in, how sure each row is of a match out: 1, 0, or UNSURE for neither."""

from collections.abc import Collection

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.table import Table
from pattern_bounds.reading.values.numbers import MISSING, number_in

VERDICT_COLUMNS = (
    "same",
    "clerical_match_score",
    "label",
    "match",
    "is_match",
    "score",
    "match_probability",
)
VERDICTS = {
    **dict.fromkeys(("match", "duplicate", "same", "yes", "y", "true"), 1.0),
    **dict.fromkeys(("nonmatch", "nomatch", "notmatch", "distinct", "different"), 0.0),
    **dict.fromkeys(("no", "n", "false"), 0.0),
}
UNSURE = 0.5
# What a person may also type under `same`, as in an audit's worksheet.
MARKS = {
    **VERDICTS,
    **dict.fromkeys(("x", "j", "ja", "oui", "si", "sí"), 1.0),
    **dict.fromkeys(("nein", "non"), 0.0),
    **dict.fromkeys(("?", "u", "unsure"), UNSURE),
}


def read_verdicts(pairs: Table, keys: Collection[str], flag: str) -> Floats:
    """Every row needs one. `keys` are the columns that name the records."""
    if (column := _verdict_column(pairs, keys, flag)) is None:
        return np.ones(pairs.rows)
    words = _worded(pairs, column)
    values = pairs.numbers(column) if words is None else words
    if (outside := abs(values) > 1).any():
        row = int(outside.argmax())
        raise InputError(
            f"{pairs.place(row, column)}: {values[row]:g} does not say whether the pair matches. "
            "Write 1 for a match and 0 for a non-match."
        )
    return values


def read_marks(pairs: Table, keys: Collection[str], flag: str) -> Floats:
    """As `read_verdicts`, but marks and numbers may be mixed, and an empty cell is NaN."""
    if (column := _verdict_column(pairs, keys, flag)) is None:
        return np.ones(pairs.rows)
    codes, values = pairs.codes(column), []
    for row, cell in zip(codes.first_rows, pairs.text(column, codes.first_rows), strict=True):
        values.append(MARKS.get(_word(cell) or cell, number_in(cell.replace(",", "."))))
        if not abs(values[-1]) <= 1 and cell not in MISSING:
            raise InputError(
                f"{pairs.place(row, column)}: {shown(cell)} is no answer. Write y if the records "
                "are the same, n if they are not, and ? or nothing if you cannot tell."
            )
    return np.array(values)[codes.of_row]


def _verdict_column(pairs: Table, keys: Collection[str], flag: str) -> str | None:
    """With none, every row is a match."""
    named = [column for name in VERDICT_COLUMNS if (column := pairs.find(name)) is not None]
    others = [c for c in pairs.columns if c not in keys and not c.lower().endswith(("_l", "_r"))]
    found = named[:1] or [column for column in others if _holds_verdicts(pairs, column)]
    if len(found) > 1:
        raise InputError(
            f"{pairs.name} ({flag}): either {found[0]!r} or {found[1]!r} could say which pairs "
            "match. Name that column 'label'."
        )
    if not found:
        if len(pairs.columns) > len(keys):
            pairs.note("No column is called 'label', so every row was read as a match.", flag)
        return None
    if len(named) != 1:
        pairs.note(f"The column {found[0]!r} says which pairs match.", flag)
    return found[0]


def _holds_verdicts(pairs: Table, column: str) -> bool:
    if (words := _worded(pairs, column, gaps=True)) is not None:
        return not np.isnan(words).all()
    return pairs.kind(column) == "number" and not (abs(pairs.numbers(column, True, True)) > 1).any()


def _worded(pairs: Table, column: str, *, gaps: bool = False) -> Floats | None:
    codes = pairs.codes(column)
    if len(codes.first_rows) > len(VERDICTS):
        return None
    words = list(map(_word, pairs.text(column, codes.first_rows)))
    if set(words) - VERDICTS.keys() - ({""} if gaps else set()):
        return None
    return np.array([VERDICTS.get(word, np.nan) for word in words])[codes.of_row]


def _word(cell: str) -> str:
    return "".join(filter(str.isalnum, cell.lower()))
