"""Columns in, the same without placeholders such as 000-0000 out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.local.features.comparisons import Feature
from pattern_bounds.patterns.matching.local.features.saved import EMPTY, POINTS_PER_UNIT, Learned
from pattern_bounds.patterns.matching.local.learn.score import AppliedScore

FEWEST_HOLDERS = 50
MOST_TRIED = 10
PAIRS_TRIED = 100
# Agreeing on a value that a share f of records hold is worth at most ln(1/f). This much more than
# that is no accident of the fit.
OVERRATED = 3.0


@dataclass(frozen=True)
class StandIn:
    column: str
    value: str
    rows: int


def without_stand_ins(
    model: Learned, features: Mapping[str, Feature], score: AppliedScore, records: Ints
) -> tuple[dict[str, Feature], list[StandIn]]:
    """The features with such values made empty. `records` are the distinct rows, in fixed order."""
    kept = dict(features)
    found: list[StandIn] = []
    if len(features) == 1:
        return kept, found
    for name, feature in features.items():
        values = feature.values
        for holders in _common_values(values.codes[records]):
            rows = records[holders]
            worth = _worth_of_agreeing(model, score, name, rows[:1])
            if worth < np.log(len(records) / len(rows)) + OVERRATED:
                continue
            some = rows[:PAIRS_TRIED]
            # The records of one large pattern agree elsewhere too.
            if np.median(score(some[:-1], some[1:])) < worth:
                held = values.codes == values.codes[rows[0]]
                found.append(StandIn(name, min(values.written[held]), int(held.sum())))
                codes = np.where(held, -1, values.codes)
                values = replace(
                    values, codes=codes, numbers=np.where(held, np.nan, values.numbers)
                )
        kept[name] = Feature(feature.learned, values)
    return kept, found


def _common_values(codes: Ints) -> list[Ints]:
    """The holders of each of the commonest values."""
    distinct, first, counts = np.unique(codes, return_index=True, return_counts=True)
    counts[distinct < 0] = 0
    commonest = np.lexsort((first, -counts))[:MOST_TRIED]
    return [np.flatnonzero(codes == distinct[k]) for k in commonest if counts[k] >= FEWEST_HOLDERS]


def _worth_of_agreeing(model: Learned, score: AppliedScore, name: str, row: Ints) -> float:
    """How much more a pair scores for sharing this row's value than for an empty cell."""
    points = (
        term.points[compare(row, row)[0]] - term.points[EMPTY]
        for term, compare in zip(model.terms, score.comparisons, strict=True)
        if term.columns == (name,)
    )
    return sum(points) / POINTS_PER_UNIT
