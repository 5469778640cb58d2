"""Scored pairs in, those that may be twins out: they differ in a name, and in little else.

No model can tell twins from a nickname, so such a pair is doubtful until answers say which it is.
"""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.features.agreement import EMPTY_GRADE, UNALIKE_GRADE, graded
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.measures import TOP, FieldMeasure

# Such a pair's chance of being a match, and how many answers that guess is worth.
TWIN_CHANCE, GUESS_WORTH = 0.65, 3
# A name that differs in more than this share of the links, and this many, is merely noisy.
RARE_CONFLICT, FEW_CONFLICTS = 0.2, 60
LONGEST_NAME, COMMONEST_NAME = 12, 0.1
LOWEST_ODDS = -4.0


def possible_twins(linking: Linking) -> tuple[Ints, Floats]:
    """The open ones among the candidate pairs, highest score first, and their chances."""
    compared, answers = linking.compared, linking.constraints.answers
    likely = np.flatnonzero(linking.odds > LOWEST_ODDS)
    likely = likely[np.argsort(-linking.odds[likely], kind="stable")]
    answered = compared.levels_of(answers.left, answers.right)
    levels = np.hstack([compared.levels[:, likely], answered])
    grades = graded(compared.comparer, levels).grades
    conflicts = (grades <= UNALIKE_GRADE).sum(axis=0)
    agreements = (grades < EMPTY_GRADE).sum(axis=0) - conflicts
    chances = np.full(len(likely), np.nan)
    for place, field in enumerate(compared.records.fields):
        if not _holds_names(field):
            continue
        differs = grades[place] < UNALIKE_GRADE
        if (start := FieldMeasure(place, "start")) in compared.comparer.comparisons:
            # An initial, or a shortened name, is no other name.
            differs &= levels[compared.comparer.comparisons.index(start)] < TOP
        if differs[: len(likely)].sum() <= max(RARE_CONFLICT * len(likely), FEW_CONFLICTS):
            some, asked = np.split(differs & (agreements >= 2 * conflicts), [len(likely)])
            said = answers.same[asked]
            chance = (said.sum() + GUESS_WORTH * TWIN_CHANCE) / (len(said) + GUESS_WORTH)
            chances[some] = np.fmin(chances[some], chance)
    settled = linking.constraints.settled(compared.left[likely], compared.right[likely])
    kept = (
        ~np.isnan(chances)
        & ~settled
        & ((conflicts[: len(likely)] == 1) | (linking.odds[likely] > 0))
    )
    return likely[kept], chances[kept]


def _holds_names(field: Field) -> bool:
    if field.kind not in ("text", "category") or field.mean_length > LONGEST_NAME:
        return False
    letters_only = [not any(map(str.isdigit, text)) for text in field.texts[:200]]
    return field.collision <= COMMONEST_NAME and bool(np.mean(letters_only) > 0.5)
