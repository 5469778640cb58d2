"""Compared pairs in, each one's chance of being a match out, with no labels.

This is the model of Fellegi and Sunter (1969) with term frequencies, fitted by EM. Alone, it takes
any look-alikes for matches: a household, or the branches of a firm. So pairs that conflict in some
fields count only as far as the pairs with no conflict can account for them.
"""

import numpy as np
import pandas as pd
from scipy.special import expit, gammaln

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.features.agreement import (
    EMPTY_GRADE,
    EQUAL,
    UNALIKE_GRADE,
    FieldGrades,
    graded,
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
# With one field, a near copy would be no likelier to match than not.
LONE_FIELD_WORTH = 1.6
HOPELESS = -6.0
# The odds that a match conflicts in a given field lie between these.
CONFLICT_ODDS = (0.05, 0.4)
# For each look-alike pair that shows a conflict, this many show none.
UNSEEN_LOOK_ALIKES = 0.2
MOST_UNSEEN = 0.06  # for each record
NEAR_COPY_GRADE = EQUAL - 0.3
# A field with less than this share of a record's information may be spelled by each source its way.
MINOR_FIELD = 0.12
MANY_PAIRS = 0.1  # for each record


def match_chances(compared: ComparedPairs) -> Floats:
    model = _MatchWeights(compared)
    every = graded(compared.comparer, compared.levels)
    kept = np.flatnonzero(model.odds(every) > HOPELESS)
    pairs, chances = every[kept], np.zeros(len(compared))
    if not len(kept):
        return chances
    first, conflicting = expit(model.odds(pairs)), pairs.grades <= model.conflict
    conflicting[_unreliable(compared, conflicting, first)] = False
    left, right, contents = compared.left[kept], compared.right[kept], compared.records.contents
    conflicts = _Conflicts(conflicting & (contents[left] != contents[right]), left, right)
    look_alikes = min(
        UNSEEN_LOOK_ALIKES * (first - conflicts.limited(first)).sum(),
        MOST_UNSEEN * len(compared.records),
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


def _unreliable(compared: ComparedPairs, conflicts: Bools, chances: Floats) -> Bools:
    """The minor fields in which most otherwise agreeing pairs conflict."""
    words = compared.comparer.words
    information = words.totals(words.idf).sum(axis=0)
    counts = conflicts.sum(axis=0)
    singles = (conflicts * (chances * (counts == 1))).sum(axis=1)
    many = max(2 * chances[counts == 0].sum(), MANY_PAIRS * len(compared.records))
    return (singles > many) & (information < MINOR_FIELD * information.sum())


class _MatchWeights:
    """The m and u probabilities of each field's grades, and the number of matching pairs."""

    def __init__(self, compared: ComparedPairs) -> None:
        seen = _tally(graded(compared.comparer, compared.random_levels).grades, None) + 0.3
        unequal = np.cumsum(seen[:, :EQUAL], axis=1)
        chance = np.minimum((unequal < BY_CHANCE * unequal[:, -1:]).sum(axis=1), EQUAL - 1)[:, None]
        self.conflict = np.maximum(chance, UNALIKE_GRADE)
        self._by_chance = np.arange(EMPTY_GRADE) <= chance
        self._u, self._m = self._shares(seen), self._shares(np.tile(USUAL_GRADES, (len(seen), 1)))
        self._pairs = max(compared.records.possible_pairs(), 1)
        self._rarer = np.log1p(IMAGINED_RECORDS / len(compared.records))
        self._matches = USUAL_LINKS * len(compared.records)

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
        worth = LONE_FIELD_WORTH if len(pairs.grades) == 1 else 1
        return worth * total + np.log(self._matches / self._pairs)

    def _shares(self, counts: Floats) -> Floats:
        pooled = np.where(self._by_chance, (counts * self._by_chance).sum(axis=1)[:, None], counts)
        return pooled / counts.sum(axis=1, keepdims=True)


class _Conflicts:
    """The pairs, grouped by the set of fields in which they conflict."""

    def __init__(self, conflicts: Bools, left: Ints, right: Ints) -> None:
        self._group = np.zeros(len(left), dtype=np.int64)
        for byte in np.packbits(conflicts, axis=0):
            self._group = pd.factorize(self._group << 8 | byte)[0]
        self._fields = conflicts[:, np.unique(self._group, return_index=True)[1]]
        self._counts = self._fields.sum(axis=0)
        self._clean = self._counts[self._group] == 0
        self._ends = np.r_[left, right]
        self._at_end = pd.factorize(self._ends * len(self._counts) + np.tile(self._group, 2))[0]

    def limited(self, chances: Floats, look_alikes: float = 0, order: Ints | None = None) -> Floats:
        """The chances, cut down to what errors in matches can explain."""
        if order is not None:
            passed = np.cumsum((chances * self._clean)[order])
            chances = chances.copy()
            chances[order[(passed <= look_alikes) & self._clean[order]]] = 0
        seen = np.bincount(self._group, chances)
        singles = (self._fields * (seen * (self._counts == 1))).sum(axis=1)
        # Look-alikes differ in one and the same field, or in several. Single conflicts that are
        # spread over the fields are errors, even if no match is free of them.
        spread = 2 * np.sort(np.append(singles, 0))[-2] - seen[self._counts > 1].sum()
        clean = max(seen[self._counts == 0].sum(), spread / CONFLICT_ODDS[1]) + 0.01
        odds = np.clip(singles / clean, *CONFLICT_ODDS)
        # Errors come together. With exponential rates, k of them are k! times as likely.
        rates = np.exp(
            (np.log(odds)[:, None] * self._fields).sum(axis=0) + gammaln(self._counts + 1)
        )
        overall = np.minimum(1, clean * rates / (seen + 1e-9))[self._group]
        # One of the two records must have as many clean partners as it has such partners.
        partners = 1 + np.bincount(self._ends, np.tile(chances * self._clean, 2))[self._ends]
        such = np.bincount(self._at_end, np.tile(chances, 2))[self._at_end] + 1e-9
        nearby = np.minimum(1, (partners / such).reshape(2, -1).max(axis=0))
        return np.where(self._clean, chances, chances * overall * nearby)


def _tally(grades: Ints, weights: Floats | None) -> Floats:
    return np.array(
        [np.bincount(row, weights, EMPTY_GRADE + 1)[:-1] for row in grades], dtype=float
    )
