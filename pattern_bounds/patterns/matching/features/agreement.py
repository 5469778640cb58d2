"""Comparison vectors in, one grade of agreement for each field out, as Fellegi and Sunter use."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.measures import (
    LEVELS_PER_NAT,
    UNKNOWN,
    WORD_SCALE,
    FieldMeasure,
    Measure,
)

# The similarities at which a grade ends. The next grade is equality, and the last an empty cell.
GRADE_ENDS = (42, 52, 62, 72, 80, 88, 99.5)
EQUAL, EMPTY_GRADE = len(GRADE_ENDS), len(GRADE_ENDS) + 1
# Grades up to this are more than a typing error apart.
UNALIKE_GRADE = 3
# Two numbers' similarity, by the level of their gap.
GAP_LEVELS, GAP_SIMILARITIES = (30, 60, 85, 100), (0, 60, 85, 100)
LONG = 13
STOCK_PHRASES = 5


@dataclass(frozen=True)
class FieldGrades:
    """Fields by pairs. The rarity of an equal value, and that of the shared words, are in nats."""

    grades: Ints
    rarity: Floats
    words: Floats

    def __getitem__(self, pairs: Ints) -> "FieldGrades":
        return FieldGrades(self.grades[:, pairs], self.rarity[:, pairs], self.words[:, pairs])


def graded(comparer: Comparer, levels: Ints) -> FieldGrades:
    shape = len(comparer.fields), levels.shape[1]
    found = FieldGrades(np.empty(shape, np.uint8), *np.zeros((2, *shape), np.float32))
    for place, field in enumerate(comparer.fields):

        def level(measure: Measure, place: int = place) -> Floats:
            row = levels[comparer.comparisons.index(FieldMeasure(place, measure))]
            return np.where(row == UNKNOWN, np.float32("nan"), row)

        if field.kind == "number":
            similarity: Floats = np.interp(level("gap"), GAP_LEVELS, GAP_SIMILARITIES)
        else:
            similarity = level("spelling")
        if field.kind == "text":
            # Words in another order or column are near, but never equal.
            found_anywhere = np.minimum(0.6 * level("contained") + 0.4 * level("covered") + 15, 95)
            similarity = np.fmax(similarity, found_anywhere)
            found.words[place] = np.fmax(level("words") / WORD_SCALE, 0) ** 2
            if field.mean_length >= LONG and field.mean_words >= 2:
                # Stock phrases make long texts look alike, and another house number is no slip.
                capped = np.fmin(similarity, found_anywhere + STOCK_PHRASES)
                similarity = np.where(similarity < GRADE_ENDS[-2], capped, similarity)
                other_number = (level("numbers") == 0) & (similarity < GRADE_ENDS[-1])
                similarity[other_number] = np.minimum(similarity[other_number], 70)
        rarity = level("closeness" if field.kind == "number" else "rarity")
        found.rarity[place] = np.fmax(rarity, 0) / LEVELS_PER_NAT
        grades = np.sum([similarity >= end for end in GRADE_ENDS], axis=0, dtype=np.uint8)
        found.grades[place] = np.where(np.isnan(similarity), EMPTY_GRADE, grades)
    return found
