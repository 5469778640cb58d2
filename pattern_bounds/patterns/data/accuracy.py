"""Two partitions of the same records in, precision, recall and F1 out."""

from typing import NamedTuple

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.batches import common_refinement, pair_counts


class Accuracy(NamedTuple):
    precision: float
    recall: float
    f1: float


def bcubed(found: Ints, true: Ints) -> Accuracy:
    """B-cubed (Bagga and Baldwin, 1998), in which every record counts once."""
    both = common_refinement(found, true)
    shared = np.bincount(both)[both]
    precision, recall = (float(np.mean(shared / np.bincount(k)[k])) for k in (found, true))
    return Accuracy(precision, recall, 2 * precision * recall / (precision + recall))


def pair_accuracy(found: Ints, true: Ints) -> Accuracy:
    """Over all pairs of records. A share of no pairs is 1."""
    right, linked, wanted = (
        float(pair_counts(np.bincount(codes)).sum())
        for codes in (common_refinement(found, true), found, true)
    )
    shares = (right / all_ if all_ else 1.0 for all_ in (linked, wanted, (linked + wanted) / 2))
    return Accuracy(*shares)
