"""The result of `pbound plan`, and its table."""

import sys
from collections.abc import Iterable
from typing import Literal, Self

from pattern_bounds.record import Config, Record
from pattern_bounds.report.page import Page
from pattern_bounds.report.text import confidence
from pattern_bounds.selection.options import PlanOptions
from pattern_bounds.selection.report import UNITS, Engine


class PlanRow(Record):
    """`units` is null when no number of them would do."""

    id: str
    units: int | None
    note: str


class Plan(Record):
    schema_version: Literal[1]
    engine: Engine
    delta: float
    gap: float
    rows: tuple[PlanRow, ...]
    config: Config

    @classmethod
    def of(cls, engine: Engine, options: PlanOptions, rows: Iterable[PlanRow]) -> Self:
        return cls(
            schema_version=1,
            engine=engine,
            delta=options.delta,
            gap=options.gap,
            rows=tuple(rows),
            config=options.recorded(),
        )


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
