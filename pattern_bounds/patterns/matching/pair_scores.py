"""Coordinates or listed pairs in, a score of any pair out. Higher means more alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints

ABSENT = -np.inf
# Nanoseconds for one pair: a distance, each of its coordinates, and a search among listed pairs.
DISTANCE_COST, COORDINATE_COST, LOOKUP_COST = 15, 5, 80


@dataclass(frozen=True)
class PairScore:
    """`cost` is the rough time per pair in nanoseconds.

    Where only some pairs have a score, `listed` holds their two ends and the rest are ABSENT.
    """

    of: Callable[[Ints, Ints], Floats]
    cost: float
    listed: tuple[Ints, Ints] | None = None
    is_negated_distance: bool = False


def negated_distance(columns: list[Floats]) -> PairScore:
    def score(left: Ints, right: Ints) -> Floats:
        squares = np.zeros(len(left))
        for column in columns:
            gaps = column[left] - column[right]
            squares += np.square(gaps, out=gaps)
        return np.negative(np.sqrt(squares, out=squares), out=squares)

    return PairScore(
        score, DISTANCE_COST + COORDINATE_COST * len(columns), is_negated_distance=True
    )


def listed_scores(left: Ints, right: Ints, scores: Floats, observations: int) -> PairScore:
    """The pairs must be distinct and sorted, with left < right."""
    # A last key above all others gives every search somewhere to land.
    keys = np.append(left * observations + right, observations**2)
    values = np.append(scores, ABSENT)

    def score(first: Ints, second: Ints) -> Floats:
        wanted = np.minimum(first, second) * observations + np.maximum(first, second)
        found = np.searchsorted(keys, wanted)
        return np.where(keys[found] == wanted, values[found], ABSENT)

    return PairScore(score, LOOKUP_COST, listed=(left, right))
