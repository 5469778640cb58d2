"""`mixing`: a table and options in; the report of its bounds out."""

from typing import Any

from pattern_bounds.reading.load import Source
from pattern_bounds.selection.assemble import (
    best_first,
    candidate_rows,
    data_section,
    published_rows,
    selected_row,
)
from pattern_bounds.selection.gate import gated
from pattern_bounds.selection.report import Report
from pattern_bounds.selection.unused import unused_options
from pattern_bounds.series.data.assumptions import choice_assumptions
from pattern_bounds.series.data.columns import DEFAULT_TARGET, find_baseline
from pattern_bounds.series.data.layouts.read import read_layout
from pattern_bounds.series.data.steps import mean_of_complete
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.keys import TimeColumns
from pattern_bounds.series.data.times.timeline import Timeline, read_timeline
from pattern_bounds.series.mixing.bounds.certifier import Certifier, floors_of
from pattern_bounds.series.mixing.bounds.projection import projection_of
from pattern_bounds.series.mixing.bounds.published import published_theorems
from pattern_bounds.series.mixing.candidates import score
from pattern_bounds.series.mixing.dependence.declared import declared_beta
from pattern_bounds.series.mixing.dependence.drift import check_drift
from pattern_bounds.series.mixing.dependence.refute import check_beta
from pattern_bounds.series.mixing.leads import leads_of, ragged_losses
from pattern_bounds.series.mixing.options import MixingOptions
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries, certified_sample
from pattern_bounds.series.mixing.sections.assumptions import assumptions_of
from pattern_bounds.series.mixing.sections.diagnostics import approximate_of, diagnostics_of
from pattern_bounds.series.mixing.sections.notices import (
    dependence_notices,
    loss_notices,
    time_notices,
)


def run(source: Source, options: MixingOptions) -> Report:
    beta, matrix_guesses = declared_beta(options, options)
    table, keys = read_layout(source, options, options)
    timeline = _timeline(table, keys, options)
    scored = score(table, timeline, options, beta)
    rival = find_baseline(scored.names, options.baseline)
    # Taken first, since the sample blanks each row that any candidate lacks.
    ragged = ragged_losses(scored.losses) if rival is not None else None
    sample = certified_sample(table, timeline, scored, beta, options.lags, options.delta)

    risks = sample.largest * mean_of_complete(sample.losses)
    best = best_first(risks)
    selected = best[0]
    floors = floors_of(sample, best)
    certifier = Certifier(sample, options.limit, floors)
    candidates = candidate_rows(scored.names, risks, certifier.bound)
    layout = certifier.layout(selected)

    check = check_beta(sample.losses, selected, sample.dependence.beta)
    drift = check_drift(sample.losses, selected, beta)
    assumptions = assumptions_of(sample, check, drift, options.lags)
    assumptions += choice_assumptions(options.baseline, list(options.row_columns().values()))
    warnings = (
        *dependence_notices(sample, check, drift, bool(floors), layout.blocks),
        *loss_notices(sample, selected),
        *time_notices(timeline, sample, options.lags),
        *unused_options(options, scored.fit_steps),
    )

    constant_risk = sample.baseline_risk()
    # A field that stays unset is left out of the JSON.
    optional: dict[str, Any] = {}
    in_order = timeline.times is not None or not options.independent
    if in_order and (naive_risk := sample.naive_risk(timeline)) is not None:
        optional["naive_risk"] = naive_risk
    if rival is not None:
        optional["leads"], doubts = leads_of(
            sample, rival, best, options.lags, options.limit, ragged
        )
        # The warning about long memory already gives the same advice.
        warnings += () if floors else doubts
    theorems = published_theorems(sample, selected, options.seed)
    capped = {"capped_share": sample.capped_share(selected)}
    report = Report(
        schema_version=1,
        engine="mixing",
        delta=options.delta,
        data=data_section(
            table.file,
            timeline.steps,
            fit_units=scored.fit_steps,
            certified_units=len(sample.losses),
            exact=True,
            further_guesses=matrix_guesses,
        ),
        selected=selected_row(
            candidates[selected], assumptions, constant_risk, sample.largest, **capped
        ),
        baseline_risk=constant_risk,
        largest_loss=sample.largest,
        candidates=candidates,
        published=published_rows(theorems, assumptions, sample.largest, with_layout=True),
        assumptions=assumptions,
        warnings=warnings,
        config=_config(options, timeline, sample),
        layout=layout,
        sensitivity=certifier.sensitivity(selected, float(risks[selected]), options.delta),
        approximate=approximate_of(sample, selected, options.seed),
        diagnostics=diagnostics_of(sample, selected, check, timeline),
        **optional,
    )
    if options.max_risk is None:
        return report
    return gated(report, options.max_risk, None if floors else projection_of(sample, selected))


def _timeline(table: ForecastTable, keys: TimeColumns, options: MixingOptions) -> Timeline:
    values = (table.target or DEFAULT_TARGET, *(options.predictions or ()))
    timeline = read_timeline(table, keys, values, options.duplicates, may_average=True)
    if keys.time is None and not options.independent:
        table.note("No column holds times, so the rows are taken in file order.", "--time")
    return timeline


def _config(options: MixingOptions, timeline: Timeline, sample: CertifiedSeries) -> dict[str, Any]:
    """The options with the defaults that this run took filled in."""
    defaults = {
        **sample.scored.defaults,
        "duplicates": timeline.duplicates,
        "r": None if options.beta1 is None else 1.0,
    }
    unset = {name: value for name, value in defaults.items() if getattr(options, name) is None}
    return options.model_copy(update=unset).recorded()
