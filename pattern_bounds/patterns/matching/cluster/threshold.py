"""Moves the held-out threshold to suit the new records: false links grow with their number."""

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.discover.model import Tuning

STEPS = 41
SETTLING_ROUNDS = 20
NEGLIGIBLE_ODDS = -10.0
# In log-odds. A few hundred true scores must stand for all, so each is spread this wide.
BLUR = 0.5
# A false pair costs less than a missed one, because its clusters' other pairs can outvote it.
FALSE_PAIR_COST = 0.6
# True pairs are counted above a score between these quantiles of theirs.
SURE_QUANTILES = (0.5, 0.85)


def threshold_for(tuning: Tuning, scores: Floats, records: int, collections: Ints) -> float:
    """The best of the thresholds from the held-out one to its extrapolation.

    `scores` are those of the new pairs that the search found. The highest tell how many true pairs
    there are, and the held-out ones how those spread. Any excess above a score is false.
    """
    furthest = extrapolated(tuning, scores, records, collections)
    if not tuning.true_scores:
        return furthest
    true = np.array(tuning.true_scores)
    tried = np.sort(np.linspace(tuning.threshold, furthest, STEPS))
    cuts = np.append(tried, np.median([furthest, *np.quantile(true, SURE_QUANTILES)]))
    high = np.sort(scores[scores >= cuts.min()])
    passing = len(high) - np.searchsorted(high, cuts)
    true_share = expit(tuning.slope * (true[:, None] - cuts) / BLUR).mean(axis=0)
    true_passing = true_share * passing[-1] / true_share[-1]
    gains = (true_passing - FALSE_PAIR_COST * (passing - true_passing))[:-1]
    # On a tie, the stricter.
    return float(tried[::-1][gains[::-1].argmax()])


def extrapolated(tuning: Tuning, scores: Floats, records: int, collections: Ints) -> float:
    """The odds on a link fall as a record's rivals grow, and as its true pairs thin out."""
    for_size = shift = np.log(rivals_in(collections) / tuning.rivals)
    odds = tuning.slope * (scores - tuning.even)
    odds = odds[odds > for_size + NEGLIGIBLE_ODDS]
    for _ in range(SETTLING_ROUNDS):
        shift = for_size + max(0, np.log(tuning.links / expected_links(odds - shift, records)))
    return float(tuning.threshold + shift / tuning.slope)


def rivals_in(collections: Ints) -> float:
    """The mean size of a record's collection."""
    return float(np.bincount(collections)[collections].mean())


def expected_links(odds: Floats, records: int) -> float:
    """For each record, with one added to the whole so that it is never 0."""
    return float(1 + expit(odds).sum()) / records
