"""Compared pairs in, each one's chance of being a match out, with no labels.

This is the model of Fellegi and Sunter (1969) with term frequencies, fitted by EM. Alone, it takes
any look-alikes for matches: a household, or the branches of a firm. So pairs that conflict in some
fields count only as far as the pairs with no conflict can account for them.
"""

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.features.agreement import (
    EMPTY_GRADE,
    EQUAL,
    UNALIKE_GRADE,
    FieldGrades,
    graded,
)
from pattern_bounds.patterns.matching.learn.conflicts import ConflictPatterns
from pattern_bounds.patterns.matching.learn.field_roles import (
    MANY_PAIRS,
    holds_codes,
    unreliable,
    variants,
)

ROUNDS = 8
# How often a match has each grade, and how many pairs that first guess is worth.
USUAL_GRADES, GUESS_WORTH = np.array([0.03, 0.01, 0.02, 0.03, 0.04, 0.07, 0.15, 0.65]), 50
USUAL_LINKS = 0.3
# Grades that this share of unequal random pairs stay within are one grade: that of chance.
BY_CHANCE = 0.95
# The words of a text are not independent.
WORDS_WORTH = 0.6
# A small table understates how rare its values are, so this many other records are imagined.
IMAGINED_RECORDS = 50
# With so few fields, a near copy would be no likelier to match than not.
FEW_FIELDS_WORTH = {1: 1.6, 2: 1.3}
HOPELESS, SURE = -6.0, 3.0
MOSTLY, OFTEN_NEAR = 0.6, 0.15
# For each look-alike pair that shows a conflict, this many show none.
UNSEEN_LOOK_ALIKES = 0.2
MOST_UNSEEN = 0.06  # for each record
NEAR_COPY_GRADE = EQUAL - 0.3
# Cells of this many words are prose, such as a message or a note.
PROSE = 20
# In nats: an equal date this rare is no coincidence.
RARE_DATE = 4.0


def match_chances(compared: ComparedPairs) -> Floats:
    model = _MatchWeights(compared)
    every = graded(compared.comparer, compared.levels)
    every.grades[_incidental(compared, model, every)] = EMPTY_GRADE
    kept = np.flatnonzero(model.odds(every) > HOPELESS)
    pairs, chances = every[kept], np.zeros(len(compared))
    if not len(kept):
        return chances
    first, conflicting = expit(model.odds(pairs)), pairs.grades <= model.conflict
    conflicting[unreliable(compared, conflicting, first)] = False
    conflicting |= variants(compared, kept, first * ~conflicting.any(axis=0)) & (
        pairs.grades < EQUAL
    )
    left, right, contents = compared.left[kept], compared.right[kept], compared.records.contents
    conflicting &= contents[left] != contents[right]
    dates = np.array([field.kind == "date" for field in compared.records.fields])
    dated = ((pairs.grades[dates] == EQUAL) & (pairs.rarity[dates] > RARE_DATE)).any(axis=0)
    conflicts = ConflictPatterns(conflicting, dated, left, right)
    look_alikes = min(
        UNSEEN_LOOK_ALIKES * (first - conflicts.limited(first)).sum(),
        MOST_UNSEEN * compared.size,
    )
    filled = pairs.grades != EMPTY_GRADE
    likeness = (pairs.grades * filled).sum(axis=0) / np.maximum(filled.sum(axis=0), 1)
    # The least alike pairs are the ones given up to unseen look-alikes, and near copies never are.
    order = np.argsort(likeness, kind="stable")[: np.count_nonzero(likeness < NEAR_COPY_GRADE)]
    for _ in range(ROUNDS):
        own = conflicts.limited(expit(model.odds(pairs)), look_alikes, order)
        model.update(pairs.grades, own)
    chances[kept] = own
    return chances


def _incidental(compared: ComparedPairs, model: "_MatchWeights", pairs: FieldGrades) -> Bools:
    """The dates, amounts, codes and prose that describe a row and not its entity, as an order's do.

    Many pairs agree in all their names and phrases, and yet most of those conflict in these fields.
    """
    wordy = np.array(
        [field.is_wordy and field.mean_words < PROSE for field in compared.records.fields]
    )
    conflicts = pairs.grades <= model.conflict
    alike = np.flatnonzero(~conflicts[wordy].any(axis=0))
    by_words = pairs[alike]
    by_words.grades[~wordy] = EMPTY_GRADE
    sure = alike[model.odds(by_words) > SURE]
    if len(sure) < MANY_PAIRS * compared.size:
        return np.zeros(len(wordy), dtype=bool)
    filled = (pairs.grades[:, sure] != EMPTY_GRADE).sum(axis=1)
    # Order numbers are unrelated, but the model numbers of one product's variants are often near.
    near = (~conflicts[:, sure] & (pairs.grades[:, sure] < EQUAL)).sum(axis=1) > OFTEN_NEAR * filled
    telling = near & [holds_codes(field) for field in compared.records.fields]
    return (conflicts[:, sure].sum(axis=1) > MOSTLY * filled) & ~telling


class _MatchWeights:
    """The m and u probabilities of each field's grades, and the number of matching pairs."""

    def __init__(self, compared: ComparedPairs) -> None:
        seen = _tally(graded(compared.comparer, compared.random_levels).grades, None) + 0.3
        unequal = np.cumsum(seen[:, :EQUAL], axis=1)
        chance = np.minimum((unequal < BY_CHANCE * unequal[:, -1:]).sum(axis=1), EQUAL - 1)[:, None]
        self.conflict = np.maximum(chance, UNALIKE_GRADE)
        self._by_chance = np.arange(EMPTY_GRADE) <= chance
        self._u, self._m = self._shares(seen), self._shares(np.tile(USUAL_GRADES, (len(seen), 1)))
        self._pairs = max(compared.possible_pairs, 1)
        self._rarer = np.log1p(IMAGINED_RECORDS / len(compared.records))
        self._matches = USUAL_LINKS * compared.size

    def update(self, grades: Ints, chances: Floats) -> None:
        self._m = self._shares(_tally(grades, chances) + GUESS_WORTH * USUAL_GRADES)
        self._matches = float(chances.sum()) + 0.1

    def odds(self, pairs: FieldGrades) -> Floats:
        total = np.zeros(pairs.grades.shape[1])
        for field, grades in enumerate(pairs.grades):
            log_m, weights = np.log([[*self._m[field], 1], [*self._m[field] / self._u[field], 1]])
            weights[:EQUAL] = np.minimum.accumulate(weights[EQUAL - 1 :: -1])[::-1]
            log_m = log_m[grades]
            # The term frequency adjustment: for an equal value, u is that value's own share.
            own = np.where(
                grades == EQUAL, log_m + pairs.rarity[field] + self._rarer, weights[grades]
            )
            near = (grades > self.conflict[field]) & (grades < EMPTY_GRADE)
            total += np.where(near, np.maximum(own, log_m + WORDS_WORTH * pairs.words[field]), own)
        worth = FEW_FIELDS_WORTH.get(len(pairs.grades), 1)
        return worth * total + np.log(self._matches / self._pairs)

    def _shares(self, counts: Floats) -> Floats:
        pooled = np.where(self._by_chance, (counts * self._by_chance).sum(axis=1)[:, None], counts)
        return pooled / counts.sum(axis=1, keepdims=True)


def _tally(grades: Ints, weights: Floats | None) -> Floats:
    return np.array(
        [np.bincount(row, weights, EMPTY_GRADE + 1)[:-1] for row in grades], dtype=float
    )
