"""Grouped rows in, one row for each pattern out: each column's commonest value, then fullest."""

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.data.batches import common_refinement
from pattern_bounds.patterns.discover.output.formats import ROWS_AT_ONCE, Sheet
from pattern_bounds.patterns.discover.tables.alignment import unused_name
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from pattern_bounds.threads import slices


def canonical_sheet(records: KeyedTables, patterns: Ints) -> Sheet:
    table, keys, columns = records.table, records.keys, records.tables.columns
    numbers, first, of_row, sizes = np.unique(
        patterns, return_index=True, return_inverse=True, return_counts=True
    )
    linked = np.flatnonzero(sizes[of_row] > 1)
    if keys.source_column is not None:
        # Of equal cells the first is taken, so this settles ties whatever the order of the rows.
        sources = pd.factorize(table.text(keys.source_column, linked), sort=True)[0]
        linked = linked[np.argsort(sources, kind="stable")]
    chosen = {}
    for name in columns:
        chosen[name] = first.astype(np.int32)
        best = linked[_best(of_row[linked], table.text(name, linked))]
        chosen[name][of_row[best]] = best
    if keys.id_column is not None and keys.source_column is not None:
        # An id means nothing beside another record's source.
        chosen[keys.source_column] = chosen[keys.id_column]
    names = [unused_name(name, ["rows"], "column") for name in columns]
    batches = (
        [numbers[some], sizes[some], *(table.verbatim(c, chosen[c][some]) for c in columns)]
        for some in slices(len(numbers), ROWS_AT_ONCE)
    )
    typed = {
        name: original.iloc[chosen[column]]
        for name, column in zip(names, columns, strict=True)
        if (original := table.original(column)) is not None
    }
    return Sheet(["discovered", "rows", *names], batches, typed)


def _best(patterns: Ints, cells: Texts) -> Ints:
    """The position of each pattern's best cell. A hash of the text breaks the last ties."""
    if not len(cells):
        return np.zeros(0, dtype=np.intp)
    codes, values = pd.factorize(cells)
    held = common_refinement(patterns, codes)
    lengths = np.fromiter(map(len, values), np.int64, len(values)).clip(max=2**15 - 1)[codes]
    holders = np.where(lengths > 0, np.bincount(held)[held], 0).clip(max=2**24 - 1)
    ties = (pd.util.hash_array(values, categorize=False) % 2**24).astype(np.int64)[codes]
    # The three in one number, since a maximum is much quicker than a sort.
    merit = holders << 39 | lengths << 24 | ties
    highest = np.zeros(patterns.max() + 1, dtype=np.int64)
    np.maximum.at(highest, patterns, merit)
    best = np.flatnonzero(merit == highest[patterns])
    return best[~pd.Index(patterns[best]).duplicated()]
