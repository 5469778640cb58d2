"""Turn a header of several rows (a pandas MultiIndex, merged cells) into one name a column."""

from dataclasses import dataclass

from pattern_bounds.reading.values.recognise import (
    filled_columns,
    is_value,
    value_columns,
    word_columns,
)

Row = list[str]
_MOST_BELOW = 3


@dataclass(frozen=True)
class Levels:
    names: list[str]
    first: int
    last: int


def find_levels(rows: list[Row], at: int, may_begin_above: bool) -> Levels | None:
    """`rows[at]` holds column names. None if the rows around it add nothing to them."""
    names, width = rows[at], len(rows[at])
    body = rows[min(at + _MOST_BELOW + 1, len(rows) - 1) :][:5]
    numeric, used = value_columns(body), set().union(*map(filled_columns, body))
    below = rows[at + 1 : min(at + _MOST_BELOW + 1, len(rows) - 1)]
    lower = below[: next((n for n, row in enumerate(below) if len(row) != width), None)]
    is_grouped = not _are_distinct([names[index] for index in used if 0 < index < width])
    is_under_title = may_begin_above and len(rows[at - 1]) == width
    is_under_groups = is_under_title and is_grouped and len(filled_columns(rows[at - 1])) > 1
    first = at - is_under_groups

    def is_words(row: Row, least: int) -> bool:
        """One word among numbers is a bad cell, and must stay an error."""
        return not any(map(is_value, row)) and len(word_columns(row) & numeric) >= least

    for count, row in enumerate(lower):
        # pandas ends the header with a row that names the index and is otherwise empty.
        leading = len(filled_columns(row))
        if leading == width or word_columns(row) != set(range(leading)):
            continue
        is_over_values, has_no_corner = 0 in numeric, not names[0]
        if count == 0:
            fits = (is_under_title and is_over_values) or (is_under_groups and has_no_corner)
        else:
            are_words = all(is_words(level, 1 if has_no_corner else 2) for level in lower[:count])
            fits = are_words or (is_grouped and (is_over_values or has_no_corner))
        if fits:
            levels = [level[leading:] for level in rows[first : at + count + 1]]
            return Levels(row[:leading] + _combined(levels), first, at + count + 1)
    last = at + next((n for n, row in enumerate(lower) if not is_words(row, 2)), len(lower))
    # One row of words under names that are all different holds units, not more of the names.
    if last > first and (is_grouped or last > at + 1):
        return Levels(_combined(rows[first : last + 1]), first, last)
    return None


def _combined(levels: list[Row]) -> list[str]:
    """The top level if it tells the columns apart, else those that vary, joined by points."""
    levels = [list(level) for level in levels]
    for depth, level in enumerate(levels[:-1]):
        for index in range(1, len(level)):
            if not level[index] and any(lower[index] for lower in levels[depth + 1 :]):
                level[index] = level[index - 1]  # a merged cell fills only its first column
    if _are_distinct(levels[0]):
        return levels[0]
    varying = [level for level in levels if len(set(level) - {""}) > 1] or levels
    names = (".".join(filter(None, parts)) for parts in zip(*varying, strict=True))
    return [name or top for name, top in zip(names, levels[0], strict=True)]


def _are_distinct(names: Row) -> bool:
    return len(set(names) - {""}) == len(names)
