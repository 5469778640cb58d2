"""Models' columns and the user's flags in; the columns of the quantiles to score out."""

from collections.abc import Sequence

from pattern_bounds.errors import InputError
from pattern_bounds.reading.context import counted
from pattern_bounds.series.data.column_roles import ModelColumns
from pattern_bounds.series.data.columns import listed
from pattern_bounds.series.data.losses import interval_ends
from pattern_bounds.series.data.table import ForecastTable


def named_models(
    table: ForecastTable, models: dict[str, ModelColumns], names: Sequence[str]
) -> dict[str, ModelColumns]:
    """--predictions may name a model that has several columns, or any one column."""
    chosen = {}
    for given in names:
        if table.models and given not in models:
            raise InputError(
                f"--predictions {given!r} is no model. Choose from {listed(list(models))}."
            )
        name = given if given in models else table.require(given, "--predictions")
        if name in chosen:
            raise InputError(f"--predictions names {name!r} twice. Name it once.")
        if name in models:
            chosen[name] = models[name]
        else:
            own = {q: c for m in models.values() for q, c in m.quantiles.items() if c == name}
            chosen[name] = ModelColumns(None if own else name, own)
    return chosen


def scored_quantiles(
    table: ForecastTable,
    models: dict[str, ModelColumns],
    loss: str,
    quantile: float | None,
    level: float | None,
) -> tuple[tuple[float, ...], dict[str, list[str]]]:
    """The quantiles that every model is scored at, and each model's columns for them."""
    if quantile is not None:
        quantile = round(quantile, 12)
        found = {name: m.quantiles.get(quantile, m.point) for name, m in models.items()}
        if plain := [name for name, column in found.items() if column == models[name].point]:
            if lacking := [name for name in plain if found[name] is None]:
                raise InputError(
                    f"{table.name} has no column for the {quantile:g} quantile of "
                    f"{listed(lacking)}. Give another --quantile, or none."
                )
            table.context.guess(
                f"Taken as forecasts of the {quantile:g} quantile: {listed(plain)}."
            )
        return (quantile,), {name: [str(column)] for name, column in found.items()}

    offered = {name: _offered(model, loss, level) for name, model in models.items()}
    shared = sorted(set.intersection(*offered.values())) if offered else []
    if not shared:
        lacking = [name for name, quantiles in offered.items() if not quantiles]
        what = "quantile" if loss == "pinball" else "interval of a known level"
        cause = f"{listed(lacking)} has no {what}" if lacking else f"the models share no {what}"
        flag = (
            "--quantile for plain columns" if loss == "pinball" else "--level for A_lower, A_upper"
        )
        raise InputError(
            f"{table.name}: for --loss {loss}, {cause}. Name the columns like A-lo-90, A-hi-90 "
            f"or A-q-10, give {flag}, or choose the models with --predictions."
        )
    if loss == "pinball" and any(len(quantiles) > len(shared) for quantiles in offered.values()):
        table.context.guess(
            f"Scored at the {counted(len(shared), 'quantile')} that all models have."
        )
    return tuple(shared), {name: [m.quantiles[q] for q in shared] for name, m in models.items()}


def _offered(model: ModelColumns, loss: str, level: float | None) -> set[float]:
    if loss == "pinball":
        return set(model.quantiles)
    levels = (known for known in model.intervals() if known and level in (None, known))
    return {end for known in levels for end in interval_ends(known)}
