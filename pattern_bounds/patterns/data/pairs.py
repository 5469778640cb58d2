"""A matcher's scored pairs, matched by id to the labelled observations."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.labels import Labels, text_codes
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.reading.table import Table

SCORE_COLUMNS = ("score", "match_probability", "match_weight")


@dataclass(frozen=True)
class ScoredPairs:
    """Distinct pairs of observations, left < right, each at its highest score."""

    left: Ints
    right: Ints
    scores: Floats
    score_column: str
    in_unit_range: bool
    counts: dict[str, int]


def observation_names(labels: Labels) -> list[Texts]:
    """The columns that identify an observation to a pairs file, checked to be unambiguous."""
    table, column = labels.table, labels.id_column
    if column is None:
        raise InputError(
            f"--pairs refers to observations by id, and {table.name} has no column 'id'. "
            "Name the column of ids with --id."
        )
    ids = table.text(column)[labels.rows]
    for bad, fault in ((text_codes(ids)[1], "is empty"), (labels.repeated_ids(), "is repeated")):
        if bad.any():
            raise InputError(
                f"{table.place(int(labels.rows[bad.argmax()]), column)}: the id "
                f"{ids[bad.argmax()]!r} {fault}, so --pairs cannot refer to the row. Give each "
                "row its own id, or name another column with --id."
            )
    if labels.collection_column is None:
        return [ids]
    return [table.text(labels.collection_column)[labels.rows], ids]


def read_pairs(pairs: Table, labels: Labels, data: Patterns, score: str | None) -> ScoredPairs:
    left, right = _observations(pairs, labels, data)
    column = _score_column(pairs, score)
    scores = pairs.numbers(column)
    known = (left >= 0) & (right >= 0)
    same = known & (left == right)
    across = known & (data.collection[left] != data.collection[right])
    usable = known & ~same & ~across
    if not usable.any():
        raise InputError(
            f"No row of {pairs.name} joins two observations of one collection: {(~known).sum():,} "
            f"of its {pairs.rows:,} rows name an id that is not in the column "
            f"{labels.id_column!r}. Ids are text, so 7, 7.0 and 007 differ. Check --id."
        )
    left, right = left[usable], right[usable]
    keys, pair = np.unique(
        np.minimum(left, right) * len(data) + np.maximum(left, right), return_inverse=True
    )
    highest = np.full(len(keys), -np.inf)
    np.maximum.at(highest, pair, scores[usable])
    forward = np.bincount(pair, weights=left < right)
    counts = {
        "rows": pairs.rows,
        "used": len(keys),
        "reversed": int(((forward > 0) & (forward < np.bincount(pair))).sum()),
        "repeated": len(pair) - len(keys),
        "self_pairs": int(same.sum()),
        "unknown_ids": int((~known).sum()),
        "across_collections": int(across.sum()),
    }
    in_unit_range = column != pairs.find("match_weight") and 0 <= scores.min() <= scores.max() <= 1
    first, second = np.divmod(keys, len(data))
    return ScoredPairs(first, second, highest, column, bool(in_unit_range), counts)


def _observations(pairs: Table, labels: Labels, data: Patterns) -> tuple[Ints, Ints]:
    """The observation at each end of each row, or -1 for an id that the data lacks."""
    assert labels.id_column is not None
    left, right = (pairs.text(column) for column in _end_columns(pairs, labels.id_column))
    ids = labels.table.text(labels.id_column)[data.rows]
    if labels.collection_column is not None:
        homes = _collection_columns(pairs, labels.collection_column)
        if homes is not None:
            collections = labels.table.text(labels.collection_column)[data.rows]
            named = pd.MultiIndex.from_arrays([collections, ids])
            return (
                named.get_indexer(pd.MultiIndex.from_arrays([pairs.text(homes[0]), left])),
                named.get_indexer(pd.MultiIndex.from_arrays([pairs.text(homes[1]), right])),
            )
    index = pd.Index(ids)
    if not index.is_unique:
        raise InputError(
            f"The id {min(index[index.duplicated()])!r} occurs in several collections, and "
            f"{pairs.name} does not say which is meant. Add a column "
            f"{labels.collection_column!r} to the --pairs file."
        )
    return index.get_indexer(left), index.get_indexer(right)


def _first_present(pairs: Table, *spellings: tuple[str, str]) -> tuple[str, str] | None:
    for first, second in spellings:
        left, right = pairs.find(first), pairs.find(second)
        if left is not None and right is not None:
            return left, right
    return None


def _end_columns(pairs: Table, id_column: str) -> tuple[str, str]:
    splink = [(f"{name}_l", f"{name}_r") for name in (id_column, "unique_id")]
    found = _first_present(pairs, ("left", "right"), *splink)
    if found is None:
        raise InputError(
            f"{pairs.name} (--pairs) does not say which records it pairs. Name those columns "
            "'left' and 'right', or as Splink does, 'unique_id_l' and 'unique_id_r'."
        )
    return found


def _collection_columns(pairs: Table, column: str) -> tuple[str, str] | None:
    return _first_present(
        pairs, (column, column), ("collection", "collection"), (f"{column}_l", f"{column}_r")
    )


def _score_column(pairs: Table, score: str | None) -> str:
    if score is not None:
        return pairs.require(score, "--score")
    for name in SCORE_COLUMNS:
        if (column := pairs.find(name)) is not None:
            return column
    raise InputError(
        f"{pairs.name} (--pairs) has no column 'score', 'match_probability' or 'match_weight'. "
        "Name the column of scores with --score."
    )
