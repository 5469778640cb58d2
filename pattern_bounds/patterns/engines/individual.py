"""The individual engine: one collection of independent patterns."""

from functools import partial

from pattern_bounds.patterns.data.labels import pooled_collections
from pattern_bounds.patterns.engines.bounds.individual_certified import PAIRINGS
from pattern_bounds.patterns.engines.bounds.projection import projected_individual
from pattern_bounds.patterns.engines.bounds.sizes import SizeLimit, declared_tail, size_limit
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.individual_bounds import IndividualBounds
from pattern_bounds.patterns.engines.losses.every_threshold import MOST_TRUE_PAIRS, EveryThreshold
from pattern_bounds.patterns.engines.losses.individual import (
    individual_losses,
    never_linking_misses,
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
from pattern_bounds.patterns.engines.saving import with_model_saved
from pattern_bounds.patterns.engines.sources.problem import Problem
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.selection import assemble
from pattern_bounds.selection.gate import Projection, gated
from pattern_bounds.selection.pattern_sections import Parts
from pattern_bounds.selection.report import Report
from pattern_bounds.selection.unused import unused_options


def run(source: Source, options: IndividualOptions) -> Report:
    table = read_table(source, options, nested=True)
    return with_model_saved(*certify(table, options), options.save_model)


def certify(table: Table, options: IndividualOptions) -> tuple[Report, Problem]:
    problem = pose_problem(table, options)
    collections, data = pooled_collections(problem.labels), problem.certified
    n, sizes = len(data.patterns), data.patterns.sizes
    tail = declared_tail(options.tail_c, options.tail_rate, options.tail_from)
    size = size_limit(
        problem.labels, problem.whole, n, delta=options.delta, max_size=options.max_size, tail=tail
    )
    every, is_all = None, options.thresholds == "all"
    if is_all:
        problem, every = _with_best_threshold(problem, options)
    candidates = len(problem.candidates)
    check_matrix_size(n, "patterns", candidates)

    pairings = _pairings(problem, options)
    # The complexity of all thresholds is that of the exact losses, so no pattern is sampled.
    effort = Effort(options.exact, options.samples if every is None else MOST_TRUE_PAIRS)
    rng = stream(options.seed, "sampled sets")
    losses = individual_losses(problem.candidates, options.selector, data, pairings, effort, rng)
    bounds = IndividualBounds(losses, pairings, sizes, size, every, options)
    rows, selected, parts = bounds.certified(problem.naming)
    theorems = bounds.published(selected, rows[selected].empirical_risk)
    exact, sampling = losses.exact, losses.sampling
    del bounds, losses, pairings, every  # the steps below need the room
    observed = sections.observed_pairs(
        problem, problem.candidates, selected, seed=options.seed, exact=options.exact
    )

    counts = sections.data_section(problem, len(problem.whole.patterns), n, exact=exact)
    unconfirmed = problem.origin == "predicted" and not options.per_record
    assumed = (
        assumptions.iid_patterns(n),
        assumptions.fixed_candidates(None if is_all else candidates, counts.fit_units, "patterns"),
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
            *([] if is_all else notices.grid_edge(problem, selected)),
            *notices.about_input(problem),
            *unused_options(options, counts.fit_units),
        ),
        config=options.with_defaults(defaults),
        **sections.optional_sections(problem, sampling),
    )
    return gated(report, options.max_risk, _projection(problem, parts, size, options)), problem


def _pairings(problem: Problem, options: IndividualOptions) -> Pairings:
    """The same seed gives the same partners, whatever the candidates."""
    sizes, rng = problem.certified.patterns.sizes, stream(options.seed, "pairings")
    return Pairings(sizes, PAIRINGS, len(problem.candidates), rng)


def _with_best_threshold(
    problem: Problem, options: IndividualOptions
) -> tuple[Problem, EveryThreshold]:
    assert isinstance(problem.candidates, Thresholded)
    partners = _pairings(problem, options).partners
    every = EveryThreshold(problem.candidates.score, problem.certified, partners)
    return problem.cut_at(every.shown_cuts(options.alpha, exact=options.exact)), every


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
