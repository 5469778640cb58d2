"""Scored pairs of distinct records in; each row's cluster, and how sure that is, out."""

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.merging import Delegates
from pattern_bounds.patterns.matching.local.cluster.merging import Judge, agglomerate
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs
from pattern_bounds.threads import slices

RECORDS_AT_ONCE = 2**18


def partition(pairs: CandidatePairs, judge: Judge) -> Ints:
    """Each row's pattern, numbered from 0 in the order of the rows."""
    clusters, of_row = agglomerate(pairs, judge), pairs.records.of_row
    alone = np.bincount(clusters)[clusters] == 1
    # Identical rows that say too little, such as empty ones, are no evidence of one pattern.
    apart = alone & (_odds_of_copies(pairs, judge) < 0)
    labels = np.where(apart[of_row], pairs.count + np.arange(len(of_row)), clusters[of_row])
    return pd.factorize(labels)[0]


def confidences(pairs: CandidatePairs, judge: Judge, patterns: Ints) -> Floats:
    """The share of the odds that a row's place has, among its pattern, its best rival and none."""
    records, copies = pairs.records, _odds_of_copies(pairs, judge)
    clusters = pd.factorize(patterns[records.first_rows])[0]
    own = _mean_votes(pairs, judge, clusters)
    own = np.where(np.isnan(own), copies, own)
    rival = np.full(pairs.count, -np.inf)
    across = clusters[pairs.left] != clusters[pairs.right]
    for side in (pairs.left, pairs.right):
        np.maximum.at(rival, side[across], judge.odds(pairs.scores[across]))
    # A row too empty to match even a copy of itself may belong anywhere.
    lone = np.flatnonzero((np.bincount(patterns)[patterns] == 1)[records.first_rows])
    rival[lone] = np.maximum(rival[lone], np.minimum(-judge.odds(records.score(lone, lone)), 0))
    total = np.logaddexp(0, np.logaddexp(own, rival))[records.of_row]
    chosen = np.where(np.bincount(patterns)[patterns] > 1, own[records.of_row], 0)
    return np.exp(chosen - total)


def _odds_of_copies(pairs: CandidatePairs, judge: Judge) -> Floats:
    """For linking each record's rows to each other; −inf if it has one row."""
    odds = np.full(pairs.count, -np.inf)
    copied = np.flatnonzero(np.bincount(pairs.records.of_row) > 1)
    odds[copied] = judge.odds(pairs(copied, copied))
    return odds


def _mean_votes(pairs: CandidatePairs, judge: Judge, clusters: Ints) -> Floats:
    """Of each record's pairs with the rest of its cluster; NaN if there is no rest."""
    means = np.full(pairs.count, np.nan)
    linked = np.flatnonzero(np.bincount(clusters)[clusters] > 1)
    delegates = Delegates.of(clusters, linked)
    for some in slices(len(linked), RECORDS_AT_ONCE):
        records = linked[some]
        position, other = delegates.members(clusters[records])
        two = records[position] != other
        votes = judge.votes(pairs(records[position[two]], other[two]))
        means[records] = np.bincount(position[two], votes) / np.bincount(position[two])
    return means
