"""From a table and the options to the candidates and the data that certifies them."""

from dataclasses import replace

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.labels import Labels, read_labels
from pattern_bounds.patterns.data.split import FEWEST_PATTERNS, FitSplit
from pattern_bounds.patterns.engines.candidates.scorer import load_functions
from pattern_bounds.patterns.engines.options import BlockOptions, PatternOptions
from pattern_bounds.patterns.engines.sources.from_columns import (
    by_distance,
    by_partitions,
    by_scorer,
)
from pattern_bounds.patterns.engines.sources.from_pairs import by_pairs
from pattern_bounds.patterns.engines.sources.problem import Problem, check_candidate_count
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import Table


def pose_problem(table: Table, options: PatternOptions) -> Problem:
    check_candidate_count(len(options.predicted or options.listed_thresholds or ()))
    pairs = true_pairs = None
    if options.pairs is not None:
        pairs = read_table(options.pairs, options, role="pairs")
    if options.true_pairs is not None:
        true_pairs = read_table(options.true_pairs, options, role="true-pairs")
    collection = options.collection if isinstance(options, BlockOptions) else None
    labels = read_labels(
        table,
        pattern=options.pattern,
        collection=collection,
        id=options.id,
        source=options.source,
        no_label=options.no_label,
        unlabelled=options.unlabelled,
        true_pairs=true_pairs,
        pairs=pairs,
    )
    if collection is None:
        _check_enough_patterns(labels)
    split = FitSplit(
        "collections" if collection else "patterns", options.chosen_fit_share, options.seed
    )
    problem = _candidates(labels, pairs, split, options)
    if true_pairs is None:
        return problem
    return replace(problem, side_guesses=[*true_pairs.guesses, *problem.side_guesses])


def _candidates(
    labels: Labels, pairs: Table | None, split: FitSplit, options: PatternOptions
) -> Problem:
    features, linkage = options.features, options.chosen_linkage
    thresholds = options.listed_thresholds
    if options.predicted is not None:
        return by_partitions(labels, options.predicted)
    if options.scorer is not None:
        return by_scorer(labels, load_functions(options.scorer), features, thresholds)
    if pairs is not None:
        return by_pairs(
            labels, pairs, score=options.score, thresholds=thresholds, linkage=linkage, split=split
        )
    if features is not None and thresholds is not None and not options.learns:
        return by_distance(labels, features, thresholds, linkage)
    from pattern_bounds.patterns.engines.sources.from_learning import by_learning

    return by_learning(
        labels, features=features, linkage=linkage, split=split, thorough=options.is_thorough
    )


def _check_enough_patterns(labels: Labels) -> None:
    patterns, column = int(labels.pattern.max()) + 1, labels.pattern_column
    if patterns < FEWEST_PATTERNS:
        where, flag = (
            (f" in the column {column!r}", "--pattern") if column else ("", "--true-pairs")
        )
        raise InputError(
            f"The bound needs at least {FEWEST_PATTERNS} patterns, and {labels.table.name} has "
            f"{patterns}{where}. Add data, or check {flag}."
        )
