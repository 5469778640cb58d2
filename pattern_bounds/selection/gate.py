"""A report and --max-risk in; whether it passes, and roughly how much data would, out."""

import math
from collections.abc import Callable

from pattern_bounds.report.text import rounded, rounded_up
from pattern_bounds.selection.report import UNITS, Gate, Report
from pattern_bounds.stats.projection import MOST_UNITS, fewest_units

# The bound that the selected candidate's losses would give on this many certified units.
Projection = Callable[[int], float]


def gated(report: Report, max_risk: float | None, projection: Projection | None) -> Report:
    """`projection` is None when the run gives no ground for one."""
    if max_risk is None:
        return report
    bound = report.selected.bound
    needed = None
    if bound <= max_risk:
        text = f"The bound {rounded_up(bound)} is within --max-risk {max_risk:g}."
    else:
        needed, advice = _advice(report, max_risk, projection)
        text = f"The bound {rounded_up(bound)} is above --max-risk {max_risk:g}. {advice}"
    contradicted = [row.id for row in report.assumptions if row.status == "contradicted"]
    if contradicted:
        text = (
            f"The data contradicted an assumption ({', '.join(contradicted)}), and no number of "
            f"{UNITS[report.engine]} would pass while it does. Otherwise: {text}"
        )
    gate = Gate(
        max_risk=max_risk,
        passed=bound <= max_risk and not contradicted,
        units_needed=None if contradicted else needed,
        text=text,
    )
    return report.model_copy(update={"gate": gate})


def _advice(
    report: Report, max_risk: float, projection: Projection | None
) -> tuple[int | None, str]:
    risk, data, units = report.selected.empirical_risk, report.data, UNITS[report.engine]
    if risk >= max_risk:
        return None, (
            f"No number of {units} would pass, as the empirical risk is {rounded(risk)}. "
            "It takes a better candidate."
        )
    if projection is None:
        return None, f"How many {units} would pass is unknown until β is. Declare a model of β."
    # Anchored to this run, which corrects the projection's simplifications to first order.
    # A bound that was cut off at the largest loss anchors nothing.
    bound, projected = report.selected.bound, projection(data.certified_units)
    anchored = projected > risk and bound < report.largest_loss
    scale = (bound - risk) / (projected - risk) if anchored else 1.0
    certified = fewest_units(
        lambda n: risk + scale * (projection(n) - risk) <= max_risk, data.certified_units + 1
    )
    if certified is None:
        return None, f"No number of {units} up to {MOST_UNITS:.0e} would pass."
    needed = _roughly(certified * data.units / data.certified_units)
    return needed, (
        f"Roughly {needed:,} {units} would pass, if the losses stay as they are; "
        f"there are {data.units:,}."
    )


def _roughly(count: float) -> int:
    """Rounded up to two significant digits."""
    step = 10 ** max(0, int(math.log10(count)) - 1)
    return math.ceil(count / step) * step
