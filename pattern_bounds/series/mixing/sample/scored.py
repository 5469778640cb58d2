"""The candidates' losses row by row, whether given, computed from forecasts or trained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pattern_bounds.arrays import Floats
from pattern_bounds.report.result import Notice
from pattern_bounds.series.input_options import LossName


@dataclass(frozen=True)
class Ball:
    """A kernel model's place in its space, with one value for each scored row.

    A classifier has ‖h‖ ≤ 1, `margins` y·h(x), and `limit` ρ. A regression has ‖h‖ ≤ `limit`, Λ.
    """

    limit: float
    diagonal: Floats
    radius: float | None
    margins: Floats | None


@dataclass(frozen=True)
class Scored:
    """`losses[row, k]`, uncapped, for the rows from step `start` on; NaN where missing.

    `loss` and `truth` are None if the losses were given. `cap` is None if no range was declared.
    `defaults` are the options that took a default, for the report's config.
    """

    names: tuple[str, ...]
    losses: Floats
    cap: float | None
    fixed_text: str
    defaults: Mapping[str, Any]
    loss: LossName | None = None
    truth: Floats | None = None
    start: int = 0
    fit_steps: int = 0
    ball: Ball | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def trained_in_sample(self) -> bool:
        return self.ball is not None and self.fit_steps == 0
