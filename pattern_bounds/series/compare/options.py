"""Options of `compare`."""

from typing import ClassVar, Self

from pydantic import model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import InputTable, RunOptions
from pattern_bounds.options.declare import Alternatives, Name, Number, Whole, option
from pattern_bounds.series.data.losses import OF_PROBABILITIES
from pattern_bounds.series.input_options import CANDIDATES, LOSS, TIME, ColumnOptions, LossName

GATE = "Gate"
MAX_STREAMS = 10_000

_FROM_FORECASTS = ("predictions", "target", "loss", "quantile", "level", "history", "season")
SOURCES: Alternatives = (frozenset({"losses"}), frozenset(_FROM_FORECASTS))


class CompareOptions(ColumnOptions, RunOptions):
    alternatives: ClassVar = (SOURCES,)
    essentials: ClassVar = ("predictions", "target", "loss", "horizon", "baseline", "min_lead")

    horizon: Whole | None = option(
        None,
        TIME,
        "With no cutoff column: how many steps before its outcome each forecast was made; 1.",
        metavar="H",
        ge=1,
        le=MAX_STREAMS,
    )
    streams: Whole | None = option(
        None,
        TIME,
        "Every origin's outcomes are known this many origins later; by default, the least.",
        metavar="N",
        ge=1,
        le=MAX_STREAMS,
    )
    independent_series: bool = option(
        False, TIME, "The series are independent over the whole horizon, and none leads another."
    )
    baseline: Name | None = option(
        None, CANDIDATES, "Compare every model with this one only.", metavar="NAME"
    )
    allow_skips: bool = option(
        False, CANDIDATES, "Let a model win on the rows that it forecast, though it skipped others."
    )
    loss: LossName | None = option(
        None, LOSS, "absolute for numbers, brier for probabilities, zero-one for labels by default."
    )
    history: InputTable | None = option(
        None, LOSS, "Earlier outcomes: scale each series by its naive error (MASE).", metavar="FILE"
    )
    season: Whole | None = option(
        None,
        LOSS,
        "The naive forecast's lag, in rows of --history; 1.",
        metavar="N",
        ge=1,
        le=10**9,
    )
    min_lead: Number | None = option(
        None,
        GATE,
        "Exit 1 unless some model's lead over --baseline is certified above this.",
        metavar="X",
    )

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.losses and (others := self.given(*_FROM_FORECASTS)):
            raise InputError(
                f"{others[0]} has no effect on columns that are already losses. "
                "Leave out either it or --losses."
            )
        if self.min_lead is not None and self.baseline is None:
            raise InputError("--min-lead is a lead over one model. Name it with --baseline.")
        if self.season is not None and self.history is None:
            raise InputError("--season is for the naive error in --history. Give that file too.")
        if self.quantile is not None and self.loss not in (None, "pinball"):
            raise InputError(f"--quantile is for --loss pinball, not {self.loss}. Leave it out.")
        if self.loss == "squared" and self.max_loss is None:
            raise InputError(
                "Two squared errors can differ without limit, so --loss squared needs a cap. "
                "Give --max-loss, chosen without these outcomes, or use --loss absolute."
            )
        if self.history is not None and self.loss in (*OF_PROBABILITIES, "zero-one"):
            raise InputError(
                f"--loss {self.loss} has no units for --history to scale. Leave it out."
            )
        return self
