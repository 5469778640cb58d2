"""Scored pairs of rows in, the sheet out that `audit` and the engines read."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.discover.output.formats import Cells, Sheet


def pair_sheet(pairs: Iterable[tuple[Ints, Ints, Floats]], keys: Keys) -> Sheet:
    """`left,right,score`, and the sources and collection where ids alone are ambiguous."""
    assert keys.id_column is not None
    ends = {("left", "right"): keys.id_column}
    if keys.source_column is not None:
        ends[f"{keys.source_column}_l", f"{keys.source_column}_r"] = keys.source_column
    if keys.collection_column is not None and not keys.identify(list(ends.values())):
        ends[f"{keys.collection_column}_l", f"{keys.collection_column}_r"] = keys.collection_column
    names = [name for both in ends for name in both]

    def batches() -> Iterator[list[Cells]]:
        labels, none = [keys.table.text(column) for column in ends.values()], np.zeros(0, int)
        for left, right, scores in chain(pairs, [(none, none, np.zeros(0))]):
            cells = [column[side] for column in labels for side in (left, right)]
            yield [*cells[:2], scores.astype(float) + 0.0, *cells[2:]]

    return Sheet([*names[:2], "score", *names[2:]], batches())
