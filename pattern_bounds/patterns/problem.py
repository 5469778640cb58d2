"""From the options to the candidates and the data that certifies them, for both pattern engines."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.candidates.pair_scores import (
    PairScore,
    listed_scores,
    negated_distance,
)
from pattern_bounds.patterns.candidates.partitions import Partitions, from_columns
from pattern_bounds.patterns.candidates.score_grid import UNIT_GRID, fitted_grid
from pattern_bounds.patterns.candidates.scorer import Scorer, load_functions
from pattern_bounds.patterns.candidates.thresholded import Thresholded
from pattern_bounds.patterns.data.content import arrange, cells_of, records_of
from pattern_bounds.patterns.data.labels import Labels, read_labels
from pattern_bounds.patterns.data.pairs import read_pairs
from pattern_bounds.patterns.data.patterns import Patterns, content_keys
from pattern_bounds.patterns.data.split import FitSplit
from pattern_bounds.patterns.notices import absent_pairs
from pattern_bounds.patterns.options import BlockOptions, IndividualOptions
from pattern_bounds.randomness import stream
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.limits import MAX_CANDIDATES
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import Column

Options = BlockOptions | IndividualOptions

# Beyond this, sums of squares or of scores could overflow.
LARGEST_MAGNITUDE = 1e150
# The distances between a scorer's candidates are held as a square matrix.
MOST_SCORER_CANDIDATES = 1000
LEARNED_COST_PER_COLUMN = 200


@dataclass(frozen=True)
class Problem:
    """`candidates` index the `certified` observations; `whole` includes the fit split.

    `settings` are defaults for the report's config, and `sections` further parts of the report.
    """

    kind: str
    names: list[str]
    candidates: Thresholded | Partitions | Scorer
    whole: Patterns
    certified: Patterns
    thresholds: Sequence[float] | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    sections: dict[str, Any] = field(default_factory=dict)
    warnings: list[Notice] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)


def read_inputs(table: Table, options: Options) -> tuple[Labels, Table | None, list[Table]]:
    pairs = None if options.pairs is None else read_table(options.pairs, options, role="pairs")
    true = (
        None
        if options.true_pairs is None
        else read_table(options.true_pairs, options, role="true-pairs")
    )
    labels = read_labels(
        table,
        pattern=options.pattern,
        collection=options.collection if isinstance(options, BlockOptions) else None,
        id=options.id,
        source=options.source,
        no_label=options.no_label,
        unlabelled=options.unlabelled,
        true_pairs=true,
        pairs=pairs,
    )
    return labels, pairs, [side for side in (pairs, true) if side]


def _split(options: Options) -> FitSplit:
    return FitSplit(
        "collections" if isinstance(options, BlockOptions) else "patterns",
        options.fit_share,
        options.seed,
    )


def pose_problem(labels: Labels, pairs: Table | None, options: Options) -> Problem:
    check_candidate_count(len(options.predicted or options.thresholds or ()))
    if options.predicted is not None:
        return _predicted(labels, options.predicted)
    if options.scorer is not None:
        return _scorer(labels, options)
    if pairs is not None:
        return _pairs(labels, pairs, options)
    if options.features is not None and options.thresholds is not None:
        return _distance(labels, options.features, options.thresholds, options.chosen_linkage)
    return _learned(labels, options)


def check_candidate_count(count: int, most: int = MAX_CANDIDATES) -> None:
    if count > most:
        raise InputError(
            f"{count:,} candidates are more than the limit of {most:,}. Give fewer thresholds, "
            "columns or functions."
        )


def _names(prefix: str, relation: str, thresholds: Sequence[float]) -> list[str]:
    return [f"{prefix} {relation} {repr(t + 0.0).removesuffix('.0')}" for t in thresholds]


def _check_magnitude(values: Floats, where: str) -> None:
    if np.abs(values).max() > LARGEST_MAGNITUDE:
        raise InputError(f"{where} has a value beyond ±{LARGEST_MAGNITUDE:g}. Rescale the column.")


def _predicted(labels: Labels, names: Sequence[str]) -> Problem:
    table, columns = labels.table, labels.columns(names, "--predicted", may_be_id=True)
    data = arrange(labels, [table.text(column)[labels.rows] for column in columns])
    partitions = from_columns([table.text(column)[data.rows] for column in columns], data)
    return Problem("predicted", columns, partitions, data, data)


def _distance(
    labels: Labels, features: Sequence[str], thresholds: Sequence[float], linkage: str
) -> Problem:
    table, columns = labels.table, []
    for name in labels.columns(features, "--features"):
        values = _coordinates(labels, name)
        _check_magnitude(values[labels.rows], f"{table.name}, column {name!r},")
        columns.append(values)
    data = arrange(labels, [values[labels.rows] for values in columns])
    score = negated_distance([values[data.rows] for values in columns])
    candidates = Thresholded(score, -np.array(thresholds), linkage)
    names = _names(linkage, "<=", thresholds)
    return Problem("distance", names, candidates, data, data, thresholds, {"linkage": linkage})


def _coordinates(labels: Labels, column: str) -> Floats:
    values = labels.table.numbers(column, missing=True)
    empty = labels.rows[np.isnan(values[labels.rows])]
    if len(empty):
        raise InputError(
            f"{labels.table.place(int(empty[0]), column)}: the value is missing, and a distance "
            "needs it. Fill it in, or leave --thresholds out to learn a score that allows gaps."
        )
    return values


def _scorer(labels: Labels, options: Options) -> Problem:
    assert options.scorer is not None
    functions, thresholds = load_functions(options.scorer), options.thresholds
    check_candidate_count(len(functions) * len(thresholds or [None]), MOST_SCORER_CANDIDATES)
    table = labels.table
    hidden = (labels.pattern_column, labels.collection_column)
    columns = [column for column in table.columns if column not in hidden]
    if options.features is not None:
        columns = labels.columns(options.features, "--features", may_be_id=True)
    data = arrange(labels, cells_of(labels, columns, labels.rows))
    keys = content_keys(cells_of(labels, columns, data.rows), len(data))

    def describe(members: list[int]) -> str:
        rows = sorted(data.rows[members].tolist())
        places = [table.place(row).removeprefix(f"{table.name}, ") for row in rows[:5]]
        more = f" and {len(rows) - 5:,} more" if len(rows) > 5 else ""
        return f"{table.name}, {', '.join(places)}{more}"

    records = records_of(labels, columns, data.rows)
    scorer = Scorer(functions, thresholds, records, keys.tolist(), describe)
    if thresholds is None:
        return Problem("scorer", list(functions), scorer, data, data)
    names = [name for function in functions for name in _names(function, ">=", thresholds)]
    return Problem("scorer", names, scorer, data, data, list(thresholds) * len(functions))


def _pairs(labels: Labels, table: Table, options: Options) -> Problem:
    labels.keys.check("--pairs", labels.rows)
    whole = arrange(labels, [labels.table.text(name, labels.rows) for name in labels.keys.columns])
    pairs = read_pairs(table, labels.keys, options.score, options.thresholds, whole.rows)
    _check_magnitude(pairs.scores, f"{table.name}, column {pairs.score_column!r},")
    linkage, fit = options.chosen_linkage, np.zeros(len(whole), dtype=bool)
    settings: dict[str, Any] = {"linkage": linkage, "score": pairs.score_column}
    if options.thresholds is not None:
        thresholds = options.thresholds
    elif pairs.in_unit_range:
        thresholds = settings["thresholds"] = UNIT_GRID
    else:
        fit = _split(options).choose(whole)
        within = fit[pairs.left] & fit[pairs.right]
        true = whole.pattern[pairs.left] == whole.pattern[pairs.right]
        thresholds = fitted_grid(pairs.scores[within], true[within])
    certified, position = whole.take(~fit), np.cumsum(~fit) - 1
    kept = ~fit[pairs.left] & ~fit[pairs.right]
    left, right = position[pairs.left[kept]], position[pairs.right[kept]]
    score = listed_scores(left, right, pairs.scores[kept], len(certified))
    return Problem(
        "pairs",
        _names(linkage, ">=", thresholds),
        Thresholded(score, np.array(thresholds), linkage),
        whole,
        certified,
        thresholds,
        settings,
        {"pairs": pairs.counts},
        pairs.warnings + absent_pairs(linkage == "average" and pairs.scores.min() < 0),
        table.guesses,
    )


def _learned(labels: Labels, options: Options) -> Problem:
    from pattern_bounds.patterns.learned.fit import learn_score

    features = None if options.features is None else labels.columns(options.features, "--features")
    columns = features or [name for name in labels.table.columns if name not in labels.reserved]
    whole = arrange(labels, cells_of(labels, columns, labels.rows))
    fit = _split(options).choose(whole)
    learned = learn_score(
        labels.table,
        whole.rows,
        whole.pattern,
        whole.collection,
        fit,
        features=None if features is None else tuple(features),
        reserved=labels.reserved,
        rng=stream(options.seed, "learned score"),
    )
    in_whole = np.flatnonzero(~fit)
    cost = LEARNED_COST_PER_COLUMN * max(1, sum(column.used for column in learned.columns))
    score = PairScore(lambda left, right: learned.score(in_whole[left], in_whole[right]), cost)
    linkage, thresholds = options.chosen_linkage, [float(t) for t in learned.thresholds]
    return Problem(
        "learned",
        _names(linkage, ">=", thresholds),
        Thresholded(score, np.array(thresholds), linkage),
        whole,
        whole.take(~fit),
        thresholds,
        {"linkage": linkage},
        {"columns": tuple(Column(**asdict(column)) for column in learned.columns)},
        [Notice(id=name, text=text) for name, text in learned.warnings],
    )
