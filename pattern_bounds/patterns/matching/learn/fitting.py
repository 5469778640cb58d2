"""Candidate pairs and their labels in, match weights out, with what is known of any records."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.features.measures import TOP, UNKNOWN, FieldMeasure
from pattern_bounds.patterns.matching.learn.curves import Curves, TrainingPairs, fit_curves

KNOWN_WEIGHT = 10.0
# Learned log-odds are too sure of themselves, by about this factor.
OVERCONFIDENCE = 1.5
# With fewer records than this, the full penalty would outweigh all their pairs.
FEW_RECORDS = 300
COSINE = FieldMeasure(None, "cosine")


@dataclass(frozen=True)
class Learning:
    """If `paired`, a record seldom has two matches in one table, so its rivals count."""

    curves: Curves
    paired: bool


def fit_to(
    compared: ComparedPairs,
    pairs: TrainingPairs,
    prior: Curves | None = None,
    start: Curves | None = None,
) -> Curves:
    """However few matches there are, a record's exact copy is one, and an empty record has none."""
    copies = compared.copy_levels
    filled = (copies != UNKNOWN).mean(axis=0)
    empty = np.full((len(copies), 1), UNKNOWN, dtype=np.uint8)
    empty[compared.comparer.comparisons.index(COSINE)] = 0
    pairs += TrainingPairs.alike(copies[:, filled >= np.median(filled)], 1, KNOWN_WEIGHT)
    pairs += TrainingPairs.alike(empty, 0, KNOWN_WEIGHT)
    penalty = float(np.clip(len(compared.records) / FEW_RECORDS, 0.05, 1))
    return fit_curves(compared.comparer.comparisons, pairs, penalty, prior, start)


def cosines(compared: ComparedPairs) -> Floats:
    return compared.levels[compared.comparer.comparisons.index(COSINE)] * 1.0


def rough_odds(compared: ComparedPairs) -> Floats:
    """Good enough to tell which pairs to keep in a sample."""
    return (cosines(compared) - TOP / 2) / 8
