"""The individual engine: one collection of independent patterns."""

from functools import cache, partial

import numpy as np

from pattern_bounds.patterns.data.labels import pooled_collections
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.bounds import individual_theorems
from pattern_bounds.patterns.engines.bounds.individual_certified import (
    PAIRINGS,
    false_link_limit,
    miss_limit,
)
from pattern_bounds.patterns.engines.bounds.projection import projected_individual
from pattern_bounds.patterns.engines.bounds.sizes import SizeLimit, declared_tail, size_limit
from pattern_bounds.patterns.engines.losses.individual import (
    IndividualLosses,
    individual_losses,
    never_linking_misses,
    shifted_losses,
)
from pattern_bounds.patterns.engines.losses.pairings import Pairings
from pattern_bounds.patterns.engines.losses.work import Effort, check_matrix_size
from pattern_bounds.patterns.engines.options import IndividualOptions
from pattern_bounds.patterns.engines.pose import pose_problem
from pattern_bounds.patterns.engines.reporting import assumptions, notices, sections
from pattern_bounds.patterns.engines.reporting.poor_partition import (
    individual_remedies,
    poor_partition,
)
from pattern_bounds.patterns.engines.sources.problem import Naming, Problem
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.files import write_all
from pattern_bounds.selection import assemble
from pattern_bounds.selection.gate import Projection, gated
from pattern_bounds.selection.pattern_sections import Part, Parts
from pattern_bounds.selection.report import Candidate, Report
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.selection.unused import unused_options
from pattern_bounds.stats.limits import LIMITS
from pattern_bounds.stats.rademacher import rademacher_average


def run(source: Source, options: IndividualOptions) -> Report:
    table = read_table(source, options, nested=True)
    report, problem = certify(table, options)
    if options.save_model is not None:
        from pattern_bounds.patterns.model.certified import model_of
        from pattern_bounds.patterns.model.file import model_bytes

        model = model_of(report, problem.model, table, problem.certified)
        write_all({options.save_model: model_bytes(model)})
    return report


def certify(table: Table, options: IndividualOptions) -> tuple[Report, Problem]:
    problem = pose_problem(table, options)
    collections, data = pooled_collections(problem.labels), problem.certified
    n, candidates, sizes = len(data.patterns), len(problem.candidates), data.patterns.sizes
    tail = declared_tail(options.tail_c, options.tail_rate, options.tail_from)
    size = size_limit(
        problem.labels, problem.whole, n, delta=options.delta, max_size=options.max_size, tail=tail
    )
    check_matrix_size(n, "patterns", candidates)

    pairings = Pairings(sizes, PAIRINGS, candidates, stream(options.seed, "pairings"))
    effort, rng = Effort(options.exact, options.samples), stream(options.seed, "sampled sets")
    losses = individual_losses(problem.candidates, options.selector, data, pairings, effort, rng)
    rows, selected, parts = _bounds(problem.naming, losses, pairings, size, options)
    del pairings  # the steps below need the room
    theorems = _theorems(losses, rows[selected].empirical_risk, data, size, options)
    exact, sampling = losses.exact, losses.sampling
    del losses
    observed = sections.observed_pairs(
        problem, problem.candidates, selected, seed=options.seed, exact=options.exact
    )

    counts = sections.data_section(problem, len(problem.whole.patterns), n, exact=exact)
    unconfirmed = problem.origin == "predicted" and not options.per_record
    assumed = (
        assumptions.iid_patterns(n),
        assumptions.fixed_candidates(candidates, counts.fit_units, "patterns"),
        assumptions.local_candidates(problem.origin, unconfirmed),
        size.assumption,
    )
    baseline = options.alpha * float(never_linking_misses(options.selector, sizes).mean())
    defaults = problem.defaults.copy()
    if tail is not None:
        defaults["tail_from"] = tail.start
    report = Report(
        schema_version=1,
        engine="individual",
        delta=options.delta,
        data=counts,
        selected=assemble.selected_row(
            rows[selected], assumed, baseline, 1.0, parts=parts, observed=observed
        ),
        baseline_risk=baseline,
        largest_loss=1.0,
        candidates=rows,
        published=assemble.published_rows(theorems, assumed, 1.0),
        assumptions=assumed,
        warnings=(
            *notices.non_local(unconfirmed),
            *notices.pooled(collections),
            *poor_partition(observed, individual_remedies(candidates), problem.unreached),
            *notices.grid_edge(problem, selected),
            *notices.about_input(problem),
            *unused_options(options, counts.fit_units),
        ),
        config=options.with_defaults(defaults),
        **sections.optional_sections(problem, sampling),
    )
    return gated(report, options.max_risk, _projection(problem, parts, size, options)), problem


def _bounds(
    naming: Naming,
    losses: IndividualLosses,
    pairings: Pairings,
    size: SizeLimit,
    options: IndividualOptions,
) -> tuple[tuple[Candidate, ...], int, Parts]:
    """Every candidate's row, the position of the selected one, and its two parts."""
    (n, candidates), alpha, delta = losses.misses.shape, options.alpha, options.delta
    miss_risks = losses.empirical_misses.mean(axis=0)
    link_risks = np.minimum(losses.link_risks, 1)
    risks, limit = alpha * miss_risks + (1 - alpha) * link_risks, LIMITS[options.limit]

    @cache
    def parts(k: int) -> Parts:
        miss = miss_limit(losses.misses[:, k], delta, candidates, size.eta, limit)
        link = false_link_limit(
            pairings.link_rates(k),
            pairings.pair_sizes,
            n=n,
            max_size=size.size,
            delta=delta,
            candidates=candidates,
            eta=size.eta,
            limit=limit,
        )
        return Parts(miss=_part(miss_risks[k], miss), false_link=_part(link_risks[k], link))

    def bound(k: int) -> float:
        return min(1.0, alpha * parts(k).miss.bound + (1 - alpha) * parts(k).false_link.bound)

    selected = assemble.best_first(risks)[0]
    rows = assemble.candidate_rows(naming.names, risks, bound, naming.thresholds, naming.labels)
    return rows, selected, parts(selected)


def _part(risk: float, limit: float) -> Part:
    return Part(empirical_risk=float(risk), bound=max(limit, float(risk)))


def _theorems(
    losses: IndividualLosses,
    risk: float,
    data: Patterns,
    size: SizeLimit,
    options: IndividualOptions,
) -> list[Theorem]:
    shifted = shifted_losses(losses, options.alpha, options.selector, data.patterns.sizes)
    return individual_theorems.published(
        len(shifted),
        options.delta,
        options.alpha,
        max_size=size.size,
        tail=size.tail,
        observations=len(data),
        empirical=risk,
        quasi_rademacher=rademacher_average(shifted, stream(options.seed, "signs")).value,
        candidates=shifted.shape[1],
        exact=losses.exact,
    )


def _projection(
    problem: Problem, parts: Parts, size: SizeLimit, options: IndividualOptions
) -> Projection:
    return partial(
        projected_individual,
        miss=parts.miss.empirical_risk,
        false_link=parts.false_link.empirical_risk,
        alpha=options.alpha,
        delta=options.delta,
        candidates=len(problem.candidates),
        max_size=size.size,
        weight=float(problem.certified.patterns.sizes.mean()) / size.size,
    )
