"""Labelled records in; a model, and its accuracy on records that it had not seen, out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.patterns.data.accuracy import bcubed, pair_accuracy
from pattern_bounds.patterns.data.batches import pair_counts
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.cluster.constraints import Constraints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.learn.curves import TrainingPairs
from pattern_bounds.patterns.matching.learn.fitting import Learning, fit_to, rough_odds
from pattern_bounds.patterns.matching.matcher import Matcher, model_of
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.matching.records import RecordSet
from pattern_bounds.record import Record

MOST_EXAMPLES = 30_000
# The thresholds tried, in log-odds from even.
OFFSETS = np.arange(-2, 2.1, 0.5)
# Few labels leave a wide range tied, so thresholds are averaged. One counts e times less for this
# many more records' worth of B-cubed F1 lost, and less the further it is from even odds.
RECORDS_THAT_MATTER, OFFSET_SPREAD = 2.0, 1.5
MOST_TUNED = 50_000
FEW_SECOND_MATCHES = 0.1


class HeldOutAccuracy(Record):
    """A true pair is reached if a path of the true pairs that the search found joins it."""

    records: int
    threshold: float
    pair_precision: float | None
    pair_recall: float | None
    bcubed_f1: float
    bcubed_f1_unlinked: float
    true_pairs_found: float | None
    true_pairs_reached: float | None


def train(records: RecordSet, patterns: Ints, fit: Bools) -> tuple[MatchModel, HeldOutAccuracy]:
    """The accuracy is that of a model learned on the rows `fit`. The one returned learns on all."""
    # Each fit sets this limit and then restores it, which must not lift it for the other thread.
    with threadpool_limits(1), ThreadPoolExecutor(1) as pool:
        model = pool.submit(learn_model, records, patterns)
        held_out = Matcher(_some(records, ~fit), learn_model(_some(records, fit), patterns[fit]))
        accuracy = _accuracy(held_out, pd.factorize(patterns[~fit])[0])
        return model.result(), accuracy


def learn_model(records: RecordSet, patterns: Ints) -> MatchModel:
    compared = ComparedPairs(records)
    truth = pd.factorize(patterns[compared.records.rows])[0]
    labels = (truth[compared.left] == truth[compared.right]).astype(float)
    odds, curves = rough_odds(compared), None
    # The second fit keeps the pairs that the first found hard.
    for _ in range(2):
        pairs = TrainingPairs.sampled(compared.levels, labels, odds, MOST_EXAMPLES)
        curves = fit_to(compared, pairs, start=curves)
        odds = curves(compared.levels)
    assert curves is not None
    seconds = pd.DataFrame({"pattern": truth, "table": compared.records.tables}).duplicated().sum()
    few_seconds = seconds <= FEW_SECOND_MATCHES * (len(truth) - truth.max() - 1)
    paired = records.links == "one-to-one" or (records.links == "across" and bool(few_seconds))
    offset = 0.0 if len(truth) > MOST_TUNED else _offset(compared, Learning(curves, paired), truth)
    return model_of(compared, Learning(curves.shifted(-offset), paired))


def _offset(compared: ComparedPairs, learning: Learning, truth: Ints) -> float:
    unanswered = Constraints(compared.records, PairAnswers.none())
    f1 = []
    for offset in OFFSETS:
        curves = learning.curves.shifted(-offset)
        clusters = Linking(compared, curves, learning.paired, unanswered).clusters
        f1.append(bcubed(clusters, truth).f1)
    merit = np.array(f1) * len(truth) / RECORDS_THAT_MATTER - (OFFSETS / OFFSET_SPREAD) ** 2 / 2
    return float(softmax(merit) @ OFFSETS)


def _accuracy(matcher: Matcher, truth: Ints) -> HeldOutAccuracy:
    found, compared = matcher.match(), matcher.compared
    left, right = compared.records.rows[compared.left], compared.records.rows[compared.right]
    true = truth[left] == truth[right]
    links = coo_array((true[true], (left[true], right[true])), shape=(len(truth), len(truth)))
    wanted, linked, reached = (
        float(pair_counts(np.bincount(codes)).sum())
        for codes in (truth, found.clusters, connected_components(links, directed=False)[1])
    )
    pairs = pair_accuracy(found.clusters, truth)
    return HeldOutAccuracy(
        records=len(truth),
        threshold=found.threshold,
        pair_precision=pairs.precision if linked else None,
        pair_recall=pairs.recall if wanted else None,
        bcubed_f1=bcubed(found.clusters, truth).f1,
        bcubed_f1_unlinked=bcubed(np.arange(len(truth)), truth).f1,
        true_pairs_found=int(true.sum()) / wanted if wanted else None,
        true_pairs_reached=reached / wanted if wanted else None,
    )


def _some(records: RecordSet, rows: Bools) -> RecordSet:
    return replace(
        records,
        columns={name: cells[rows] for name, cells in records.columns.items()},
        tables=None if records.tables is None else records.tables[rows],
        collections=None if records.collections is None else records.collections[rows],
        ids=None if records.ids is None else records.ids[rows],
    )
