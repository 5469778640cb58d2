"""Compared pairs, and any answers, in; match weights out, by training on provisional labels."""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.cluster.constraints import Constraints
from pattern_bounds.patterns.matching.cluster.linking import MOST_OBJECTION, Linking
from pattern_bounds.patterns.matching.cluster.merging import Delegates
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.learn.best_matches import from_best_matches, is_paired
from pattern_bounds.patterns.matching.learn.curves import TrainingPairs
from pattern_bounds.patterns.matching.learn.fellegi_sunter import match_chances
from pattern_bounds.patterns.matching.learn.fitting import (
    OVERCONFIDENCE,
    Learning,
    fit_to,
    rough_odds,
)

RELABELLINGS = 4
# An answer weighs this many pairs, and is wrong this often.
ANSWER_WEIGHT, WRONG_ANSWERS = 4.0, 0.05
# At first answers are taken nearly at their word, so that they can overturn wrong weights.
FIRST_DOUBT = 0.02
# F1 is best if pairs are linked at a little under even odds, so a "yes" weighs more.
YES_WEIGHT = 1.3
# The weights so far are worth this many answers. Those from best matches are the more reliable.
GROUPED_GUESS, PAIRED_GUESS = 25, 120
# They are worth far less if more than the usual share of answers go against such log-odds.
SURPRISE, USUAL_SURPRISES, DISTRUST = 1.5, 0.15, 10
FEW_ANSWERS = 15
# With more than this share, it is the weights that are wrong, and no answer is doubted.
MANY_SURPRISES = 0.3
MOST_SPOKEN_FOR = 4


def from_records(compared: ComparedPairs) -> Learning:
    if is_paired(compared):
        return Learning(from_best_matches(compared), True)
    chances = match_chances(compared)
    rough = np.maximum(logit(np.clip(chances, 1e-4, 0.99)), rough_odds(compared) - 4)
    curves = fit_to(compared, TrainingPairs.sampled(compared.levels, chances, rough))
    unanswered, labels = Constraints(compared.records, PairAnswers.none()), None
    # The clusters label pairs better than the pairs' own chances did. A lone field has no other
    # to correct it, and would only drift.
    for _ in range(RELABELLINGS if len(compared.records.fields) > 1 else 1):
        linking = Linking(compared, curves, False, unanswered)
        together = linking.clusters[compared.left] == linking.clusters[compared.right]
        if labels is not None and np.array_equal(labels, together):
            break
        labels = together.astype(float)
        pairs = TrainingPairs.sampled(compared.levels, labels, linking.odds)
        curves = fit_to(compared, pairs, start=curves)
    return Learning(curves, False)


def with_answers(compared: ComparedPairs, before: Learning, constraints: Constraints) -> Learning:
    """The weights move from `before` as far as the answers bear out.

    The other pairs are labelled with their chances so far, which only holds the weights back.
    """
    linking = Linking(compared, before.curves, before.paired, constraints)
    guess = TrainingPairs.sampled(compared.levels, expit(linking.own_odds), linking.own_odds)
    doubtful = 4 * float((guess.weights * guess.labels * (1 - guess.labels)).sum())
    answered = _answered(linking)
    odds = before.curves(answered.levels) + answered.offsets
    surprising = odds * (answered.labels - 0.5) < -SURPRISE / 2
    surprises = (
        answered.weights @ surprising / (answered.weights.sum() + ANSWER_WEIGHT * FEW_ANSWERS)
    )
    worth = ANSWER_WEIGHT * (PAIRED_GUESS if before.paired else GROUPED_GUESS)
    trust = min(1, worth / max(doubtful, 1))
    trust *= np.exp(-DISTRUST * max(surprises - USUAL_SURPRISES, 0))
    guess = replace(guess, weights=trust * guess.weights)
    curves = fit_to(compared, guess + answered, before.curves)
    if surprises > MANY_SURPRISES:
        return Learning(curves, before.paired)
    # One step of EM for label noise: an answer that all the others speak against is likely a slip.
    said = np.sign(answered.labels - 0.5) * logit(1 - WRONG_ANSWERS)
    odds = (curves(answered.levels) + answered.offsets) / OVERCONFIDENCE
    believed = replace(answered, labels=expit(said + odds))
    return Learning(fit_to(compared, guess + believed, before.curves, curves), before.paired)


def _answered(linking: Linking) -> TrainingPairs:
    """An answer's weight is shared by the pairs across its two cores, whose mean vote decides."""
    answers, cores = linking.constraints.answers, linking.cores
    ends = cores[answers.left], cores[answers.right]
    across, within = np.flatnonzero(ends[0] != ends[1]), np.flatnonzero(ends[0] == ends[1])
    delegates = Delegates.of(cores, np.flatnonzero(np.isin(cores, ends)), MOST_SPOKEN_FOR)
    position, left, right = delegates.pairs(ends[0][across], ends[1][across])
    answer = np.r_[across[position], within]
    left, right = np.r_[left, answers.left[within]], np.r_[right, answers.right[within]]
    return TrainingPairs(
        linking.compared.levels_of(left, right),
        np.where(answers.same, 1 - FIRST_DOUBT, FIRST_DOUBT)[answer],
        (ANSWER_WEIGHT * np.where(answers.same, YES_WEIGHT, 1) / np.bincount(answer))[answer],
        np.maximum(linking.from_rivals(left, right), -MOST_OBJECTION),
    )
