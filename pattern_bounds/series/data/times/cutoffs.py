"""A table with no column of cutoffs in; a refusal out, if it seems to forecast several steps.

Taking those for one-step forecasts would make the limits too narrow.
"""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.keys import TimeColumns


def refuse_unnamed_cutoff(table: ForecastTable, keys: TimeColumns, others: Sequence[str]) -> None:
    steps = table.find("horizon")
    if steps and table.kind(steps) == "number" and (most := np.nanmax(table.numbers(steps))) > 1:
        raise InputError(
            f"{table.name}: column {steps!r} reaches {most:g} steps ahead. Name the column of when "
            f"each forecast was made with --cutoff, or give --only {steps}=H --horizon H."
        )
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
        "at different times, name that column with --cutoff. If more columns name the series, give "
        "--series A,B. If not, give --duplicates first, last, mean or keep."
    )
