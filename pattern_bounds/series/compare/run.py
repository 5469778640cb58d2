"""`compare`: was one forecaster's lead over another more than luck? No stationarity is assumed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.report.result import Notice
from pattern_bounds.series.compare import notices
from pattern_bounds.series.compare.bands import INTERVALS_DRAWN, coverage_band, lead_bands
from pattern_bounds.series.compare.coverage import coverage_of, interval_hits
from pattern_bounds.series.compare.gate import gate_of
from pattern_bounds.series.compare.options import CompareOptions
from pattern_bounds.series.compare.pairs import (
    beaten,
    leads_of,
    pairs_of,
    refuse_too_many,
)
from pattern_bounds.series.compare.result import Band, Comparison, Coverage, ModelScore
from pattern_bounds.series.compare.scoring.grouping import group_rows
from pattern_bounds.series.compare.scoring.history import naive_scales
from pattern_bounds.series.compare.scoring.origins import find_origins
from pattern_bounds.series.compare.scoring.rows import presence_of_forecasts, presence_of_losses
from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.compare.scoring.scores import score_forecasts, score_losses
from pattern_bounds.series.data.checks import Cells
from pattern_bounds.series.data.columns import DEFAULT_TARGET, find_baseline, loss_columns
from pattern_bounds.series.data.forecasts import Forecasts, read_forecasts
from pattern_bounds.series.data.predictions import read_losses
from pattern_bounds.series.data.quantiles import columns_by_model
from pattern_bounds.series.data.times.cutoffs import refuse_unnamed_cutoff, unexplained_repeat
from pattern_bounds.series.data.times.keys import find_keys
from pattern_bounds.series.data.times.timeline import read_timeline


def run(source: Source, options: CompareOptions) -> Comparison:
    sample = _sample(_cells(source, options), options)
    names, scores = sample.names, sample.scores
    coverage, coverage_bands = _coverage(sample, options)
    if len(names) == 1 and not coverage:
        raise InputError(
            f"{sample.cells.table.name} has one model, {names[0]!r}, and no prediction interval to "
            "check. Add a column of a baseline's forecasts, or bound its loss with 'pbound mixing'."
        )

    pairs = pairs_of(scores.mean_losses, find_baseline(names, options.baseline))
    limits = sample.limits(options.delta, len(pairs))
    leads = leads_of(scores, limits, names, pairs)
    skipped = dict(zip(names, sample.presence.skipped(sample.origins.begun), strict=True))
    barred = set() if options.allow_skips else {name for name in names if skipped[name]}
    out = beaten(leads, barred)
    models = [
        ModelScore(name=name, mean_loss=loss, contender=name not in out, skipped=skipped[name])
        for name, loss in zip(names, scores.mean_losses, strict=True)
    ]

    asked: dict[str, Any] = {}
    if options.min_lead is not None:
        projected = partial(limits.origins_to_pass, scores.lead(*pairs[0]))
        asked["gate"] = gate_of(leads, options.min_lead, scores.observed, barred, projected)
    if options.plot is not None:
        asked["bands"] = (*lead_bands(sample, limits, pairs[: len(names) - 1]), *coverage_bands)
    data, config = sample.data(), _config(sample, options)
    return Comparison(
        schema_version=1,
        engine="compare",
        delta=options.delta,
        data=data,
        layout=sample.layout(),
        models=tuple(models),
        leads=tuple(leads),
        coverage=tuple(coverage),
        assumptions=notices.assumptions_of(
            config.get("horizon"),
            options.independent_series,
            config["max_loss"] if options.losses else None,
            data.dropped_rows,
        ),
        warnings=(
            *notices.row_notices(data, models, options.allow_skips),
            *notices.cap_notices(leads, names, scores.uncapped),
            *_setting_notices(sample, options),
        ),
        config=config,
        **asked,
    )


def _cells(source: Source, options: CompareOptions) -> Cells:
    table = read_table(source, options)
    keys = find_keys(table, options.time, options.series, options.cutoff)
    values = (options.target or DEFAULT_TARGET, *(options.predictions or ()))
    # By the names alone, so that a refusal does not wait for the numbers.
    others = [name for name in table.columns if name not in (*keys.columns, table.find(values[0]))]
    models = options.predictions or columns_by_model(others, options.level)
    refuse_too_many(len(models), options.baseline is not None, table.rows)
    # Rows of one time may move together, so they are never taken for successive steps.
    keys = replace(keys, inferred=False)
    if keys.cutoff is None and options.horizon is None:
        refuse_unnamed_cutoff(table, keys, others)
    timeline = read_timeline(table, keys, values, options.duplicates, may_average=True)
    if timeline.clash is not None and keys.cutoff is None and options.duplicates is None:
        raise unexplained_repeat(table.place(timeline.clash))
    return Cells(table, timeline)


def _sample(cells: Cells, options: CompareOptions) -> ScoredRows:
    table, timeline, forecasts = cells.table, cells.timeline, None
    if options.losses:
        names = tuple(loss_columns(table, timeline))
        losses = list(read_losses(table, timeline, names, options.max_loss or 1.0).T)
        presence = presence_of_losses(losses)
    else:
        forecasts = read_forecasts(table, timeline, options)
        if not forecasts.loss.quantiles:
            cells.moderate(forecasts.target, forecasts.truth)
            for name, values in zip(forecasts.names, forecasts.values, strict=True):
                cells.moderate(name, values)
        names, presence = forecasts.names, presence_of_forecasts(forecasts.truth, forecasts.values)
    origins = find_origins(
        cells, presence.complete, presence.observed, options.horizon, options.streams
    )
    streams = min(origins.overlap, origins.count)
    refuse_too_many(len(names), options.baseline is not None, table.rows, streams)
    grouping = group_rows(origins, timeline.series if options.independent_series else None)
    if forecasts is None:
        scores = score_losses(grouping, losses, options.max_loss or 1.0)
    else:
        scale = _scale(cells, forecasts, options)
        scores = score_forecasts(grouping, forecasts.loss, forecasts.truth, forecasts.values, scale)
    return ScoredRows(cells, names, presence, origins, scores, forecasts)


def _scale(cells: Cells, forecasts: Forecasts, options: CompareOptions) -> Floats | None:
    if options.history is None:
        return None
    if forecasts.loss.name in ("brier", "zero-one"):
        raise InputError(
            f"The loss for this data is {forecasts.loss.name}, which has no units for --history to "
            "scale. Leave it out, or give --loss absolute."
        )
    history = read_table(options.history, options, role="history")
    power = 2 if forecasts.loss.name == "squared" else 1
    scale = naive_scales(
        cells, history, forecasts.target, options.season or 1, options.horizon or 1, power
    )
    cells.table.guesses.extend(history.guesses)
    return scale


def _coverage(sample: ScoredRows, options: CompareOptions) -> tuple[list[Coverage], list[Band]]:
    coverage: list[Coverage] = []
    bands: list[Band] = []
    if sample.forecasts is not None:
        limits = sample.limits(options.delta, len(sample.forecasts.intervals))
        for hits in interval_hits(sample.cells, sample.forecasts, sample.scores.grouping):
            coverage.append(coverage_of(hits, limits))
            if options.plot is not None and len(bands) < INTERVALS_DRAWN:
                bands.append(coverage_band(sample, limits, hits))
    return coverage, bands


def _setting_notices(sample: ScoredRows, options: CompareOptions) -> Iterator[Notice]:
    timeline, forecasts = sample.cells.timeline, sample.forecasts
    if timeline.clash is not None and options.duplicates is None:
        yield notices.clash_notice(sample.cells.table.place(timeline.clash))
    if forecasts:
        yield from notices.low_cap_notices(options.max_loss, sample.scores.mean_losses)
    if options.min_lead is not None:
        guessed = forecasts.loss.name if forecasts and options.loss is None else None
        yield from notices.gate_notices(sample.origins, guessed)
    if options.independent_series and timeline.keys.series is None:
        yield notices.unused_notice("--independent-series", "no column names a series (--series)")
    if forecasts and options.level and all(key[1] != options.level for key in forecasts.intervals):
        yield notices.unused_notice("--level", "no interval has that level, or lacks one")


def _config(sample: ScoredRows, options: CompareOptions) -> dict[str, Any]:
    """The options with the defaults that this run took filled in."""
    taken: dict[str, Any] = {"streams": sample.origins.overlap}
    if sample.cells.timeline.cutoffs is None:
        taken["horizon"] = options.horizon or 1
    if sample.forecasts is None:
        taken["max_loss"] = options.max_loss or 1.0
    else:
        taken |= {"target": sample.forecasts.target, "loss": sample.forecasts.loss.name}
    if options.history is not None:
        taken["season"] = options.season or 1
    return options.model_copy(update=taken).recorded()
