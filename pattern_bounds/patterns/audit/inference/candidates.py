"""Columns of labels or scored pairs in, the clusterings to audit out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.inference.clustering import Clustering, numbered
from pattern_bounds.patterns.audit.limits import MAX_MEMBERSHIPS
from pattern_bounds.patterns.data.batches import common_refinement
from pattern_bounds.patterns.data.keys import label_codes
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table
from pattern_bounds.reading.values.numbers import MISSING
from pattern_bounds.report.result import Notice

# Few, because each one takes a share of δ and of the draws.
PROBABILITIES = (0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
QUANTILES = (0.05, 0.2, 0.4, 0.6, 0.8, 0.95)
# The same probabilities as Splink's match weights, which are their log₂ odds.
MATCH_WEIGHTS = tuple(round(math.log2(p / (1 - p)), 2) for p in PROBABILITIES)
# Down, so that a threshold at the highest score still links something.
_THREE_DIGITS = Context(prec=3, rounding=ROUND_FLOOR)


@dataclass(frozen=True)
class ScoredLinks:
    left: Ints
    right: Ints
    scores: Floats


def check_size(records: int, clusterings: int) -> None:
    if records * clusterings > MAX_MEMBERSHIPS:
        raise InputError(
            f"{records:,} records in {clusterings} clusterings are past the limit of "
            f"{MAX_MEMBERSHIPS:,} for their product. Audit fewer candidates."
        )


def local_codes(table: Table, codes: Ints, collection: str | None) -> Ints:
    """Equal labels in two collections get two codes. Codes count from 0 in order of appearance."""
    if collection is None:
        return codes
    return np.where(codes < 0, -1, common_refinement(table.codes(collection).of_row, codes + 1))


def column_clustering(
    table: Table, column: str, collection: str | None, rows: Ints | None = None
) -> Clustering:
    """A record with an empty cell is a cluster of one."""
    codes = local_codes(table, label_codes(table, column), collection)
    if rows is None and codes.min() >= 0:
        return Clustering(column, codes.astype(np.int32))
    return Clustering(column, numbered(codes if rows is None else codes[rows]))


def column_warnings(table: Table, clusterings: Sequence[Clustering]) -> list[Notice]:
    """Clustering tools write −1 or NA for a record that they left alone."""
    warnings = []
    for clustering in clusterings:
        if clustering.links_nothing and label_codes(table, clustering.name).max() < 0:
            text = f"The column {clustering.name!r} is empty, so it links nothing. Check its name."
            warnings.append(Notice(id="empty-candidate", text=text))
        largest = int(clustering.sizes.argmax())
        row = (clustering.of_record == largest).argmax(keepdims=True)
        label, size = table.text(clustering.name, row)[0], clustering.sizes[largest]
        if size > 1 and (label in MISSING or label in ("-1", "-1.0")):
            text = (
                f"The {size:,} records with {label!r} under {clustering.name!r} count as one "
                "cluster. If that means no cluster, leave those cells empty."
            )
            warnings.append(Notice(id="stand-in-cluster", text=text))
    return warnings


def default_thresholds(
    links: ScoredLinks, records: int, are_probabilities: bool
) -> tuple[float, ...]:
    """Quantiles of the scores at which clusters merge.

    Those of all pairs would follow the many that are no match, or that lie inside large clusters.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    if are_probabilities:
        return PROBABILITIES
    falling, ranks = np.unique(-links.scores, return_inverse=True)
    graph = coo_array((ranks + 1.0, (links.left, links.right)), (records, records))
    merges = -falling[minimum_spanning_tree(graph).data.astype(np.intp) - 1]
    if not len(finite := merges[np.isfinite(merges)]):
        return PROBABILITIES
    quantiles = np.quantile(finite, QUANTILES).tolist()
    return tuple(sorted({float(_THREE_DIGITS.create_decimal(repr(one))) for one in quantiles}))


def closed_at(links: ScoredLinks, thresholds: Sequence[float], records: int) -> list[Clustering]:
    """The connected components of the pairs that score at least each threshold, in that order."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    clusters: Ints = np.arange(records, dtype=np.int32)
    count, pending = records, np.ones(len(links.scores), dtype=bool)
    found = {}
    for threshold in tracked(sorted(thresholds, reverse=True), "Clustering"):
        new = pending & (links.scores >= threshold)
        pending &= ~new
        ends = clusters[links.left[new]], clusters[links.right[new]]
        graph = coo_array((np.ones(len(ends[0]), dtype=bool), ends), (count, count))
        count, joined = connected_components(graph, directed=False)
        clusters = found[threshold] = numbered(joined)[clusters]
    return [Clustering(f"score >= {value:.15g}", found[value], value) for value in thresholds]
