"""Print a plan: the units that the certified bound needs, then a row for each bound."""

import sys

from pattern_bounds.report.page import Page
from pattern_bounds.report.text import confidence
from pattern_bounds.selection.options import PlanOptions
from pattern_bounds.selection.plan import Plan
from pattern_bounds.selection.report import UNITS


def show(plan: Plan, options: PlanOptions) -> None:
    page, units, needed = Page(sys.stdout), UNITS[plan.engine], plan.rows[0].units
    amount = "No practical number of" if needed is None else f"About {needed:,}"
    page.say(
        f"{amount} {units} would bring the certified bound within {plan.gap:g} of the empirical "
        f"risk, with {confidence(plan.delta)} confidence.",
        style="bold",
    )
    page.skip()
    rows = [
        (row.id, "none" if row.units is None else f"{row.units:,}", row.note) for row in plan.rows
    ]
    page.table(("bound", units, "note"), rows, "lrl")
    page.skip()
    page.say("These count certified units. A fit split comes on top of them.")
