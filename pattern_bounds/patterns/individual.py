"""The individual engine: one collection of independent patterns."""

from functools import cache, partial

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.patterns import notices, sections
from pattern_bounds.patterns.bounds import individual_theorems
from pattern_bounds.patterns.bounds.individual_certified import (
    PAIRINGS,
    false_link_limit,
    miss_limit,
)
from pattern_bounds.patterns.bounds.projection import projected_individual
from pattern_bounds.patterns.data.labels import Labels, pooled_collections
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.data.split import FEWEST_PATTERNS
from pattern_bounds.patterns.losses.individual import (
    IndividualLosses,
    individual_losses,
    never_linking_misses,
    zero_function_misses,
)
from pattern_bounds.patterns.losses.pairings import Pairings
from pattern_bounds.patterns.losses.work import Effort
from pattern_bounds.patterns.options import IndividualOptions
from pattern_bounds.patterns.problem import Problem, pose_problem, read_inputs
from pattern_bounds.patterns.sizes import SizeLimit, size_limit
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.report.result import Assumption
from pattern_bounds.selection import assemble
from pattern_bounds.selection.gate import gated
from pattern_bounds.selection.pattern_sections import Part, Parts, Sampling
from pattern_bounds.selection.report import Candidate, Report
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.selection.unused import unused_options
from pattern_bounds.stats.rademacher import rademacher_average

LOCALITY = {
    "pairs": "Each pair's score, and whether it is listed, depends on its two records alone: no "
    "top-k blocking, and no clustering of the whole file.",
    "predicted": "Each predicted value comes from its own record alone.",
    "scorer": "The scorer looks only at the set it is given, and remembers nothing between calls.",
    "distance": "A distance depends on its two records alone, as does each feature on its own.",
    "learned": "The learned score compares two records alone, and each feature describes one.",
}


def run(source: Source, options: IndividualOptions) -> Report:
    labels, pairs, _ = read_inputs(read_table(source, options, nested=True), options)
    _check_enough(labels)
    collections = pooled_collections(labels)
    problem = pose_problem(labels, pairs, options)
    data, alpha = problem.certified, options.alpha
    sizes = data.patterns.sizes
    limit = size_limit(labels, problem.whole, len(sizes), options)
    sections.check_matrix_size(len(sizes), "patterns", len(problem.names))

    pairings = Pairings(sizes, PAIRINGS, len(problem.names), stream(options.seed, "pairings"))
    effort, rng = Effort(options.exact, options.samples), stream(options.seed, "sampled sets")
    losses = individual_losses(problem.candidates, options.selector, data, pairings, effort, rng)
    rows, selected, parts = _certify(problem, losses, pairings, limit, options)

    assumptions = _assumptions(problem, limit, options)
    theorems = _theorems(losses, rows[selected].empirical_risk, data, limit, options)
    observed = sections.observed_pairs(problem.candidates, selected, problem, options)
    baseline = alpha * float(never_linking_misses(options.selector, sizes).mean())
    extras, settings = dict(problem.sections), dict(problem.settings)
    if losses.sampled_units:
        extras["sampling"] = Sampling(size=losses.samples, floor=0.0, units=losses.sampled_units)
    if limit.tail is not None:
        settings["tail_from"] = limit.tail.start
    report = Report(
        schema_version=1,
        engine="individual",
        delta=options.delta,
        data=assemble.data_section(
            labels.table,
            len(problem.whole.patterns),
            fit_units=len(problem.whole.patterns) - len(sizes),
            certified_units=len(sizes),
            exact=losses.exact,
            further_guesses=problem.guesses,
        ),
        selected=assemble.selected_row(
            rows[selected], assumptions, baseline, 1.0, parts=parts, observed=observed
        ),
        baseline_risk=baseline,
        largest_loss=1.0,
        candidates=rows,
        published=assemble.published_rows(theorems, assumptions, 1.0),
        assumptions=assumptions,
        warnings=(
            *notices.non_local(options),
            *notices.pooled(collections),
            *notices.low_precision(observed.pair_precision, options),
            *notices.grid_edge(problem.kind, problem.thresholds, selected),
            *notices.label_warnings(labels, options),
            *problem.warnings,
            *unused_options(options, len(problem.whole.patterns) - len(sizes)),
        ),
        config=options.with_defaults(settings),
        **extras,
    )
    projection = partial(
        projected_individual,
        miss=parts.miss.empirical_risk,
        false_link=parts.false_link.empirical_risk,
        alpha=alpha,
        delta=options.delta,
        candidates=len(rows),
        max_size=limit.size,
        weight=float(sizes.mean()) / limit.size,
    )
    return gated(report, options.max_risk, projection)


def _check_enough(labels: Labels) -> None:
    patterns = int(labels.pattern.max()) + 1
    if patterns < FEWEST_PATTERNS:
        raise InputError(
            f"The bound needs at least {FEWEST_PATTERNS} patterns, and {labels.table.name} has "
            f"{patterns} in the column {labels.pattern_column!r}. Add data, or check --pattern."
        )


def _certify(
    problem: Problem,
    losses: IndividualLosses,
    pairings: Pairings,
    limit: SizeLimit,
    options: IndividualOptions,
) -> tuple[tuple[Candidate, ...], int, Parts]:
    """Every candidate's row, the position of the selected one, and its two parts."""
    (n, candidates), alpha, delta = losses.misses.shape, options.alpha, options.delta
    miss_risks = losses.empirical_misses.mean(axis=0)
    link_risks = np.minimum(losses.empirical_links.mean(axis=0), 1)
    risks = alpha * miss_risks + (1 - alpha) * link_risks

    @cache
    def parts(k: int) -> Parts:
        miss = miss_limit(losses.misses[:, k], delta, candidates, limit.eta)
        link = false_link_limit(
            pairings.link_rates(k),
            pairings.pair_sizes,
            n=n,
            max_size=limit.size,
            delta=delta,
            candidates=candidates,
            eta=limit.eta,
        )
        return Parts(miss=_part(miss_risks[k], miss), false_link=_part(link_risks[k], link))

    def bound(k: int) -> float:
        return min(1.0, alpha * parts(k).miss.bound + (1 - alpha) * parts(k).false_link.bound)

    selected = assemble.best_first(risks)[0]
    rows = assemble.candidate_rows(problem.names, risks, bound, problem.thresholds)
    return rows, selected, parts(selected)


def _part(risk: float, limit: float) -> Part:
    return Part(empirical_risk=float(risk), bound=max(limit, float(risk)))


def _assumptions(
    problem: Problem, limit: SizeLimit, options: IndividualOptions
) -> tuple[Assumption, ...]:
    n = len(problem.certified.patterns)
    iid = (
        "The patterns are independent draws from one source. The bound is on the expected loss in "
        f"a new collection of the same size, {n:,} patterns; in a larger one, pair precision falls."
    )
    unconfirmed = problem.kind == "predicted" and not options.per_record
    locality = LOCALITY[problem.kind] + (" Declare it with --per-record." if unconfirmed else "")
    return (
        Assumption(id="iid-units", status="declared", text=iid),
        sections.fixed_candidates(len(problem.names), len(problem.whole.patterns) - n, "patterns"),
        Assumption(
            id="local-candidates", status="estimated" if unconfirmed else "declared", text=locality
        ),
        limit.assumption,
    )


def _theorems(
    losses: IndividualLosses,
    risk: float,
    data: Patterns,
    limit: SizeLimit,
    options: IndividualOptions,
) -> list[Theorem]:
    alpha = options.alpha
    zero_function = zero_function_misses(options.selector, data.patterns.sizes)
    shifted: Floats = alpha * (losses.empirical_misses - zero_function[:, None])
    shifted += (1 - alpha) * losses.empirical_links
    return individual_theorems.published(
        len(shifted),
        options.delta,
        alpha,
        max_size=limit.size,
        tail=limit.tail,
        observations=len(data),
        empirical=risk,
        quasi_rademacher=rademacher_average(shifted, stream(options.seed, "signs")).value,
        candidates=shifted.shape[1],
        exact=losses.exact,
    )
