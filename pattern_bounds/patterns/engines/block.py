"""The block engine: many independent labelled collections."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.data.given_losses import read_losses
from pattern_bounds.patterns.engines.bounds import block_theorems
from pattern_bounds.patterns.engines.candidates.partitions import Partitions
from pattern_bounds.patterns.engines.losses import block as block_losses
from pattern_bounds.patterns.engines.losses.block import BlockLosses
from pattern_bounds.patterns.engines.losses.work import Effort, check_matrix_size
from pattern_bounds.patterns.engines.options import BlockOptions
from pattern_bounds.patterns.engines.pose import pose_problem
from pattern_bounds.patterns.engines.reporting import assumptions, notices, sections
from pattern_bounds.patterns.engines.reporting.poor_partition import block_remedies, poor_partition
from pattern_bounds.patterns.engines.saving import with_model_saved
from pattern_bounds.patterns.engines.sources.problem import (
    Defaults,
    Naming,
    Problem,
    check_candidate_count,
)
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice
from pattern_bounds.selection import assemble
from pattern_bounds.selection.gate import gated
from pattern_bounds.selection.pattern_sections import Observed
from pattern_bounds.selection.report import Data, Report
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.selection.unused import unused_options
from pattern_bounds.stats.covering import entropy_integral, loss_metric
from pattern_bounds.stats.limits import LIMITS
from pattern_bounds.stats.projection import projected_limit
from pattern_bounds.stats.rademacher import rademacher_average


@dataclass(frozen=True, kw_only=True)
class CollectionLosses:
    """The losses, and what the report says beside them. `shift` is the zero function's loss."""

    naming: Naming
    losses: BlockLosses
    data: Data
    shift: Floats | None = None
    baseline: float | None = None
    observed: Observed | None = None
    warnings: Sequence[Notice] = ()
    defaults: Defaults = field(default_factory=lambda: Defaults())


def run(source: Source, options: BlockOptions) -> Report:
    table = read_table(source, options, nested=not options.losses)
    if options.losses:
        return _report(_given_losses(table, options.collection), options)
    return with_model_saved(*certify(table, options), options.save_model)


def certify(table: Table, options: BlockOptions) -> tuple[Report, Problem]:
    problem = pose_problem(table, options)
    evidence = _scored(problem, options)
    optional = sections.optional_sections(problem, evidence.losses.sampling)
    return _report(evidence, options, **optional), problem


def _report(evidence: CollectionLosses, options: BlockOptions, **optional: Any) -> Report:
    losses, naming, limit = evidence.losses.values, evidence.naming, LIMITS[options.limit]
    risks, level = losses.mean(axis=0), options.delta / losses.shape[1]
    selected = assemble.best_first(risks)[0]
    rows = assemble.candidate_rows(
        naming.names, risks, lambda k: limit(losses[:, k], level), naming.thresholds, naming.labels
    )
    assumed = (
        assumptions.iid_collections(),
        assumptions.fixed_candidates(len(rows), evidence.data.fit_units, "collections"),
    )
    risk, variance = float(risks[selected]), float(losses[:, selected].var())
    observed = {} if evidence.observed is None else {"observed": evidence.observed}
    report = Report(
        schema_version=1,
        engine="block",
        delta=options.delta,
        data=evidence.data,
        selected=assemble.selected_row(rows[selected], assumed, evidence.baseline, 1.0, **observed),
        baseline_risk=evidence.baseline,
        largest_loss=1.0,
        candidates=rows,
        published=assemble.published_rows(_theorems(evidence, risk, options), assumed, 1.0),
        assumptions=assumed,
        warnings=(*evidence.warnings, *unused_options(options, evidence.data.fit_units)),
        config=options.with_defaults(evidence.defaults),
        **optional,
    )
    return gated(report, options.max_risk, lambda n: projected_limit(n, risk, variance, level))


def _given_losses(table: Table, collection: str) -> CollectionLosses:
    check_candidate_count(len(table.columns) - (table.find(collection) is not None))
    names, values = read_losses(table, collection)
    data = assemble.data_section(
        table, table.rows, fit_units=0, certified_units=table.rows, exact=True
    )
    return CollectionLosses(naming=Naming(names, names), losses=BlockLosses(values), data=data)


def _scored(problem: Problem, options: BlockOptions) -> CollectionLosses:
    data, selector = problem.certified, options.selector
    _check_memory(problem, options)
    candidates = block_losses.as_judged(problem.candidates, data)
    if options.loss == "bcubed":
        assert isinstance(candidates, Partitions)
        losses, shift = block_losses.bcubed_losses(candidates, data), None
    else:
        effort, rng = Effort(options.exact, options.samples), stream(options.seed, "sampled sets")
        losses = block_losses.subset_losses(candidates, selector, data, effort, rng)
        shift = block_losses.zero_function_losses(selector, data)
    risks, n = losses.values.mean(axis=0), len(data.collections)
    selected = assemble.best_first(risks)[0]
    observed = sections.observed_pairs(
        problem, candidates, selected, seed=options.seed, exact=options.exact
    )
    units, exact = len(problem.whole.collections), losses.sampling is None
    return CollectionLosses(
        naming=problem.naming,
        losses=losses,
        data=sections.data_section(problem, units, n, exact=exact),
        shift=shift,
        baseline=float(block_losses.never_linking_losses(options.loss, selector, data).mean()),
        observed=observed,
        warnings=[
            *poor_partition(observed, block_remedies(options.loss, selector), problem.unreached),
            *notices.grid_edge(problem, selected),
            *notices.sampling_floor(losses.sampling, n, float(risks[selected])),
            *notices.about_input(problem),
        ],
        defaults=problem.defaults,
    )


def _check_memory(problem: Problem, options: BlockOptions) -> None:
    data, candidates = problem.certified, len(problem.candidates)
    if options.chosen_linkage == "closure":
        check_matrix_size(len(data), "observations", candidates)
    elif options.selector == "pairs":
        check_matrix_size(len(data.collections), "collections", candidates)
    else:
        check_matrix_size(len(data.patterns), "patterns", candidates)


def _theorems(evidence: CollectionLosses, risk: float, options: BlockOptions) -> list[Theorem]:
    values = evidence.losses.values
    shifted = values if evidence.shift is None else values - evidence.shift[:, None]
    return block_theorems.published(
        risk,
        len(values),
        options.delta,
        rademacher=rademacher_average(shifted, stream(options.seed, "signs")).value,
        loss_entropy=entropy_integral(loss_metric(values)),
        score_entropy=evidence.losses.score_entropy(),
    )
