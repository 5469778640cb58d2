"""Learns the pair score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.learned.columns import ColumnUse, choose_columns, comparisons_of
from pattern_bounds.patterns.learned.comparisons import Comparison
from pattern_bounds.patterns.learned.model import POINTS_PER_UNIT, Examples, learn_curves
from pattern_bounds.patterns.learned.split import FitSplit, Pairs
from pattern_bounds.patterns.learned.thresholds import choose_thresholds
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table

TRUE_DRAWS = 12_000
FALSE_DRAWS = 150_000
PAIRS_AT_ONCE = 2**18
WITHOUT_LEARNING = "or give candidates that need no learning, such as --pairs or --predicted"


@dataclass(frozen=True)
class LearnedScore:
    thresholds: tuple[float, ...]
    columns: tuple[ColumnUse, ...]
    warnings: tuple[tuple[str, str], ...]
    comparisons: tuple[Comparison, ...]
    curves: Ints

    def score(self, left: Ints, right: Ints) -> Floats:
        """Log-odds that two observations share a pattern, had both answers been equally likely."""
        shape = np.broadcast_shapes(np.shape(left), np.shape(right))
        left, right = (np.broadcast_to(side, shape).ravel() for side in (left, right))
        points = np.zeros(len(left), dtype=np.int32)
        for start in range(0, len(left), PAIRS_AT_ONCE):
            some = slice(start, start + PAIRS_AT_ONCE)
            for compare, curve in zip(self.comparisons, self.curves, strict=True):
                points[some] += curve[compare(left[some], right[some])]
        return points.reshape(shape) / POINTS_PER_UNIT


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
) -> LearnedScore:
    """Learn from the observations marked `fit`. `rows` gives each observation's row of the table.

    `reserved` maps the columns that must not be features to the reason.
    """
    split = FitSplit.of(patterns, collections, fit)
    true_pairs, false_pairs = split.true_pairs(TRUE_DRAWS, rng), split.false_pairs(FALSE_DRAWS, rng)
    _require_both_kinds(true_pairs, false_pairs)
    choice = choose_columns(table, rows, split, features, reserved)
    owned = [
        (cells.name, compare)
        for cells in tracked(choice.used, "Preparing columns")
        for compare in comparisons_of(cells, split, true_pairs)
    ]
    comparisons = tuple(compare for _, compare in owned)
    true, false = _compared(comparisons, true_pairs), _compared(comparisons, false_pairs)
    curves = learn_curves(true, false, rng)
    weights = dict.fromkeys((name for name, _ in owned), 0.0)
    for (name, _), lift in zip(owned, _lifts(true, false, curves), strict=True):
        weights[name] += lift
    return LearnedScore(
        thresholds=choose_thresholds(true, false, curves),
        columns=choice.uses(weights),
        warnings=choice.warnings,
        comparisons=comparisons,
        curves=curves,
    )


def _require_both_kinds(true_pairs: Pairs, false_pairs: Pairs) -> None:
    if not len(true_pairs.shares):
        raise InputError(
            "No score can be learned: no two records of the fit split share a pattern. "
            f"Check --pattern, raise --fit-share, {WITHOUT_LEARNING}."
        )
    if not len(false_pairs.shares):
        raise InputError(
            "No score can be learned: no collection of the fit split holds two patterns. "
            f"Check --pattern, raise --fit-share, {WITHOUT_LEARNING}."
        )


def _compared(comparisons: Sequence[Comparison], pairs: Pairs) -> Examples:
    steps = tracked(comparisons, "Comparing fit pairs")
    return Examples(np.array([compare(pairs.left, pairs.right) for compare in steps]), pairs.shares)


def _lifts(true: Examples, false: Examples, curves: Ints) -> list[float]:
    """How much more each comparison adds to a true pair's score than to a false one's."""
    true_mean, false_mean = (
        (pairs.points(curves) * pairs.shares).sum(axis=1) for pairs in (true, false)
    )
    return ((true_mean - false_mean) / POINTS_PER_UNIT).tolist()
