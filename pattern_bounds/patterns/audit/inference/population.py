"""A table and its options in; the records' key, the columns to show and the clusterings out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.inference.candidates import (
    MATCH_WEIGHTS,
    PROBABILITIES,
    ScoredLinks,
    check_size,
    closed_at,
    column_clustering,
    column_warnings,
    default_thresholds,
)
from pattern_bounds.patterns.audit.inference.clustering import Clustering, numbered
from pattern_bounds.patterns.audit.limits import MAX_FEATURES
from pattern_bounds.patterns.data.keys import Keys, find_keys
from pattern_bounds.patterns.data.pairs import read_pairs
from pattern_bounds.patterns.data.scores import WEIGHT
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.context import counted, shown, some
from pattern_bounds.reading.table import ROW_NUMBERS, Table
from pattern_bounds.report.result import Notice
from pattern_bounds.report.spreadsheet import all_unguarded

# What pbound, Splink and dedupe add to the records. It would tell the reviewer what they chose.
MATCHERS_COLUMNS = {
    loose(name)
    for name in (
        *("discovered", "confidence", "highest_number"),
        *("cluster_id", "confidence_score", "link_score", "match_weight", "match_probability"),
    )
}


@dataclass(frozen=True)
class Population:
    """`settled` holds the options that the data decided."""

    candidates: list[Clustering]
    against: Clustering | None
    links: ScoredLinks | None
    settled: dict[str, Any]
    warnings: list[Notice]

    @property
    def clusterings(self) -> list[Clustering]:
        return self.candidates + ([] if self.against is None else [self.against])


def read_population(
    keys: Keys,
    collection: str | None,
    predicted: Sequence[str],
    against: str | None,
    earlier: Table | None,
    pairs: Table | None,
    score: str | None,
    thresholds: Sequence[float] | None,
) -> Population:
    """`predicted` are spelled as the table spells them. `against` is a column of any `earlier`."""
    table = keys.table
    check_size(table.rows, len(predicted or thresholds or ()) + (against is not None))
    candidates = [column_clustering(table, column, collection) for column in predicted]
    old = column_clustering(table, against, collection) if against and not earlier else None
    warnings = column_warnings(table, [*candidates, old] if old else candidates)
    if against and earlier:
        old = _earlier_clustering(keys, earlier, against, collection)
    settled: dict[str, Any] = {} if collection is None else {"collection": collection}
    if pairs is None:
        return Population(candidates, old, None, settled, warnings)
    scored = read_pairs(pairs, keys, score, thresholds)
    links = ScoredLinks(scored.left, scored.right, scored.scores)
    if thresholds is None and scored.score_column == pairs.find(WEIGHT):
        thresholds = MATCH_WEIGHTS
    # A similarity may lie between 0 and 1 too, and stay below most of the usual thresholds.
    reaches_them = "prob" in scored.score_column.lower() or scored.scores.max() >= PROBABILITIES[-1]
    thresholds = thresholds or default_thresholds(
        links, table.rows, scored.in_unit_range and reaches_them
    )
    settled |= {"score": scored.score_column, "thresholds": list(thresholds)}
    candidates = closed_at(links, thresholds, table.rows)
    return Population(candidates, old, links, settled, warnings + scored.warnings)


def _earlier_clustering(
    keys: Keys, earlier: Table, name: str, collection: str | None
) -> Clustering:
    """A column of an earlier file, matched by key. A record that it lacks is a cluster of one."""
    keys.check("--against-file")
    if keys.id_column == ROW_NUMBERS:
        raise InputError("--against-file matches records by id. Name the column of ids with --id.")
    theirs = [earlier.require(column, "--id or --source") for column in keys.columns]
    Keys(earlier, *reversed(theirs)).check("--against-file")  # type: ignore[arg-type]
    then, now = (
        pd.MultiIndex.from_arrays([all_unguarded(table.text(column)) for column in columns])
        for table, columns in ((earlier, theirs), (keys.table, keys.columns))
    )
    if (rows := then.get_indexer(now)).max() < 0:
        raise InputError(f"{earlier.name} (--against-file) has none of these ids. Check the file.")
    if new := int((rows < 0).sum()):
        earlier.context.guess(f"It lacks {counted(new, 'record')}, each of which is alone there.")
    column, within = (
        earlier.require(name, "--against"),
        collection and earlier.require(collection, "--collection"),
    )
    labels = column_clustering(earlier, column, within).of_record
    return Clustering(f"{column} (earlier)", numbered(np.where(rows < 0, -1, labels[rows])))


def find_collection(table: Table, given: str | None, taken: Collection[str | None]) -> str | None:
    """The column within whose values labels and clusters count, as they do in `block`."""
    if given is not None:
        return table.require(given, "--collection")
    column = table.find("collection")
    if column is None or column in taken or len(table.codes(column).first_rows) == 1:
        return None
    table.note(f"Labels and clusters count within each value of {column!r}.", "--collection")
    return column


def record_keys(
    table: Table,
    id: str | None,
    source: str | None,
    collection: str | None,
    pairs: Table | None,
    taken: Collection[str | None],
) -> Keys:
    """Records with no id are numbered, and ids that repeat across collections take that beside."""
    keys = find_keys(table, id, source, pairs=pairs, taken=taken)
    if keys.id_column is None:
        if pairs is not None:
            return keys
        table.note("No column holds ids, so the records are numbered from 1.", "--id")
        return Keys(table, table.number_rows())
    if collection and keys.source_column is None and not keys.identify([keys.id_column]):
        return replace(keys, source_column=collection)
    return keys


def columns_named(table: Table, names: Sequence[str] | None, flag: str) -> list[str]:
    columns = [table.require(name, flag) for name in names or ()]
    if len(set(columns)) < len(columns):
        raise InputError(f"{flag} names one column twice. Name it once.")
    return columns


def shown_features(
    table: Table, names: Sequence[str] | None, keys: Collection[str], hidden: Collection[str]
) -> list[str]:
    """The key has its own place in the worksheet, and the candidates are `hidden`."""
    features = columns_named(table, names, "--features")
    for column in set(features) & set(hidden):
        raise InputError(
            f"--features names {column!r}, which would show the reviewer what the matcher chose. "
            "Leave it out."
        )
    features = [one for one in features or table.columns if one not in keys and one not in hidden]
    telling = [one for one in features if loose(one) in MATCHERS_COLUMNS]
    if telling and names is None:
        table.note(
            f"Left out, as a matcher's output: {some(list(map(shown, telling)))}.", "--features"
        )
        features = [one for one in features if one not in telling]
    if len(features) > MAX_FEATURES:
        raise InputError(
            f"The worksheet would show {len(features):,} columns, and the limit is {MAX_FEATURES}. "
            "Name those that a reviewer needs with --features."
        )
    return features
