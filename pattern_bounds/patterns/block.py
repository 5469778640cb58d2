"""The block engine: many independent labelled collections."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns import notices, sections
from pattern_bounds.patterns.bounds import block_theorems
from pattern_bounds.patterns.candidates.partitions import Partitions
from pattern_bounds.patterns.data.given_losses import read_losses
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.losses import block as block_losses
from pattern_bounds.patterns.losses.block import BlockLosses
from pattern_bounds.patterns.losses.work import Effort
from pattern_bounds.patterns.options import BlockOptions
from pattern_bounds.patterns.problem import check_candidate_count, pose_problem, read_inputs
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Assumption, Notice
from pattern_bounds.selection import assemble
from pattern_bounds.selection.gate import gated
from pattern_bounds.selection.pattern_sections import Sampling
from pattern_bounds.selection.report import Data, Report
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.selection.unused import unused_options
from pattern_bounds.stats.covering import Metric, entropy_integral, loss_metric
from pattern_bounds.stats.projection import projected_limit
from pattern_bounds.stats.rademacher import rademacher_average
from pattern_bounds.stats.upper_limit import upper_limit


@dataclass(frozen=True)
class Evidence:
    """The losses, and what the report says beside them. `shift` is the zero function's loss."""

    names: list[str]
    losses: BlockLosses
    data: Data
    shift: Floats | None = None
    baseline: float | None = None
    thresholds: list[float] | None = None
    warnings: list[Notice] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    sections: dict[str, Any] = field(default_factory=dict)
    about_selected: dict[str, Any] = field(default_factory=dict)


def run(source: Source, options: BlockOptions) -> Report:
    table = read_table(source, options, nested=not options.losses)
    evidence = _given_losses(table, options) if options.losses else _scored(table, options)
    losses = evidence.losses.values
    risks, level = losses.mean(axis=0), options.delta / losses.shape[1]
    selected = assemble.best_first(risks)[0]
    rows = assemble.candidate_rows(
        evidence.names, risks, lambda k: upper_limit(losses[:, k], level), evidence.thresholds
    )
    assumptions = _assumptions(evidence)
    theorems = _theorems(evidence, float(risks[selected]), options)
    report = Report(
        schema_version=1,
        engine="block",
        delta=options.delta,
        data=evidence.data,
        selected=assemble.selected_row(
            rows[selected], assumptions, evidence.baseline, 1.0, **evidence.about_selected
        ),
        baseline_risk=evidence.baseline,
        largest_loss=1.0,
        candidates=rows,
        published=assemble.published_rows(theorems, assumptions, 1.0),
        assumptions=assumptions,
        warnings=(*evidence.warnings, *unused_options(options, evidence.data.fit_units)),
        config=options.with_defaults(evidence.settings),
        **evidence.sections,
    )
    risk, variance = float(risks[selected]), float(losses[:, selected].var())
    return gated(report, options.max_risk, lambda n: projected_limit(n, risk, variance, level))


def _given_losses(table: Table, options: BlockOptions) -> Evidence:
    check_candidate_count(len(table.columns) - (table.find(options.collection) is not None))
    names, values = read_losses(table, options.collection)
    data = assemble.data_section(
        table, table.rows, fit_units=0, certified_units=table.rows, exact=True
    )
    return Evidence(names, BlockLosses(values), data)


def _scored(table: Table, options: BlockOptions) -> Evidence:
    labels, pairs, _ = read_inputs(table, options)
    problem = pose_problem(labels, pairs, options)
    data, selector = problem.certified, options.selector
    _check_memory(data, len(problem.names), options)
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
    observed = sections.observed_pairs(candidates, selected, problem, options)
    sampling = _sampling(losses)
    return Evidence(
        problem.names,
        losses,
        assemble.data_section(
            table,
            len(problem.whole.collections),
            fit_units=len(problem.whole.collections) - n,
            certified_units=n,
            exact=sampling is None,
            further_guesses=problem.guesses,
        ),
        shift,
        float(block_losses.never_linking_losses(options.loss, selector, data).mean()),
        None if problem.thresholds is None else list(problem.thresholds),
        [
            *notices.low_precision(observed.pair_precision, options),
            *notices.grid_edge(problem.kind, problem.thresholds, selected),
            *notices.sampling_floor(sampling, n, float(risks[selected])),
            *notices.label_warnings(labels, options),
            *problem.warnings,
        ],
        problem.settings,
        problem.sections | ({} if sampling is None else {"sampling": sampling}),
        {"observed": observed},
    )


def _check_memory(data: Patterns, candidates: int, options: BlockOptions) -> None:
    if options.chosen_linkage == "closure":
        sections.check_matrix_size(len(data), "observations", candidates)
    elif options.selector == "pairs":
        sections.check_matrix_size(len(data.collections), "collections", candidates)
    else:
        sections.check_matrix_size(len(data.patterns), "patterns", candidates)


def _sampling(losses: BlockLosses) -> Sampling | None:
    if not losses.sampled_units:
        return None
    floor = 1 / math.sqrt(losses.samples + 1)
    return Sampling(size=losses.samples, floor=floor, units=losses.sampled_units)


def _assumptions(evidence: Evidence) -> tuple[Assumption, ...]:
    iid = (
        "The collections are independent draws from one source. The bound is on the expected loss "
        "of a new collection from it, so of the same range of sizes."
    )
    return (
        Assumption(id="iid-units", status="declared", text=iid),
        sections.fixed_candidates(len(evidence.names), evidence.data.fit_units, "collections"),
    )


def _theorems(evidence: Evidence, risk: float, options: BlockOptions) -> list[Theorem]:
    values, gaps = evidence.losses.values, evidence.losses.gaps
    shifted = values if evidence.shift is None else values - evidence.shift[:, None]
    score_entropy = None
    if gaps is not None:
        metric = Metric(
            values.shape[1], lambda k: np.sqrt(np.maximum(gaps.squared(k), 0)), gaps.cells
        )
        score_entropy = entropy_integral(metric)
    return block_theorems.published(
        risk,
        len(values),
        options.delta,
        rademacher=rademacher_average(shifted, stream(options.seed, "signs")).value,
        loss_entropy=entropy_integral(loss_metric(values)),
        score_entropy=score_entropy,
    )
