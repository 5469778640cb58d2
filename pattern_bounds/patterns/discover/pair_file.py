"""Scored pairs in, the CSV out that `audit` and the engines read."""

from collections.abc import Iterator

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.discover.rows import ROWS_AT_ONCE, csv_lines
from pattern_bounds.patterns.matching.local.cluster.merging import Judge
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs
from pattern_bounds.report.spreadsheet import all_guarded
from pattern_bounds.threads import slices

# In log-odds: pairs this far below the threshold are of no use at any other.
LOWEST_ODDS = -8.0
# Of identical rows, only so many are paired with others, or their pairs would grow as a square.
MOST_COPIES = 8


def pair_lines(pairs: CandidatePairs, judge: Judge, keys: Keys) -> Iterator[bytes]:
    """`left,right,score`, and the sources and collection where ids alone are ambiguous."""
    assert keys.id_column is not None
    ends = {("left", "right"): keys.id_column}
    if keys.source_column is not None:
        ends[f"{keys.source_column}_l", f"{keys.source_column}_r"] = keys.source_column
    if keys.collection_column is not None and not keys.identify(list(ends.values())):
        ends[f"{keys.collection_column}_l", f"{keys.collection_column}_r"] = keys.collection_column
    names = [name for both in ends for name in both]
    yield csv_lines([all_guarded(np.array([*names[:2], "score", *names[2:]], dtype=object))])
    labels = [all_guarded(keys.table.text(column)) for column in ends.values()]
    for left, right, scores in _row_pairs(pairs, judge):
        cells = [column[side] for column in labels for side in (left, right)]
        yield csv_lines(zip(*cells[:2], (scores + 0.0).tolist(), *cells[2:], strict=True))


def _row_pairs(pairs: CandidatePairs, judge: Judge) -> Iterator[tuple[Ints, Ints, Floats]]:
    of_row = pairs.records.of_row
    rows, copies = np.argsort(of_row, kind="stable"), Runs.of(of_row)
    few = Runs(copies.starts, np.minimum(copies.sizes, MOST_COPIES))
    lowest = judge.threshold + LOWEST_ODDS / judge.slope
    left, right, scores = pairs.at_least(lowest)
    for some in slices(len(left), ROWS_AT_ONCE):
        pair, first = few[left[some]].members()
        position, second = few[right[some][pair]].members()
        yield rows[first[position]], rows[second], scores[some][pair[position]]
    for step in range(1, MOST_COPIES):
        first, second = rows[:-step], rows[step:]
        same = np.flatnonzero(of_row[first] == of_row[second])
        scores = pairs(of_row[first[same]], of_row[second[same]])
        yield (
            first[same[scores >= lowest]],
            second[same[scores >= lowest]],
            scores[scores >= lowest],
        )
