"""A table with no column of cutoffs in; a refusal out, if it seems to forecast several steps.

Taking those for one-step forecasts would make the limits too narrow.
"""

from collections.abc import Sequence

from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table
from pattern_bounds.series.data.times.keys import TimeColumns


def refuse_unnamed_cutoff(table: Table, keys: TimeColumns, others: Sequence[str]) -> None:
    dated = [name for name in others if table.kind(name) == "date"]
    if keys.time is None or not dated:
        return
    times = table.times(keys.time)
    for name in dated:
        if times.is_date and not (table.times(name, missing=True).values >= times.values).any():
            raise InputError(
                f"{table.name}: column {name!r} is always earlier than {keys.time!r}. If it is "
                f"when each forecast was made, give --cutoff {name}. If not, say how many steps "
                "ahead they were made, with --horizon."
            )


def unexplained_repeat(place: str) -> InputError:
    return InputError(
        f"{place} has the series and time of another row, and other values. If they were forecast "
        "at different times, name that column with --cutoff. If not, give --duplicates first, "
        "last or mean."
    )
