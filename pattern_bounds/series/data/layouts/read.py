"""DATA and the options in; its table of forecasts, and the columns that place its rows, out."""

from dataclasses import replace

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.series.data.column_roles import BARE_QUANTILE
from pattern_bounds.series.data.columns import DEFAULT_TARGET
from pattern_bounds.series.data.labels import note_twins
from pattern_bounds.series.data.layouts import hubs, names
from pattern_bounds.series.data.layouts.actuals import join_actuals, read_outcomes
from pattern_bounds.series.data.layouts.long import widened
from pattern_bounds.series.data.layouts.only import conditions_of, keep_horizons, keep_only
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.clocks import read_times
from pattern_bounds.series.data.times.keys import CUTOFF, TIME_NAMES, TimeColumns, find_keys
from pattern_bounds.series.input_options import ColumnOptions


def read_layout(
    source: Source, options: ColumnOptions, reading: ReadingOptions
) -> tuple[ForecastTable, TimeColumns]:
    table = ForecastTable(read_table(source, reading))
    file = None if options.actuals is None else read_table(options.actuals, reading, role="actuals")
    long = names.find_long(table, options)
    is_tidy = long is not None or any(map(BARE_QUANTILE.fullmatch, table.columns))
    keys = _keys(table, options, is_tidy)
    table.target = table.find(options.target or DEFAULT_TARGET)
    if is_tidy and not options.target:
        table.target = names.outcome_column(table, long.columns if long else [])
    if long and table.target in long.columns:
        table.target = None
    _reserve(table, options)
    # Before any row is left out, since --only may drop the earliest targets.
    if long and keys.time and keys.cutoff and table.first_of(names.REFERENCE_DATES) == keys.cutoff:
        times, references = (table.times(str(c), missing=True) for c in (keys.time, keys.cutoff))
        table.set_times(str(keys.cutoff), hubs.hub_cutoffs(times, references))

    conditions = conditions_of(options.only)
    ours = {c: v for c, v in conditions.items() if table.find(c) or not (file and file.find(c))}
    if (
        "horizon" in ours
        and keys.time
        and keys.cutoff not in (None, keys.time)
        and not table.find("horizon")
    ):
        table = keep_horizons(table, keys, ours.pop("horizon"))
    table = keep_only(table, ours)
    if long:
        table = hubs.scorable_rows(table, long)
        keys = hubs.with_targets(table, keys)
        table = _from_long(table, keys, long, options)
    if file is not None:
        _settle_times(table, keys, [])
        join_actuals(table, keys, *read_outcomes(file, table, keys, options.target, conditions))
        table.guesses.extend(file.guesses)
    elif is_tidy and table.target is None and not (options.target or options.losses):
        raise InputError(
            f"{table.name} has no column of outcomes that can be told by its name. Give their file "
            "with --actuals, or name their column with --target."
        )
    return table, keys


def _keys(table: ForecastTable, options: ColumnOptions, is_tidy: bool) -> TimeColumns:
    if not is_tidy:
        return find_keys(table, options.time, options.series, options.cutoff)
    time = options.time or table.first_of(names.TARGET_DATES)
    series = options.series or table.first_of(names.SERIES)
    # With no other time, a column such as forecast_date is the outcome's own.
    has_time = time or table.first_of(TIME_NAMES)
    cutoff = options.cutoff or table.first_of(
        (CUTOFF, *(names.REFERENCE_DATES if has_time else ()))
    )
    return replace(find_keys(table, time, series, cutoff), inferred=False)


def _reserve(table: ForecastTable, options: ColumnOptions) -> None:
    for name, flag in options.row_columns().items():
        if column := table.find(name):
            if column == table.target:
                raise InputError(
                    f"{flag} takes a column that is known when the forecast is made, and "
                    f"{column!r} is the outcome. Name another."
                )
            table.reserved.add(column)


def _from_long(
    table: ForecastTable, keys: TimeColumns, long: names.LongColumns, options: ColumnOptions
) -> ForecastTable:
    for column in filter(None, (long.model, *keys.series_parts)):
        note_twins(table, column, table.labels(column))
    _settle_times(table, keys, list(filter(None, (long.model, long.level, long.output_type))))
    roles = {"models": long.model, "forecasts": long.values.columns[0]}
    roles |= {"series": keys.series, "cutoffs": keys.cutoff}
    said = (f"{role} in {column!r}" for role, column in roles.items() if column)
    if not (options.model_column and options.value):
        table.note(f"A long table, with {', '.join(said)}.", "--model-column and --value")
    return widened(table, keys, long, options)


def _settle_times(table: ForecastTable, keys: TimeColumns, apart: list[str]) -> None:
    """While the rows are in the file's order, which tells the two passes of a repeated hour."""
    if keys.time:
        for column, times in zip(
            (keys.time, keys.cutoff), read_times(table, keys, apart), strict=True
        ):
            if column and times:
                table.set_times(column, times)
