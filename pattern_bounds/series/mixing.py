"""The mixing engine: bounds for a stationary β-mixing series."""

from typing import Any

from pattern_bounds.reading.load import Source, read_table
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
from pattern_bounds.series.data.keys import find_keys
from pattern_bounds.series.data.steps import mean_of_complete
from pattern_bounds.series.data.timeline import Timeline, read_timeline
from pattern_bounds.series.dependence.drift import check_drift
from pattern_bounds.series.dependence.refute import check_beta
from pattern_bounds.series.long_run.beta import declared_beta
from pattern_bounds.series.long_run.notices import (
    assumptions_of,
    check_notices,
    loss_notices,
    time_notices,
)
from pattern_bounds.series.long_run.projection import projection_of
from pattern_bounds.series.long_run.published import published_theorems
from pattern_bounds.series.long_run.sample import Sample, certified_sample
from pattern_bounds.series.long_run.sections import (
    Certifier,
    approximate_of,
    diagnostics_of,
    sensitivity_of,
)
from pattern_bounds.series.long_run.sources import score
from pattern_bounds.series.options import MixingOptions


def run(source: Source, options: MixingOptions) -> Report:
    beta, matrix_guesses = declared_beta(options, options)
    table = read_table(source, options)
    keys = find_keys(table, options.time, options.series, options.cutoff)
    values = (options.target or "y", *(options.predictions or ()))
    timeline = read_timeline(table, keys, values, options.duplicates, may_average=True)
    scored = score(table, timeline, options, beta)
    sample = certified_sample(table, timeline, scored, beta, options)

    risks = sample.largest * mean_of_complete(sample.losses)
    selected = best_first(risks)[0]
    certifier = Certifier(sample)
    candidates = candidate_rows(scored.names, risks, certifier.bound)
    baseline = sample.baseline_risk()

    check = check_beta(sample.losses, selected, sample.dependence.beta)
    drift = check_drift(sample.losses, selected, beta)
    assumptions = assumptions_of(sample, check, drift, options.lags)
    warnings = (
        *check_notices(sample, check, drift),
        *loss_notices(sample, selected),
        *time_notices(table, timeline, sample, options.lags),
        *unused_options(options, scored.fit_steps),
    )
    theorems = published_theorems(sample, selected, options.seed)
    capped = {"capped_share": sample.capped_share(selected)}
    report = Report(
        schema_version=1,
        engine="mixing",
        delta=options.delta,
        data=data_section(
            table,
            timeline.steps,
            fit_units=scored.fit_steps,
            certified_units=len(sample.losses),
            exact=True,
            further_guesses=matrix_guesses,
        ),
        selected=selected_row(
            candidates[selected], assumptions, baseline, sample.largest, **capped
        ),
        baseline_risk=baseline,
        largest_loss=sample.largest,
        candidates=candidates,
        published=published_rows(theorems, assumptions, sample.largest, with_layout=True),
        assumptions=assumptions,
        warnings=warnings,
        config=_config(options, timeline, sample),
        layout=certifier.layout(selected),
        sensitivity=sensitivity_of(sample, selected, float(risks[selected]), options.delta),
        approximate=approximate_of(sample, selected, options.seed),
        diagnostics=diagnostics_of(sample, selected, check, timeline),
    )
    if options.max_risk is None:
        return report
    return gated(report, options.max_risk, projection_of(sample, selected))


def _config(options: MixingOptions, timeline: Timeline, sample: Sample) -> dict[str, Any]:
    """The options with the defaults that this run took filled in."""
    defaults = {
        **sample.scored.defaults,
        "duplicates": timeline.duplicates,
        "r": None if options.beta1 is None else 1.0,
    }
    unset = {name: value for name, value in defaults.items() if getattr(options, name) is None}
    return options.model_copy(update=unset).recorded()
