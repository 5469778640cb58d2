"""Options that say what the columns of a table of forecasts are. Both series commands take them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import InputTable
from pattern_bounds.options.declare import Name, Names, Number, Options, option

LAYOUT = "Long tables and outcomes"
TIME = "Time"
CANDIDATES = "Candidates"
LOSS = "Loss"

HIGHEST_LEVEL = 99.9999

LossName = Literal["absolute", "squared", "pinball", "interval", "brier", "log", "zero-one"]
Duplicates = Literal["first", "last", "mean", "keep"]

# Within this range no product of a setting and a loss can overflow.
SMALLEST_SCALE, LARGEST_SCALE = 1e-100, 1e100
SCALE: dict[str, Any] = {"ge": SMALLEST_SCALE, "le": LARGEST_SCALE}


def _joined(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


def _conditions(value: Any) -> Any:
    """A comma parts two conditions only if another COL= follows it."""
    if isinstance(value, Mapping):
        return [f"{column}={wanted}" for column, wanted in value.items()]
    return re.split(r",(?=[^,=]+=)", value) if isinstance(value, str) else value


def _condition(text: str) -> str:
    if not text.partition("=")[0].strip() or "=" not in text:
        raise ValueError("it should be COL=VALUE, with commas between several")
    return text


Columns = Annotated[Name, BeforeValidator(_joined)]
Conditions = Annotated[
    tuple[Annotated[str, AfterValidator(_condition)], ...], BeforeValidator(_conditions)
]


def _in_percent(level: float) -> float:
    return round(100 * level, 10) if level < 1 else level


class ColumnOptions(Options):
    time: Columns | None = option(
        None, TIME, "Column of times, or several that make one, as in Date,Time.", metavar="COL"
    )
    series: Columns | None = option(
        None, TIME, "Column or columns that name a row's series; unique_id.", metavar="A,B"
    )
    cutoff: Name | None = option(
        None, TIME, "Column of when each forecast was made; cutoff by default.", metavar="COL"
    )
    duplicates: Duplicates | None = option(
        None, TIME, "What to do with repeated times; keep is for several events at one time."
    )
    model_column: Name | None = option(
        None, LAYOUT, "In a long table, the column that names each row's model.", metavar="COL"
    )
    value: Name | None = option(
        None, LAYOUT, "In a long table, the column of forecasts.", metavar="COL"
    )
    actuals: InputTable | None = option(
        None, LAYOUT, "The outcomes, joined on the series and the time.", metavar="FILE"
    )
    only: Conditions | None = option(
        None, LAYOUT, "Keep these rows only. Several conditions take commas.", metavar="COL=VALUE"
    )
    losses: bool = option(False, CANDIDATES, "DATA holds one column of losses per candidate.")
    predictions: Names | None = option(
        None, CANDIDATES, "Columns of your models' predictions.", metavar="A,B"
    )
    target: Name | None = option(
        None, CANDIDATES, "Column of outcomes; y by default.", metavar="COL"
    )
    max_loss: Number | None = option(
        None, LOSS, "Cap on the loss; with --losses, their range (default 1).", metavar="M", **SCALE
    )
    loss: LossName | None = option(
        None, LOSS, "zero-one for labels and absolute for numbers by default."
    )
    quantile: Number | None = option(
        None, LOSS, "The quantile that --loss pinball scores.", metavar="Q", gt=0, lt=1
    )
    level: Annotated[Number, AfterValidator(_in_percent)] | None = option(
        None,
        LOSS,
        "Level of the prediction intervals, as 90 or 0.9.",
        metavar="L",
        gt=0.01,
        le=HIGHEST_LEVEL,
    )

    def wants_means(self) -> bool:
        """Whether a model's mean suits the score better than its median."""
        return self.loss == "squared"

    def row_columns(self) -> dict[str, str]:
        """The columns that say something of a row and are no forecasts, each with its flag."""
        return {condition.partition("=")[0].strip(): "--only" for condition in self.only or ()}


def refuse_cap_on_labels(max_loss: float | None) -> None:
    if max_loss not in (None, 1):
        raise InputError(
            "The zero-one loss of labels is 0 or 1 and needs no cap. Leave out --max-loss, "
            "or give --loss absolute if the target is a quantity."
        )
