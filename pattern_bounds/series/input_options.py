"""Options that say what the columns of a table of forecasts are. Both series commands take them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import Name, Names, Number, Options, option

TIME = "Time"
CANDIDATES = "Candidates"
LOSS = "Loss"

HIGHEST_LEVEL = 99.9999

LossName = Literal["absolute", "squared", "pinball", "interval", "brier", "log", "zero-one"]
Duplicates = Literal["first", "last", "mean"]

# Within this range no product of a setting and a loss can overflow.
SMALLEST_SCALE, LARGEST_SCALE = 1e-100, 1e100
SCALE: dict[str, Any] = {"ge": SMALLEST_SCALE, "le": LARGEST_SCALE}


def _joined(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


def _in_percent(level: float) -> float:
    return round(100 * level, 10) if level < 1 else level


class ColumnOptions(Options):
    time: Annotated[Name, BeforeValidator(_joined)] | None = option(
        None, TIME, "Column of times, or several that make one, as in Date,Time.", metavar="COL"
    )
    series: Name | None = option(
        None, TIME, "Column that names each row's series; unique_id by default.", metavar="COL"
    )
    cutoff: Name | None = option(
        None, TIME, "Column of when each forecast was made; cutoff by default.", metavar="COL"
    )
    duplicates: Duplicates | None = option(None, TIME, "What to do with repeated times.")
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


def refuse_cap_on_labels(max_loss: float | None) -> None:
    if max_loss not in (None, 1):
        raise InputError(
            "The zero-one loss of labels is 0 or 1 and needs no cap. Leave out --max-loss, "
            "or give --loss absolute if the target is a quantity."
        )
