"""A bound as a function of the units in, the fewest units that bring it within the gap out."""

import math
from collections.abc import Callable, Iterable

from pattern_bounds.selection.options import PlanOptions
from pattern_bounds.selection.plan import PlanRow
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.stats.projection import MOST_UNITS, fewest_units

PROJECTED = "Projected for 0/1 losses with mean {risk:g}"
# Theorems for this many units, with an empirical risk of 0.
Theorems = Callable[[int], Iterable[Theorem]]


def certified_row(
    options: PlanOptions, bound: Callable[[int], float], note: str, start: int = 1
) -> PlanRow:
    units = fewest_units(lambda n: bound(n) - options.risk <= options.gap, start)
    return _row("certified", units, note.format(risk=options.risk))


def theorem_row(
    options: PlanOptions, name: str, theorems: Theorems, note: str = "", *, added: bool = True
) -> PlanRow:
    """With `added`, --complexity stands in for the term that needs data."""
    room = options.gap - (options.complexity if added else 0.0)
    if room <= 0:
        return PlanRow(id=name, units=None, note="--complexity alone takes up the gap.")

    def slack(n: int) -> float:
        value = next((row.value for row in theorems(n) if row.id == name), None)
        return math.inf if value is None else value

    return _row(name, fewest_units(lambda n: slack(n) <= room), note)


def _row(name: str, units: int | None, note: str) -> PlanRow:
    return PlanRow(id=name, units=units, note=note if units else f"More than {MOST_UNITS:.0e}.")
