"""Labelled records in, the share of their true pairs that the search finds out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.matching.local.search.columns import searched_columns
from pattern_bounds.reading.load import read_table


@dataclass(frozen=True)
class Labelled:
    texts: list[Texts]
    numbers: list[Floats]
    truth: Ints


def labelled(frame: pd.DataFrame, label: str, features: Sequence[str]) -> Labelled:
    table = read_table(frame[list(features)], ReadingOptions())
    return Labelled(*searched_columns(table, features), pd.factorize(frame[label])[0])


def pair_shares(truth: Ints, left: Ints, right: Ints) -> tuple[float, float]:
    """The shares of the true pairs that are found, and that found true pairs connect."""
    true = truth[left] == truth[right]
    links = coo_array((true[true], (left[true], right[true])), shape=(len(truth), len(truth)))
    pieces = connected_components(links, directed=False)[1]
    return true.sum() / _pairs_within(truth), _pairs_within(pieces) / _pairs_within(truth)


def matches_shown(truth: Ints, drawn: Ints, shown: Sequence[Ints]) -> float:
    found = sum((truth[rows] == truth[row]).sum() for row, rows in zip(drawn, shown, strict=True))
    return found / (np.bincount(truth)[truth[drawn]] - 1).sum()


def _pairs_within(clusters: Ints) -> int:
    sizes = np.bincount(clusters)
    return int((sizes * (sizes - 1)).sum()) // 2
