"""A learned model and two records in, their total match weight out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.features.kinds import ColumnKind
from pattern_bounds.patterns.matching.local.features.comparisons import (
    Agreement,
    Closeness,
    Feature,
    FieldComparison,
)
from pattern_bounds.patterns.matching.local.features.saved import POINTS_PER_UNIT, Learned
from pattern_bounds.patterns.matching.local.features.swaps import Swapped
from pattern_bounds.patterns.matching.local.features.text_comparisons import (
    Characters,
    Edits,
    Start,
    WordOverlap,
)

PAIRS_AT_ONCE = 2**18
SPELLED: tuple[ColumnKind, ...] = ("code", "date", "category", "text")


@dataclass(frozen=True)
class Way:
    """How a comparison is made, from this many columns of these kinds."""

    make: Callable[..., FieldComparison]
    kinds: tuple[ColumnKind, ...]
    columns: int = 1


# Saved models name these, so a name keeps its meaning for good.
COMPARISONS = {
    "closeness": Way(Closeness, ("number", "code", "date")),
    "agreement": Way(Agreement, SPELLED),
    "characters": Way(Characters, ("code", "date", "text")),
    "words": Way(WordOverlap, ("text",)),
    "start": Way(Start, ("text",)),
    "edits": Way(Edits, ("code", "date", "text")),
    "swapped": Way(Swapped, SPELLED, columns=2),
}


def is_applicable(model: Learned) -> bool:
    """Whether each term is a known comparison, of columns that suit it."""
    kinds = {column.name: column.kind for column in model.columns}
    return len(kinds) == len(model.columns) and all(
        (way := COMPARISONS.get(term.comparison)) is not None
        and len(term.columns) == way.columns
        and all(kinds.get(name) in way.kinds for name in term.columns)
        for term in model.terms
    )


def comparison_of(
    name: str, columns: Sequence[str], features: Mapping[str, Feature]
) -> FieldComparison:
    return COMPARISONS[name].make(*(features[column] for column in columns))


@dataclass(frozen=True)
class AppliedScore:
    comparisons: tuple[FieldComparison, ...]
    curves: Ints

    @classmethod
    def of(cls, model: Learned, features: Mapping[str, Feature]) -> Self:
        made = (comparison_of(term.comparison, term.columns, features) for term in model.terms)
        return cls(tuple(made), np.array([term.points for term in model.terms]))

    def __call__(self, left: Ints, right: Ints) -> Floats:
        """Log-odds that two observations share a pattern, had both answers been equally likely."""
        shape = np.broadcast_shapes(np.shape(left), np.shape(right))
        left, right = (np.broadcast_to(side, shape).ravel() for side in (left, right))
        points = np.zeros(len(left), dtype=self.curves.dtype)
        for start in range(0, len(left), PAIRS_AT_ONCE):
            some = slice(start, start + PAIRS_AT_ONCE)
            for compare, curve in zip(self.comparisons, self.curves, strict=True):
                points[some] += curve[compare(left[some], right[some])]
        return points.reshape(shape) / POINTS_PER_UNIT
