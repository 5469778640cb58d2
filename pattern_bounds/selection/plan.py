"""The result of `pbound plan`, as frozen data."""

from collections.abc import Iterable
from typing import Literal, Self

from pattern_bounds.record import Config, Record
from pattern_bounds.selection.options import PlanOptions
from pattern_bounds.selection.report import Engine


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
