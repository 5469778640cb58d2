"""A backtest and the options in; what the user has declared, and warnings about that, out."""

from collections.abc import Iterator

from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Assumption, Notice
from pattern_bounds.series.compare.backtest import Backtest
from pattern_bounds.series.compare.judging.checks import error_autocorrelation
from pattern_bounds.series.compare.options import CompareOptions
from pattern_bounds.series.data.assumptions import choice_assumptions
from pattern_bounds.series.data.checks import crossing_notices
from pattern_bounds.series.data.forecasts import Forecasts
from pattern_bounds.series.data.times.timeline import Timeline


def assumptions_of(
    backtest: Backtest, options: CompareOptions, together: bool
) -> Iterator[Assumption]:
    when, data = "at its cutoff", backtest.sample.data
    if backtest.cells.timeline.cutoffs is None:
        when = f"{counted(options.horizon or 1, 'step')} before its outcome (--horizon)"
    texts = {
        "no-lookahead": f"Each forecast was made {when}, from what was known then.",
        "fixed-candidates": "No model, setting or row was chosen by these outcomes.",
        "independent-series": options.independent_series
        and "The series are independent, and none leads another.",
        "loss-range": options.losses and f"No loss could have exceeded {data.largest:g}.",
        "missing-forecasts": data.absent.any() and "A missing forecast was missing from the start.",
        "growing-file": "Reruns only add origins, and change no outcome, model or setting.",
    }
    for name, text in texts.items():
        if isinstance(text, str):
            is_false = together and name == "independent-series"
            yield Assumption(id=name, status="contradicted" if is_false else "declared", text=text)
    yield from choice_assumptions(options.baseline, list(options.row_columns().values()))


def setting_notices(backtest: Backtest, options: CompareOptions) -> Iterator[Notice]:
    cells, forecasts, origins = backtest.cells, backtest.forecasts, backtest.sample.origins
    timeline = cells.timeline
    if timeline.clash is not None and options.duplicates is None:
        text = (
            f"{cells.table.place(timeline.clash)} has the series, time and cutoff of another row, "
            "and other values. Such rows were averaged. If they are of two series, give --series."
        )
        yield Notice(id="repeated-rows", text=text)
    if options.is_gated and origins.overlap > origins.first_overlap:
        text = (
            f"The overlap grew from {origins.first_overlap:,} to {origins.overlap:,} origins "
            "within this file. If you rerun the gate as it grows, fix the most with --streams."
        )
        yield Notice(id="changing-overlap", text=text)
    if options.independent_series and timeline.keys.series is None:
        yield _unused("--independent-series", "no column names a series (--series)")
    if forecasts is None:
        return
    loss = forecasts.loss.name
    if options.is_gated and options.loss is None and loss in ("brier", "zero-one"):
        text = f"Later rows could change the default loss. Fix it with --loss {loss}."
        yield Notice(id="changing-loss", text=text)
    if options.level and all(level != options.level for _, level in forecasts.intervals):
        yield _unused("--level", "no interval has that level, or lacks one")
    if forecasts.points and forecasts.intervals:
        yield from crossing_notices(map(cells.quantiles, forecasts.intervals.values()))
    if timeline.cutoffs is None and not (options.horizon or options.streams) and loss != "zero-one":
        yield from _horizon_notices(forecasts, timeline)


def _horizon_notices(forecasts: Forecasts, timeline: Timeline) -> Iterator[Notice]:
    sign = None
    if found := error_autocorrelation(forecasts.truth, forecasts.values, timeline):
        sign = f"Even the best model's errors have an autocorrelation of {found:.2f}"
    elif forecasts.intervals and timeline.keys.columns == ("timestamp", "item_id"):
        sign = "AutoGluon's forecasts have no cutoff"
    if sign:
        text = f"{sign}. If they reach several steps ahead, no verdict holds: give --horizon."
        yield Notice(id="horizon-unknown", text=text)


def _unused(flag: str, reason: str) -> Notice:
    return Notice(id="unused-option", text=f"{flag} had no effect: {reason}.")
