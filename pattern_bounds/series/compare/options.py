"""Options of `compare`."""

import math
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import InputTable, PageOptions, RunOptions
from pattern_bounds.options.declare import Alternatives, Name, Number, Whole, option
from pattern_bounds.series.data.losses import OF_PROBABILITIES, OF_QUANTILES
from pattern_bounds.series.data.metrics import METRICS, MetricName
from pattern_bounds.series.input_options import CANDIDATES, LOSS, TIME, ColumnOptions, LossName

GATE = "Gate"
MAX_STREAMS = 10_000

_FROM_FORECASTS = (
    *("predictions", "target", "actuals"),
    *("loss", "metric", "quantile", "level", "history", "season"),
)
SOURCES: Alternatives = (frozenset({"losses"}), frozenset(_FROM_FORECASTS))


def _mark(value: Any) -> Any:
    """A number, or a percentage kept as text."""
    text = str(value).strip()
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError("it should be a number, or a percentage such as 5%")
    return f"{number:.15g}%" if text.endswith("%") else number


class CompareOptions(ColumnOptions, PageOptions, RunOptions):
    alternatives: ClassVar = (SOURCES,)
    essentials: ClassVar = (
        "predictions",
        "target",
        "metric",
        "horizon",
        "by",
        "baseline",
        "min_lead",
    )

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
    metric: MetricName | None = option(
        None, LOSS, "What ranks the models and wins an origin; the loss by default."
    )
    weights: Name | None = option(
        None, LOSS, "Column of weights, known when each forecast was made.", metavar="COL"
    )
    by: Name | None = option(
        None,
        CANDIDATES,
        "Also compare within each horizon, series or column's value.",
        metavar="COL",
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
    min_lead: Annotated[float | str, BeforeValidator(_mark)] | None = option(
        None,
        GATE,
        "Exit 1 unless some model's lead over --baseline is proven above this, as 0.5 or 5%.",
        metavar="X",
    )
    min_wins: Number | None = option(
        None,
        GATE,
        "Exit 1 unless some model's win share over --baseline is proven above this.",
        metavar="P",
        ge=0.5,
        lt=1,
    )
    watch: bool = option(False, GATE, "A gate also fails if the model has lately been losing.")

    @property
    def is_gated(self) -> bool:
        return bool(self.given("min_lead", "min_wins"))

    @property
    def min_share(self) -> float | None:
        """--min-lead as a share of the baseline's loss, if it is a percentage."""
        return float(self.min_lead[:-1]) / 100 if isinstance(self.min_lead, str) else None

    def wants_means(self) -> bool:
        return self.loss == "squared" or self.metric == "rmse"

    def row_columns(self) -> dict[str, str]:
        named = {self.by: "--by", self.weights: "--weights"}
        return super().row_columns() | {name: flag for name, flag in named.items() if name}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.losses and (others := self.given(*_FROM_FORECASTS)):
            raise InputError(
                f"{others[0]} has no effect on columns that are already losses. "
                "Leave out either it or --losses."
            )
        if self.is_gated and self.baseline is None:
            gate = self.given("min_lead", "min_wins")[0]
            raise InputError(f"{gate} is a margin over one model. Name it with --baseline.")
        if self.watch and not self.is_gated:
            raise InputError("--watch is for a gate. Give --min-lead or --min-wins too.")
        has_past = self.history is not None or (self.metric == "mase" and self.actuals is not None)
        if not has_past and (self.season is not None or self.metric == "mase"):
            needs = "--metric mase" if self.metric == "mase" else "--season"
            raise InputError(f"{needs} is for the naive error in --history. Give that file too.")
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

    @model_validator(mode="after")
    def _metric_fits_the_loss(self) -> Self:
        if self.metric is None:
            return self
        of_quantiles = self.loss in OF_QUANTILES or self.quantile is not None
        if METRICS[self.metric].loss.name in OF_QUANTILES:
            if self.loss not in (None, "pinball"):
                raise InputError(
                    f"--metric {self.metric} goes with --loss pinball. Leave out --loss."
                )
        elif of_quantiles or self.loss == "zero-one":
            raise InputError(
                f"--metric {self.metric} scores point forecasts of numbers. Leave out either it or "
                f"{self.given('quantile', 'loss')[0]}."
            )
        return self
