"""A distance and held-out labelled records in, the threshold with the best B-cubed F1 out."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import softmax

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.data.accuracy import bcubed
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.matching.local.cluster.merging import Judge
from pattern_bounds.patterns.matching.local.cluster.partition import partition
from pattern_bounds.patterns.matching.local.cluster.records import read_records
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs
from pattern_bounds.patterns.matching.local.cluster.threshold import (
    Tuning,
    expected_links,
    rivals_in,
)
from pattern_bounds.patterns.matching.local.features.saved import Distance
from pattern_bounds.patterns.matching.local.learn.split import pairs_within
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table

MOST_RECORDS = 20_000
# The thresholds tried, in log-odds from even.
OFFSETS = np.arange(-4, 4.1, 0.5)
# A few labels leave a wide range tied, so thresholds are averaged. One counts e times less for
# this many more records' worth of B-cubed F1 lost, and less the further it is from even odds.
RECORDS_THAT_MATTER = 2.0
OFFSET_SPREAD = 1.5
# How far the logarithm of the slope, and the score at even odds, may be from a first guess.
SLOPE_SPREAD, EVEN_SPREAD = 0.4, 10.0
TRUE_SCORES_KEPT = 200


def tune(model: Distance, table: Table, held_out: Patterns) -> Tuning:
    # The order of patterns is that of a hash, so the first are a random sample.
    data = held_out.take(held_out.patterns.starts[held_out.pattern] < MOST_RECORDS)
    pairs = CandidatePairs(read_records(model, table, data.rows, data.collection))
    truth = data.pattern[pairs.records.first_rows]
    is_true = truth[pairs.left] == truth[pairs.right]
    guess = _first_guess(pairs.scores, is_true)
    even, slope = _calibrate(pairs.scores, is_true, _weights(pairs, truth), guess)
    thresholds = even + OFFSETS / slope
    f1 = np.array(
        [
            bcubed(partition(pairs, Judge(threshold, slope)), data.pattern)[2]
            for threshold in tracked(thresholds.tolist(), "Choosing the threshold")
        ]
    )
    merit = f1 * len(data) / RECORDS_THAT_MATTER - (OFFSETS / OFFSET_SPREAD) ** 2 / 2
    threshold = float(softmax(merit) @ thresholds)
    true_pairs = pairs_within(truth)
    return Tuning(
        records=len(data),
        rivals=rivals_in(data.collection),
        even=even,
        slope=slope,
        links=expected_links(slope * (pairs.scores - even), pairs.count),
        true_scores=_quantiles(pairs.scores[is_true]),
        threshold=threshold,
        bcubed_f1=bcubed(partition(pairs, Judge(threshold, slope)), data.pattern)[2],
        true_pairs_found=int(is_true.sum()) / true_pairs if true_pairs else None,
        true_pairs_reached=_reached(pairs, is_true) / true_pairs if true_pairs else None,
    )


def _reached(pairs: CandidatePairs, is_true: Bools) -> int:
    ends = pairs.left[is_true], pairs.right[is_true]
    links = coo_array((np.ones(len(ends[0])), ends), shape=(pairs.count, pairs.count))
    return pairs_within(connected_components(links, directed=False)[1])


def _quantiles(scores: Floats) -> tuple[float, ...]:
    middles = (np.arange(TRUE_SCORES_KEPT) + 0.5) / TRUE_SCORES_KEPT
    return tuple(np.quantile(scores, middles, method="nearest").tolist()) if len(scores) else ()


def _weights(pairs: CandidatePairs, truth: Ints) -> Floats:
    """B-cubed counts records, so the many pairs of a large pattern each count for less."""
    sizes = np.bincount(truth)[truth]
    return 2 / np.maximum(np.maximum(sizes[pairs.left], sizes[pairs.right]), 2)


def _first_guess(scores: Floats, is_true: Bools) -> Judge:
    distances = -scores[is_true] if is_true.any() else -scores
    usual = max(float(np.median(distances)), 1e-150) if len(distances) else 1.0
    return Judge(-2 * usual, 3 / usual)


def _calibrate(
    scores: Floats, is_true: Bools, weights: Floats, guess: Judge
) -> tuple[float, float]:
    """A logistic curve's middle and slope. The guess settles them where the pairs do not."""
    odds, signs = guess.odds(scores), np.where(is_true, 1.0, -1.0)

    def loss(point: Floats) -> float:
        margins = signs * np.exp(point[1]) * (odds - point[0])
        strays = (point / (EVEN_SPREAD, SLOPE_SPREAD)) ** 2
        return float((weights * np.logaddexp(0, -margins)).sum() + strays.sum() / 2)

    middle, growth = minimize(loss, np.zeros(2), bounds=[(None, None), (-5, 5)]).x
    return float(guess.threshold + middle / guess.slope), float(guess.slope * np.exp(growth))
