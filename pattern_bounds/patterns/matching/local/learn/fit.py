"""A labelled table and its fit split in, the local score and its thresholds out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.local.features.comparisons import Feature, FieldComparison
from pattern_bounds.patterns.matching.local.features.saved import POINTS_PER_UNIT, Learned, Term
from pattern_bounds.patterns.matching.local.learn.columns import ColumnUse, choose_columns
from pattern_bounds.patterns.matching.local.learn.curves import Examples, learn_curves
from pattern_bounds.patterns.matching.local.learn.monotone import learn_rising_curves
from pattern_bounds.patterns.matching.local.learn.score import (
    COMPARISONS,
    AppliedScore,
    comparison_of,
)
from pattern_bounds.patterns.matching.local.learn.split import Pairs, TrainingRecords
from pattern_bounds.patterns.matching.local.learn.summaries import summarise, swapped_columns
from pattern_bounds.patterns.matching.local.learn.thresholds import choose_thresholds
from pattern_bounds.patterns.matching.local.search.from_features import similar_pairs
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table

TRUE_DRAWS = 12_000
FALSE_DRAWS = 150_000
PLAIN = ("closeness", "agreement", "characters", "words")
THOROUGH = (*PLAIN, "start", "edits", "swapped")
PLAIN_COST, THOROUGH_COST = 200, 400  # nanoseconds for one column of one pair
MOST_THOROUGH_COMPARISONS = 400
MORE_LABELS = "or label more patterns"
WITHOUT_LEARNING = "or give candidates that need no learning, such as --pairs or --predicted"


@dataclass(frozen=True)
class LearnedScore:
    """`score` is the `model`, applied to the observations. `cost` is nanoseconds a pair."""

    model: Learned
    score: AppliedScore
    cost: float
    thresholds: tuple[float, ...]
    columns: tuple[ColumnUse, ...]
    warnings: tuple[tuple[str, str], ...]


def learn_score(
    table: Table,
    rows: Ints,
    patterns: Ints,
    collections: Ints,
    fit: Bools,
    *,
    features: Sequence[str] | None,
    reserved: Mapping[str, str],
    rng: np.random.Generator,
    thorough: bool = False,
) -> LearnedScore:
    """Learn from the observations marked `fit`. `rows` gives each observation's row of the table.

    `reserved` maps the columns that must not be features to the reason.
    """
    split = TrainingRecords.of(patterns, collections, fit)
    true_pairs, false_pairs = split.true_pairs(TRUE_DRAWS, rng), split.false_pairs(FALSE_DRAWS, rng)
    _require_both_kinds(true_pairs, false_pairs, MORE_LABELS if thorough else WITHOUT_LEARNING)
    choice = choose_columns(table, rows, split, features, reserved, thorough)
    used = {
        values.name: Feature(summarise(values, split, true_pairs), values)
        for values in tracked(choice.used, "Preparing columns")
    }
    plan = _plan(THOROUGH if thorough else PLAIN, list(used.values()), true_pairs)
    if thorough:
        _require_few(len(plan), len(used))
        near = similar_pairs(used.values(), split.members, split.collections)
        false_pairs = split.with_near_misses(false_pairs, *near, FALSE_DRAWS, rng)
    comparisons = tuple(comparison_of(name, columns, used) for name, columns in plan)
    true, false = _compared(comparisons, true_pairs), _compared(comparisons, false_pairs)
    curves = (learn_rising_curves if thorough else learn_curves)(true, false, rng)
    terms = tuple(
        Term(comparison=name, columns=columns, points=curve)
        for (name, columns), curve in zip(plan, curves.tolist(), strict=True)
    )
    weights = dict.fromkeys(used, 0.0)
    for term, lift in zip(terms, _lifts(true, false, curves), strict=True):
        for name in term.columns:
            weights[name] += lift / len(term.columns)
    return LearnedScore(
        model=Learned(columns=tuple(feature.learned for feature in used.values()), terms=terms),
        score=AppliedScore(comparisons, curves),
        cost=(THOROUGH_COST if thorough else PLAIN_COST) * len(used),
        thresholds=choose_thresholds(true, false, curves),
        columns=choice.uses(weights),
        warnings=choice.warnings,
    )


def _plan(
    names: Sequence[str], features: Sequence[Feature], true_pairs: Pairs
) -> list[tuple[str, tuple[str, ...]]]:
    """Each comparison to make, and of which columns."""
    plan: list[tuple[str, tuple[str, ...]]] = [
        (name, (feature.learned.name,))
        for feature in features
        for name in names
        if COMPARISONS[name].columns == 1 and feature.learned.kind in COMPARISONS[name].kinds
    ]
    if "swapped" in names:
        plan += [("swapped", columns) for columns in swapped_columns(features, true_pairs)]
    return plan


def _require_few(comparisons: int, columns: int) -> None:
    if comparisons > MOST_THOROUGH_COMPARISONS:
        raise InputError(
            f"These {columns} columns need {comparisons:,} comparisons, and the thorough score "
            f"makes at most {MOST_THOROUGH_COMPARISONS}. Name fewer columns with --features."
        )


def _require_both_kinds(true_pairs: Pairs, false_pairs: Pairs, way_out: str) -> None:
    if not len(true_pairs.shares):
        raise InputError(
            "No score can be learned: no two records of the fit split share a pattern. "
            f"Check --pattern, raise --fit-share, {way_out}."
        )
    if not len(false_pairs.shares):
        raise InputError(
            "No score can be learned: no collection of the fit split holds two patterns. "
            f"Check --pattern, raise --fit-share, {way_out}."
        )


def _compared(comparisons: Sequence[FieldComparison], pairs: Pairs) -> Examples:
    steps = tracked(comparisons, "Comparing fit pairs")
    return Examples(np.array([compare(pairs.left, pairs.right) for compare in steps]), pairs.shares)


def _lifts(true: Examples, false: Examples, curves: Ints) -> list[float]:
    """How much more each comparison adds to a true pair's score than to a false one's."""
    true_mean, false_mean = (
        np.array([(points * pairs.shares).sum() for points in pairs.points(curves)])
        for pairs in (true, false)
    )
    return ((true_mean - false_mean) / POINTS_PER_UNIT).tolist()
