"""Labels that the user already has in, a sample of true clusters out."""

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.inference.clustering import ClusterSample, numbered
from pattern_bounds.patterns.audit.limits import MAX_OWN_DRAWS
from pattern_bounds.reading.table import Table


def drawn_records(table: Table, column: str) -> Ints:
    """Each record as many times as the column says that it was drawn."""
    counts = np.nan_to_num(table.numbers(column, missing=True))
    if (bad := (counts < 0) | (counts % 1 != 0)).any():
        raise InputError(
            f"{table.place(int(bad.argmax()), column)}: {counts[bad.argmax()]:g} is no count. "
            "Write how many times the record was drawn, or nothing."
        )
    if not 0 < counts.sum() <= MAX_OWN_DRAWS:
        raise InputError(
            f"The column {column!r} counts {counts.sum():,.0f} draws, and --drawn takes from 1 to "
            f"{MAX_OWN_DRAWS:,}. Name the column that says how many times each record was drawn."
        )
    return np.repeat(np.arange(table.rows), counts.astype(np.intp))


def labelled_sample(truth: Ints, drawn: Ints | None) -> ClusterSample:
    """Every labelled cluster, or those that were drawn. A drawn record with no label is skipped."""
    used = truth >= 0
    if drawn is not None:
        used &= np.isin(truth, truth[drawn])
    members = np.flatnonzero(used)
    cluster = np.full(len(truth), -1, dtype=np.int32)
    cluster[members] = numbered(truth[members])
    return ClusterSample(
        members, cluster[members], cluster[:0] if drawn is None else cluster[drawn]
    )


def check_largest(truth: Ints, max_size: int | None, table: Table) -> None:
    """A cluster that no draw reached refutes --max-size as well as one that was drawn."""
    if max_size is not None and (sizes := np.bincount(truth[truth >= 0])).max() > max_size:
        raise InputError(
            f"{table.place(int((truth == sizes.argmax()).argmax()))}: this record's true cluster "
            f"has {sizes.max():,} records, and --max-size is {max_size}. Correct the labels, or "
            "leave --max-size out."
        )
