"""Scored pairs in, those that may be twins out: they differ in a name, and in little else.

No model can tell twins from a nickname, so such a pair is doubtful until answers say which it is.
"""

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.features.agreement import EMPTY_GRADE, UNALIKE_GRADE, graded
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.measures import TOP, FieldMeasure
from pattern_bounds.threads import in_threads, slices

# Such a pair's chance of being a match, and how many answers that guess is worth.
TWIN_CHANCE, GUESS_WORTH = 0.65, 3
# A name that differs in more than this share of the links, and this many, is merely noisy.
RARE_CONFLICT, FEW_CONFLICTS = 0.2, 60
LONGEST_NAME, COMMONEST_NAME = 12, 0.1
LOWEST_ODDS = -4.0
PAIRS_AT_ONCE = 2**16


def possible_twins(linking: Linking) -> tuple[Ints, Floats]:
    """The open ones among the candidate pairs, highest score first, and their chances."""
    compared, answers = linking.compared, linking.constraints.answers
    likely = np.flatnonzero(linking.odds > LOWEST_ODDS)
    names = [k for k, field in enumerate(compared.records.fields) if _holds_names(field)]
    if not names or not len(likely):
        return likely[:0], np.zeros(0)

    def judged(some: slice) -> tuple[Bools, Bools, Bools]:
        return _judged(compared.comparer, names, compared.levels.take(likely[some], axis=1))

    parts = zip(*in_threads(judged, slices(len(likely), PAIRS_AT_ONCE)), strict=True)
    differing, else_alike, one_conflict = (np.concatenate(own, axis=-1) for own in parts)
    answered = _judged(compared.comparer, names, compared.levels_of(answers.left, answers.right))
    chances = np.full(len(likely), np.nan)
    for differs, asked in zip(differing, answered[0] & answered[1], strict=True):
        if differs.sum() <= max(RARE_CONFLICT * len(likely), FEW_CONFLICTS):
            some, said = differs & else_alike, answers.same[asked]
            chance = (said.sum() + GUESS_WORTH * TWIN_CHANCE) / (len(said) + GUESS_WORTH)
            chances[some] = np.fmin(chances[some], chance)
    kept = np.flatnonzero(~np.isnan(chances) & (one_conflict | (linking.odds[likely] > 0)))
    ends = compared.left[likely[kept]], compared.right[likely[kept]]
    kept = kept[~linking.constraints.settled(*ends)]
    kept = kept[np.argsort(-linking.odds[likely[kept]], kind="stable")]
    return likely[kept], chances[kept]


def _judged(comparer: Comparer, names: list[int], levels: Ints) -> tuple[Bools, Bools, Bools]:
    """Whether pairs differ in each name, whether they mostly agree, and if in all but one field."""
    grades = graded(comparer, levels).grades
    conflicts = (grades <= UNALIKE_GRADE).sum(axis=0)
    agreements = (grades < EMPTY_GRADE).sum(axis=0) - conflicts
    differing = grades[names] < UNALIKE_GRADE
    for differs, place in zip(differing, names, strict=True):
        if (start := FieldMeasure(place, "start")) in comparer.comparisons:
            # An initial, or a shortened name, is no other name.
            differs &= levels[comparer.comparisons.index(start)] < TOP
    return differing, agreements >= 2 * conflicts, conflicts == 1


def _holds_names(field: Field) -> bool:
    if field.kind not in ("text", "category") or field.mean_length > LONGEST_NAME:
        return False
    letters_only = [not any(map(str.isdigit, text)) for text in field.texts[:200]]
    return field.collision <= COMMONEST_NAME and bool(np.mean(letters_only) > 0.5)
