"""Turn the table's columns into candidates: partitions, a distance, or the user's scorer."""

from collections.abc import Mapping, Sequence

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.content import arrange, cells_of, records_of
from pattern_bounds.patterns.data.keys import label_codes
from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.patterns import content_keys
from pattern_bounds.patterns.data.stand_ins import noise_group
from pattern_bounds.patterns.engines.candidates.partitions import from_codes
from pattern_bounds.patterns.engines.candidates.scorer import Scorer, SetFunction
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.sources.problem import (
    Naming,
    Problem,
    check_candidate_count,
    check_magnitude,
    spelled,
)
from pattern_bounds.patterns.matching.local.features.saved import Distance
from pattern_bounds.patterns.matching.pair_scores import negated_distance
from pattern_bounds.reading.context import shown, some
from pattern_bounds.report.result import Notice

# The distances between a scorer's candidates are held as a square matrix.
MOST_SCORER_CANDIDATES = 1000
PLACES_SHOWN = 5


def by_partitions(labels: Labels, names: Sequence[str]) -> Problem:
    table, columns = labels.table, labels.columns(names, "--predicted", may_be_id=True)
    data = arrange(labels, (table.text(column)[labels.rows] for column in columns))
    return Problem(
        origin="predicted",
        labels=labels,
        whole=data,
        certified=data,
        candidates=from_codes((label_codes(table, name)[data.rows] for name in columns), data),
        naming=Naming(columns, columns),
        warnings=_noise_warning(labels, columns),
    )


def _noise_warning(labels: Labels, columns: Sequence[str]) -> list[Notice]:
    table = labels.table
    for column in columns:
        if found := noise_group(table, column, label_codes(table, column)[labels.rows]):
            text = (
                f"The {found[1]:,} rows with {shown(found[0])} in {shown(column)} count as one "
                "group. If it means that they are in none, empty those cells."
            )
            return [Notice(id="stand-in-group", text=text)]
    return []


def by_distance(
    labels: Labels, features: Sequence[str], thresholds: Sequence[float], linkage: str
) -> Problem:
    names = labels.columns(features, "--features")
    labels.table.parse_numbers(names)
    columns = [_coordinates(labels, name) for name in names]
    data = arrange(labels, (values[labels.rows] for values in columns))
    score = negated_distance([values[data.rows] for values in columns])
    return Problem(
        origin="distance",
        labels=labels,
        whole=data,
        certified=data,
        candidates=Thresholded(score, -np.array(thresholds), linkage),
        naming=Naming.of_cuts("distance", "<=", thresholds, linkage),
        model=Distance(columns=tuple(names)),
        defaults={"linkage": linkage},
    )


def _coordinates(labels: Labels, column: str) -> Floats:
    values = labels.table.numbers(column, missing=True)
    empty = labels.rows[np.isnan(values[labels.rows])]
    if len(empty):
        raise InputError(
            f"{labels.table.place(int(empty[0]), column)}: the value is missing, and a distance "
            "needs it. Fill it in, or leave --thresholds out to learn a score that allows gaps."
        )
    check_magnitude(values[labels.rows], f"{labels.table.name}, column {column!r},")
    return values


def by_scorer(
    labels: Labels,
    functions: Mapping[str, SetFunction],
    features: Sequence[str] | None,
    thresholds: Sequence[float] | None,
) -> Problem:
    check_candidate_count(len(functions) * len(thresholds or [None]), MOST_SCORER_CANDIDATES)
    table = labels.table
    hidden = (labels.pattern_column, labels.collection_column)
    columns = [column for column in table.columns if column not in hidden]
    if features is not None:
        columns = labels.columns(features, "--features", may_be_id=True)
    data = arrange(labels, cells_of(labels, columns, labels.rows))
    keys = content_keys(cells_of(labels, columns, data.rows), len(data))

    def describe(members: list[int]) -> str:
        rows = sorted(data.rows[members].tolist())
        places = [table.place(row).removeprefix(f"{table.name}, ") for row in rows[:PLACES_SHOWN]]
        return f"{table.name}, {some(places, len(rows), PLACES_SHOWN)}"

    records = records_of(labels, columns, data.rows)
    return Problem(
        origin="scorer",
        labels=labels,
        whole=data,
        certified=data,
        candidates=Scorer(functions, thresholds, records, keys.tolist(), describe),
        naming=_scorer_naming(list(functions), thresholds),
    )


def _scorer_naming(functions: list[str], thresholds: Sequence[float] | None) -> Naming:
    if thresholds is None:
        return Naming(functions, functions)
    cuts = [(function, spelled(cut)) for function in functions for cut in thresholds]
    return Naming(
        [f"{function} >= {cut}" for function, cut in cuts],
        [f"{function} ≥ {cut}" for function, cut in cuts],
        list(thresholds) * len(functions),
    )
