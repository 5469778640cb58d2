"""Compared pairs, and any answers, in; match weights out, by training on provisional labels."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.cluster.constraints import Constraints
from pattern_bounds.patterns.matching.cluster.linking import MOST_OBJECTION, Linking
from pattern_bounds.patterns.matching.cluster.merging import Delegates
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.features.comparisons import TOP, UNKNOWN, Comparison
from pattern_bounds.patterns.matching.learn.curves import Curves, TrainingPairs, fit_curves
from pattern_bounds.patterns.matching.learn.fellegi_sunter import match_chances
from pattern_bounds.patterns.matching.learn.rivals import margins, rivalry, slots
from pattern_bounds.progress import tracked

PAIRED_ROUNDS, GROUPED_ROUNDS = 8, 1
SETTLED = 0.999
# From a cautious start, EM stops short by about these log-odds, where this share or more match.
LENIENCE, MANY_MATCHED = 0.6, 0.15
# A pair starts at even odds if it closes this share of the gap between its best rival and equality.
CLEAR_LEAD, LEAD_SLOPE = 0.2, 12
# Records this alike are near copies. If many have two such in one table, links are not paired.
NEAR_COPY, MANY_SECOND_COPIES = 75, 0.2
# The provisional labels together weigh as much as this many answers on doubtful pairs.
GUESS_IN_ANSWERS = 100
# They count for far less if many answers go against these log-odds, or stronger ones.
SURPRISE, USUAL_SURPRISES, DISTRUST = 1.5, 0.15, 10
ANSWER_WEIGHT = 5.0
WRONG_ANSWERS = 0.02
MOST_SPOKEN_FOR = 4
COPY_WEIGHT = 10.0
# With fewer records than this, the full penalty would outweigh all their pairs.
FEW_RECORDS = 300
COSINE = Comparison(None, "cosine")


@dataclass(frozen=True)
class Learning:
    curves: Curves
    paired: bool


def from_records(compared: ComparedPairs) -> Learning:
    if is_paired(compared):
        return Learning(_from_best_matches(compared), True)
    chances = match_chances(compared)
    rough = np.maximum(logit(np.clip(chances, 1e-4, 0.99)), rough_odds(compared) - 4)
    curves = fit_sample(compared, chances, rough)
    unanswered = Constraints(compared.records, PairAnswers.none())
    for _ in range(GROUPED_ROUNDS):
        linking = Linking(compared, curves, False, unanswered)
        together = linking.clusters[compared.left] == linking.clusters[compared.right]
        if together.any():
            curves = fit_sample(compared, together.astype(float), linking.odds)
    return Learning(curves, False)


def with_answers(compared: ComparedPairs, before: Learning, constraints: Constraints) -> Learning:
    """The weights move from `before` as far as the answers bear out.

    Questions are chosen by their comparisons alone, so they do not bias a logistic regression.
    """
    linking = Linking(compared, before.curves, before.paired, constraints)
    guess = TrainingPairs.sampled(compared.levels, expit(linking.own_odds), linking.own_odds)
    doubtful = 4 * float((guess.weights * guess.labels * (1 - guess.labels)).sum())
    answered = _answered(linking)
    odds = before.curves(answered.levels) + answered.offsets
    surprises = np.average(odds * (answered.labels - 0.5) < -SURPRISE / 2, weights=answered.weights)
    trust = min(1, GUESS_IN_ANSWERS / max(doubtful, 1))
    trust *= np.exp(-DISTRUST * max(surprises - USUAL_SURPRISES, 0))
    guess = replace(guess, weights=trust * guess.weights)
    return Learning(fit_to(compared, guess + answered, before.curves), before.paired)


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
        np.where(answers.same, 1 - WRONG_ANSWERS, WRONG_ANSWERS)[answer],
        ANSWER_WEIGHT / np.bincount(answer)[answer],
        np.maximum(linking.from_rivals(left, right), -MOST_OBJECTION),
    )


def is_paired(compared: ComparedPairs) -> bool:
    """Whether a record seldom has two matches in one table."""
    if compared.records.links != "across":
        return compared.records.links == "one-to-one"
    near = cosines(compared) >= NEAR_COPY
    copies = [
        np.bincount(end) for end in slots(compared, compared.left[near], compared.right[near])
    ]
    return all((counts > 1).sum() <= MANY_SECOND_COPIES * (counts > 0).sum() for counts in copies)


def cosines(compared: ComparedPairs) -> Floats:
    return compared.levels[compared.comparer.comparisons.index(COSINE)] * 1.0


def rough_odds(compared: ComparedPairs) -> Floats:
    """Good enough to tell which pairs to keep in a sample."""
    return (cosines(compared) - TOP / 2) / 8


def fit_to(compared: ComparedPairs, pairs: TrainingPairs, prior: Curves | None = None) -> Curves:
    """However few matches there are, a record's exact copy is one, and an empty record has none."""
    copies = compared.copy_levels
    filled = (copies != UNKNOWN).mean(axis=0)
    copies = copies[:, filled >= np.median(filled)]
    empty = np.full((len(copies), 1), UNKNOWN, dtype=np.uint8)
    empty[compared.comparer.comparisons.index(COSINE)] = 0
    penalty = float(np.clip(len(compared.records) / FEW_RECORDS, 0.05, 1))
    known = TrainingPairs.alike(copies, 1, COPY_WEIGHT) + TrainingPairs.alike(empty, 0, COPY_WEIGHT)
    return fit_curves(compared.comparer.comparisons, pairs + known, penalty, prior)


def fit_sample(compared: ComparedPairs, labels: Floats, odds: Floats) -> Curves:
    return fit_to(compared, TrainingPairs.sampled(compared.levels, labels, odds))


def _from_best_matches(compared: ComparedPairs) -> Curves:
    """EM from the pairs that lead their rivals. The rivals show what look-alikes are like."""
    lead, rival = margins(compared, cosines(compared))
    chances = (lead > 0) * expit(LEAD_SLOPE * (lead / (TOP + 5 - rival) - CLEAR_LEAD))
    odds = rough_odds(compared)
    for turn in tracked(range(2 * PAIRED_ROUNDS), "Learning"):
        curves, before = fit_sample(compared, chances, odds), np.count_nonzero(chances > 0.5)
        odds = curves(compared.levels)
        chances = expit(odds + rivalry(compared, odds, chances).of_pairs)
        # Where there are no matches, the links die out, but slowly.
        if turn + 1 >= PAIRED_ROUNDS and np.count_nonzero(chances > 0.5) >= SETTLED * before:
            break
    matched = np.count_nonzero(chances > 0.5) / np.bincount(compared.records.tables).min().clip(1)
    return replace(
        curves, base=round(curves.base + LENIENCE * min(matched / MANY_MATCHED, 1) ** 2, 3)
    )
