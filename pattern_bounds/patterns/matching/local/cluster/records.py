"""A model of format 1 and a table in, its distinct records and their pair score out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.patterns import content_keys
from pattern_bounds.patterns.matching.local.cluster import notices
from pattern_bounds.patterns.matching.local.cluster.stand_ins import without_stand_ins
from pattern_bounds.patterns.matching.local.features.comparisons import Feature
from pattern_bounds.patterns.matching.local.features.saved import (
    POINTS_PER_UNIT,
    Distance,
    Learned,
    PairModel,
)
from pattern_bounds.patterns.matching.local.features.values import Values, read_learned
from pattern_bounds.patterns.matching.local.learn.score import AppliedScore
from pattern_bounds.patterns.matching.local.search.from_features import similar_pairs
from pattern_bounds.patterns.matching.local.search.pairs import candidate_pairs
from pattern_bounds.patterns.matching.pair_scores import negated_distance
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table, listed_columns
from pattern_bounds.report.result import Notice
from pattern_bounds.threads import cores, in_threads, slices

PAIRS_A_THREAD = 2**16
# Beyond this, a sum of squares could overflow.
LARGEST_COORDINATE = 1e150


@dataclass(frozen=True)
class DistinctRecords:
    """Rows that the score cannot tell apart are one record: `of_row`, first seen at `first_rows`.

    `compare` takes rows, and `search` gives the pairs of records that are worth scoring.
    `weights` splits the score of two rows by column, and gives nothing for a distance.
    """

    of_row: Ints
    first_rows: Ints
    compare: Callable[[Ints, Ints], Floats]
    search: Callable[[], tuple[Ints, Ints]]
    warnings: tuple[Notice, ...] = ()
    weights: Callable[[int, int], dict[str, float]] = field(default=lambda left, right: {})

    def __len__(self) -> int:
        return len(self.first_rows)

    def score(self, left: Ints, right: Ints) -> Floats:
        """Higher is more alike, so a distance is negated."""

        def part(some: slice) -> Floats:
            return self.compare(self.first_rows[left[some]], self.first_rows[right[some]])

        parts = slices(len(left), PAIRS_A_THREAD)
        scores: list[Floats] = [np.zeros(0)]
        for batch in tracked(slices(len(parts), 2 * cores()), "Scoring pairs"):
            scores += in_threads(part, parts[batch])
        return np.concatenate(scores)


def read_records(model: PairModel, table: Table, rows: Ints, collections: Ints) -> DistinctRecords:
    """`collections` has a code for each of the `rows`, which must not depend on their order."""
    found = {name: table.find(name) for name in model.names}
    if absent := [name for name, column in found.items() if column is None]:
        raise InputError(
            f"{table.name} lacks {listed_columns(absent)}, which the model compares. Its columns "
            f"are {listed_columns(table.columns)}. Rename them, or train with --features that both "
            "files have."
        )
    columns = [column for column in found.values() if column is not None]
    if isinstance(model, Distance):
        return _by_distance([_coordinates(table, name, rows) for name in columns], collections)
    return _by_learned_score(model, table, columns, rows, collections)


def _by_learned_score(
    model: Learned, table: Table, columns: list[str], rows: Ints, collections: Ints
) -> DistinctRecords:
    features = {
        column.name: Feature(column, read_learned(table, name, rows, column))
        for column, name in tracked(list(zip(model.columns, columns, strict=True)), "Reading")
    }
    warnings = notices.unreadable([feature.values for feature in features.values()])
    of_row, first = _distinct(map(_content, (f.values for f in features.values())), collections)
    score = AppliedScore.of(model, features)
    features, stand_ins = without_stand_ins(model, features, score, first)
    if stand_ins:
        score = AppliedScore.of(model, features)
    return DistinctRecords(
        of_row,
        first,
        score,
        lambda: similar_pairs(features.values(), first, collections[first]),
        (*warnings, *notices.stand_ins(stand_ins)),
        partial(_weights, model, score),
    )


def _weights(model: Learned, score: AppliedScore, left: int, right: int) -> dict[str, float]:
    weights = dict.fromkeys(model.names, 0.0)
    for term, compare in zip(model.terms, score.comparisons, strict=True):
        points = term.points[compare(np.array([left]), np.array([right]))[0]]
        for name in term.columns:
            weights[name] += points / POINTS_PER_UNIT / len(term.columns)
    return weights


def _by_distance(coordinates: list[Floats], collections: Ints) -> DistinctRecords:
    of_row, first = _distinct(coordinates, collections)
    points, scales = [values[first] for values in coordinates], [1.0] * len(coordinates)
    return DistinctRecords(
        of_row,
        first,
        negated_distance(coordinates).of,
        lambda: candidate_pairs([], points, collections[first], scales=scales),
    )


def _coordinates(table: Table, name: str, rows: Ints) -> Floats:
    values = table.numbers(name, missing=True)[rows]
    if len(unusable := rows[~(np.abs(values) <= LARGEST_COORDINATE)]):
        raise InputError(
            f"{table.place(int(unusable[0]), name)}: the model is a distance, and needs a number "
            f"within ±{LARGEST_COORDINATE:g}. Fill it in, or use --train, whose score allows gaps."
        )
    return values


def _content(values: Values) -> Floats | Texts:
    return values.numbers if values.kind == "number" else values.simplified(slice(None))


def _distinct(content: Iterable[Floats | Texts], collections: Ints) -> tuple[Ints, Ints]:
    keys = content_keys([collections.astype(float), *content], len(collections))
    _, first_rows, of_row = np.unique(keys, return_index=True, return_inverse=True)
    return of_row, first_rows
