"""Comparison vectors and their labels in, match weights out.

The model is a logistic regression that adds up one rising curve for each comparison.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.features.measures import TOP, UNKNOWN, FieldMeasure, Measure
from pattern_bounds.patterns.matching.learn.logistic import Regression
from pattern_bounds.randomness import stream

# A curve is straight between these levels. Saved models rely on them.
KNOTS: dict[Measure, tuple[int, ...]] = {
    "spelling": (0, 30, 50, 65, 80, 90, 99, 100),
    "rarity": (0, 12, 30, 45, 60, 100),
    "start": (0, 30, 99, 100),
    "contained": (0, 30, 60, 90, 100),
    "covered": (0, 30, 60, 90, 100),
    "words": (0, 25, 45, 70, 100),
    "numbers": (0, 50, 100),
    "closeness": (0, 6, 12, 20, 30, 45, 100),
    "gap": (20, 32, 44, 56, 68, 80, 99, 100),
    "cosine": (0, 15, 30, 45, 60, 75, 90, 100),
    "codes": (0, 50, 80, 100),
}
MOST_EXAMPLES = 8000
DIGITS = 3


@dataclass(frozen=True)
class Curves:
    """For each comparison, its weight at each knot and then where it is UNKNOWN."""

    comparisons: Sequence[FieldMeasure]
    weights: Sequence[Sequence[float]]
    base: float

    @cached_property
    def _tables(self) -> Floats:
        tables = np.empty((len(self.weights), UNKNOWN + 1))
        for table, comparison, weights in zip(tables, self.comparisons, self.weights, strict=True):
            table[:] = np.interp(np.arange(UNKNOWN + 1), KNOTS[comparison.measure], weights[:-1])
            table[UNKNOWN] = weights[-1]
        return tables

    def terms(self, levels: Ints) -> Iterator[Floats]:
        """What each comparison in turn adds to each pair's log-odds."""
        return (table.take(row) for table, row in zip(self._tables, levels, strict=True))

    def shifted(self, odds: float) -> "Curves":
        return replace(self, base=round(self.base + float(odds), DIGITS))

    def __call__(self, levels: Ints) -> Floats:
        odds = np.full(levels.shape[1], float(self.base))
        for term in self.terms(levels):
            odds += term
        return odds


@dataclass(frozen=True)
class TrainingPairs:
    """`labels` are chances of a match. `offsets` are log-odds that the curves need not explain."""

    levels: Ints
    labels: Floats
    weights: Floats
    offsets: Floats

    @classmethod
    def sampled(
        cls, levels: Ints, labels: Floats, odds: Floats, most: int = MOST_EXAMPLES
    ) -> "TrainingPairs":
        """Matches, and pairs whose rough log-odds are high, are kept. A few stand for the rest."""
        chances = np.clip(expit(odds + 3) + labels, 0.02, 1)
        chances *= min(1, most / max(chances.sum(), 1))
        kept = np.flatnonzero(stream(0, "training pairs").random(len(labels)) < chances)
        return cls(levels[:, kept], labels[kept], 1 / chances[kept], np.zeros(len(kept)))

    @classmethod
    def alike(cls, levels: Ints, label: float, weight: float) -> "TrainingPairs":
        """Pairs of one label, which have this weight between them."""
        ones = np.ones(levels.shape[1])
        return cls(levels, label * ones, weight * ones / len(ones), 0 * ones)

    def __add__(self, other: "TrainingPairs") -> "TrainingPairs":
        both = zip(vars(self).values(), vars(other).values(), strict=True)
        return TrainingPairs(*(np.concatenate(parts, axis=-1) for parts in both))


def fit_curves(
    comparisons: Sequence[FieldMeasure],
    pairs: TrainingPairs,
    penalty: float,
    prior: Curves | None = None,
    start: Curves | None = None,
) -> Curves:
    """Ridge regression on each curve's rises, none of them negative, about those of `prior`.

    The search begins at `start`, which only saves time.
    """
    bases = [
        _basis(KNOTS[comparison.measure], row, pairs)
        for comparison, row in zip(comparisons, pairs.levels, strict=True)
    ]
    at_knots = [
        basis[[*KNOTS[comparison.measure], UNKNOWN]]
        for comparison, basis in zip(comparisons, bases, strict=True)
    ]
    blocks = [basis[row] for basis, row in zip(bases, pairs.levels, strict=True)]
    design = np.hstack([*blocks, np.ones((len(pairs.labels), 1), dtype=np.float32)])
    ends = np.cumsum([basis.shape[1] for basis in bases])
    lowest = np.zeros(design.shape[1])
    lowest[ends - 1] = lowest[-1] = -1000
    slopes = np.zeros(len(lowest)) if prior is None else _slopes_of(prior, at_knots)
    first = slopes if start is None else _slopes_of(start, at_knots)
    # A level that no pair has keeps its weight.
    used = np.r_[np.ptp(design[:, :-1], axis=0) > 0, True]
    offsets = pairs.offsets + (design[0] * slopes)[~used].sum()
    problem = Regression(
        design[:, used], pairs.labels, pairs.weights, offsets, slopes[used], penalty
    )
    slopes[used] = problem.solved(first[used], lowest[used])
    *own, base = np.split(slopes, ends)
    weights = [
        (basis * slope).sum(axis=1).round(DIGITS).tolist()
        for basis, slope in zip(at_knots, own, strict=True)
    ]
    return Curves(comparisons, weights, round(float(base[0]), DIGITS))


def _slopes_of(curves: Curves, at_knots: Sequence[Floats]) -> Floats:
    slopes, base = [], curves.base
    for weights, basis in zip(curves.weights, at_knots, strict=True):
        rises = np.maximum(np.diff(weights[:-1]), 0)
        middle = weights[0] - (basis[0, :-1] * rises).sum()
        slopes += [*rises, weights[-1] - middle]
        base += middle
    return np.array([*slopes, base])


def _basis(knots: tuple[int, ...], levels: Ints, pairs: TrainingPairs) -> Floats:
    """By level: a ramp between each two knots, and a mark for UNKNOWN."""
    ramps = np.clip((np.arange(TOP + 1)[:, None] - knots[:-1]) / np.diff(knots), 0, 1)
    # Centred between the classes, so that an empty cell is neutral unless the pairs show otherwise.
    seen = [
        np.bincount(levels, pairs.weights * share, UNKNOWN + 1)[: TOP + 1] + 1e-9
        for share in (pairs.labels, 1 - pairs.labels)
    ]
    middle = (seen[0] / seen[0].sum() + seen[1] / seen[1].sum()) / 2
    basis = np.zeros((UNKNOWN + 1, len(knots)), dtype=np.float32)
    basis[: TOP + 1, :-1] = ramps - middle @ ramps
    basis[UNKNOWN, -1] = 1
    return basis
