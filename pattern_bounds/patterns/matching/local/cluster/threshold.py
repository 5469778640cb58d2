"""A held-out threshold and new records' scores in, a threshold that suits their number out."""

from typing import Annotated

import numpy as np
from pydantic import Field
from scipy.special import expit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.record import Record

STEPS = 41
SETTLING_ROUNDS = 20
NEGLIGIBLE_ODDS = -10.0
# In log-odds. A few hundred true scores must stand for all, so each is spread this wide.
BLUR = 0.5
# A false pair costs less than a missed one, because its clusters' other pairs can outvote it.
FALSE_PAIR_COST = 0.6
# True pairs are counted above a score between these quantiles of theirs.
SURE_QUANTILES = (0.5, 0.85)


Share = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=1e-200, lt=1e200)]
Score = Annotated[float, Field(gt=-1e200, lt=1e200)]


class Tuning(Record):
    """What the held-out labelled records showed. None of it is certified.

    Each record could be linked to `rivals` others. A pair was as likely true as false at the score
    `even`, the log-odds rose by `slope` a unit, and the best partition was at `threshold`.
    `links` is the expected number of true pairs found for each record, and `true_scores` are evenly
    spaced quantiles of their scores. A true pair is reached if a path of found ones joins it.
    """

    records: int
    rivals: Positive
    even: Score
    slope: Positive
    links: Positive
    true_scores: tuple[Score, ...] = Field(max_length=1000)
    threshold: Score
    bcubed_f1: Share
    true_pairs_found: Share | None
    true_pairs_reached: Share | None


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
