"""Compared pairs across tables in, match weights out, with no labels.

If a record has at most one match in a table, its runners-up show what look-alikes are like.
"""

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.features.measures import TOP
from pattern_bounds.patterns.matching.learn.curves import Curves, TrainingPairs
from pattern_bounds.patterns.matching.learn.fellegi_sunter import match_chances
from pattern_bounds.patterns.matching.learn.fitting import cosines, fit_to, rough_odds
from pattern_bounds.patterns.matching.learn.rivals import margins, rivalry, slots
from pattern_bounds.progress import tracked

FEWEST_ROUNDS, MOST_ROUNDS = 8, 16
# A pair starts at even odds if it closes this share of the gap between its best rival and equality.
CLEAR_LEAD, LEAD_SLOPE = 0.2, 12
# Such a lead, or clear leads for this share of a table, are more than relatives have.
SURE_LEAD, MOSTLY_LED = 0.7, 0.4
# Fields of at most this many words each hold one fact.
FEW_WORDS = 4
# Look-alikes thin out as the log-odds rise: the band about 0 holds this share of the band below.
BANDS, LOOK_ALIKE_DECAY, IMAGINED_PAIRS = (-3, -1, 1), 0.4, 5
# The log-odds gained for each nat by which that band is fuller, and the least and most gained.
LENIENCE, LENIENCES = 2.5, (-0.5, 1.4)
# Records this alike are near copies. If many have two such in one table, links are not paired.
NEAR_COPY, MANY_SECOND_COPIES = 75, 0.2


def is_paired(compared: ComparedPairs) -> bool:
    """Whether a record seldom has two matches in one table."""
    if compared.records.links != "across":
        return compared.records.links == "one-to-one"
    near = cosines(compared) >= NEAR_COPY
    copies = map(np.bincount, slots(compared, compared.left[near], compared.right[near]))
    # Where near copies are few beside the clear leads, they say nothing of the rest.
    led = np.count_nonzero(_leads(compared) >= CLEAR_LEAD) / 2
    return all((n > 1).sum() <= MANY_SECOND_COPIES * max((n > 0).sum(), led) for n in copies)


def from_best_matches(compared: ComparedPairs) -> Curves:
    """EM: the curves are fitted to the chances, and the chances follow from curves and rivals."""
    chances, odds, curves = _first_chances(compared), rough_odds(compared), None
    for turn in tracked(range(1, MOST_ROUNDS + 1), "Learning"):
        before = _share_matched(compared, chances)
        curves = fit_to(
            compared, TrainingPairs.sampled(compared.levels, chances, odds), None, curves
        )
        odds = curves(compared.levels)
        with_rivals = odds + rivalry(compared, odds, chances).of_pairs
        chances = expit(with_rivals)
        # Where there are no matches, the links die out, but slowly.
        if turn >= FEWEST_ROUNDS and _share_matched(compared, chances) >= 0.999 * before:
            break
    assert curves is not None
    return curves.shifted(lenience(with_rivals[margins(compared, expit(odds / 10))[0] > 0]))


def lenience(best_odds: Floats) -> float:
    """How far EM stopped short, judged by the log-odds of the pairs that lead their rivals.

    If nearly as many lie about the threshold as below it, matches do. If the count falls off as
    that of look-alikes does, the pairs at the threshold are their tail.
    """
    below, about = np.histogram(best_odds, BANDS)[0]
    excess = (about / LOOK_ALIKE_DECAY + IMAGINED_PAIRS) / (below + IMAGINED_PAIRS)
    return float(np.clip(LENIENCE * np.log(excess), *LENIENCES))


def _first_chances(compared: ComparedPairs) -> Floats:
    lead = _leads(compared)
    chances = (lead > 0) * expit(LEAD_SLOPE * (lead - CLEAR_LEAD))
    fields = compared.records.fields
    factual = len(fields) > 2 and all(field.mean_words <= FEW_WORDS for field in fields)
    if factual and _share_matched(compared, chances) < MOSTLY_LED:
        # A lone housemate leads clearly too, but conflicts in some of the facts.
        return chances * np.maximum(match_chances(compared), lead >= SURE_LEAD)
    return chances


def _leads(compared: ComparedPairs) -> Floats:
    lead, rival = margins(compared, cosines(compared))
    return lead / (TOP + 5 - rival)


def _share_matched(compared: ComparedPairs, chances: Floats) -> float:
    return float((chances > 0.5).sum() / max(np.bincount(compared.records.tables).min(), 1))
