"""A table in; out, if it is long, the columns of its models, values and quantile levels.

The names are those of scoringutils, of the hubverse and the hubs before it, and of AutoGluon.
"""

from dataclasses import dataclass

import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.series.data.column_roles import BARE_QUANTILE, ModelColumns, columns_by_model
from pattern_bounds.series.data.columns import listed
from pattern_bounds.series.data.table import ForecastTable, paired
from pattern_bounds.series.data.times.keys import TIME_NAMES
from pattern_bounds.series.input_options import ColumnOptions

MODELS = ("model_id", "model", "model_name")
VALUES = ("predicted", "value", "forecast", "prediction", "yhat", "y_pred", "mean")
LEVELS = ("output_type_id", "quantile_level", "quantile")
OUTPUT_TYPES = ("output_type", "type")
OUTCOMES = ("y", "observed", "observation", "oracle_value", "true_value", "actual", "target")
TARGETS = ("target", "target_type", "target_variable")
SERIES = ("unique_id", "item_id", "location")
TARGET_DATES = ("target_end_date", "target_date")
REFERENCE_DATES = ("reference_date", "origin_date", "forecast_date")
# In a long table, this share of the rows or more repeat another model's outcome.
REPEATED_OUTCOMES = 0.25


@dataclass(frozen=True)
class LongColumns:
    """`values` are the columns of one row's forecast. `level` holds its quantile level."""

    model: str | None
    values: ModelColumns
    level: str | None
    output_type: str | None

    @property
    def columns(self) -> list[str]:
        return [*filter(None, (self.model, self.level, self.output_type)), *self.values.columns]


def find_long(table: ForecastTable, options: ColumnOptions) -> LongColumns | None:
    """None for a table with a column for each model."""
    declared = options.model_column or options.value
    if not declared and (options.losses or any(map(table.find, options.predictions or ()))):
        return None
    model = table.first_of(MODELS)
    if options.model_column:
        model = table.require(options.model_column, "--model-column")
    elif model in map(table.find, (options.series or "").split(",")):
        model = None
    level, values = table.first_of(LEVELS), _values(table, options)
    output_type = table.first_of(OUTPUT_TYPES if level else OUTPUT_TYPES[:1])
    by_level = level is not None and (output_type is not None or _holds_levels(table, level))
    if not declared and not (values and (by_level or (model and _is_long(table, model, options)))):
        return None
    if values is None:
        raise InputError(
            f"{table.name}: name the column of the forecasts with --value. Its columns are "
            f"{listed(table.columns)}."
        )
    if model is None and level is None:
        raise InputError(
            "--value is for a long table. Name its models' column with --model-column."
        )
    return LongColumns(model, values, level, output_type)


def outcome_column(table: ForecastTable, taken: list[str]) -> str | None:
    """A hub's `target` names what is forecast, and AutoGluon's holds the outcome."""
    found = (table.first_of([name]) for name in OUTCOMES)
    usable = (name for name in found if name and name not in taken)
    return next((c for c in usable if c != table.find("target") or table.kind(c) != "text"), None)


def target_columns(table: ForecastTable) -> list[str]:
    """The columns that say what quantity a row forecasts."""
    found = (table.first_of([name]) for name in TARGETS)
    return [name for name in found if name and table.kind(name) == "text"]


def _values(table: ForecastTable, options: ColumnOptions) -> ModelColumns | None:
    target = None if options.actuals is not None else table.find(options.target or "")
    columns = [column for column in table.columns if column != target]
    families = columns_by_model(columns, options.level)
    names = [table.require(options.value, "--value")] if options.value else []
    names = names or [table.find(name) or name for name in VALUES]
    found = next((families[name] for name in names if name in families), None)
    if found is None and options.value:
        return ModelColumns(names[0])
    bare = {float(c.replace(",", ".")): c for c in columns if BARE_QUANTILE.fullmatch(c)}
    return found or (ModelColumns(quantiles=bare) if bare else None)


def _holds_levels(table: ForecastTable, column: str) -> bool:
    """A column called `quantile` may be a model's."""
    if table.kind(column) != "number":
        return False
    levels = pd.Series(table.numbers(column)).dropna()
    return bool(levels.between(0, 1).all() and 2 * levels.nunique() <= len(levels))


def _is_long(table: ForecastTable, model: str, options: ColumnOptions) -> bool:
    """A column called `model` may name series, such as models of car, whose outcomes differ."""
    outcome = table.find(options.target) if options.target else outcome_column(table, [])
    if table.kind(model) != "text" or len(table.codes(model).first_rows) < 2:
        return False
    if outcome is None:
        return options.actuals is not None or options.target is None
    joint: Ints
    if table.kind(outcome) == "number":
        joint = pd.factorize(table.numbers(outcome), use_na_sentinel=False)[0]
    else:
        joint = table.codes(outcome).of_row
    if time := table.find(options.time or "") or table.first_of((*TARGET_DATES, *TIME_NAMES)):
        joint = paired(joint, table.codes(time).of_row)
    by_model = paired(joint, table.codes(model).of_row)
    return bool(joint.max() + 1 <= (1 - REPEATED_OUTCOMES) * (by_model.max() + 1))
