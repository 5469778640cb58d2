"""Records in, their look-alikes out: by the whole record, by each column, and in each table.

The search learns nothing and sees no candidate, so it does not share a candidate's blind spots.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.folder.store import Store
from pattern_bounds.patterns.audit.review.exact_search import (
    BY_COLUMN,
    ExactSearch,
    in_order,
    shortlist_length,
)
from pattern_bounds.patterns.audit.review.narrowing import RareTerms
from pattern_bounds.patterns.matching.features.fields import read_field
from pattern_bounds.patterns.matching.search.nearest import MOST_WORDS
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table
from pattern_bounds.threads import slices

# Up to here, comparing every record costs no more than narrowing them first.
MOST_COMPARED = 30_000
ASKED_AT_ONCE, POOLED_AT_ONCE = 256, 64
# Evenly spaced records join every pool, so that its term frequencies are near the table's.
BYSTANDERS = 2_000


class LookAlikeSearch:
    def __init__(self, plan: AuditPlan, records: Table | Store) -> None:
        self._plan, self._records = plan, records
        self._indexes: dict[int | None, ExactSearch | _NarrowedSearch] = {}

    def lists(
        self, given: Mapping[int, Collection[int]], depths: Mapping[int, int]
    ) -> dict[int, list[int]]:
        """For each row, its look-alikes and the `given` others, most alike first."""
        if not (self._plan.features and given):
            return {row: in_order(row, dict.fromkeys(others, 0.0)) for row, others in given.items()}
        if not any(depths.values()):
            rows = np.array(sorted({*given, *(row for some in given.values() for row in some)}))
            cells = {name: self._records.text(name, rows) for name in self._plan.features}
            return dict(ExactSearch(cells, np.zeros(len(rows), np.intp), rows).lists(given, depths))
        found: dict[int, list[int]] = {}
        parts = [
            (home, own[some])
            for home in {self._home(row) for row in given}
            for own in [[row for row in given if self._home(row) == home]]
            for some in slices(len(own), ASKED_AT_ONCE)
        ]
        for home, asked in tracked(parts, "Finding look-alikes"):
            found.update(self._index(home).lists({row: given[row] for row in asked}, depths))
        return found

    def find(self, text: str, most: int) -> list[int]:
        return self._index(None).find(text, most) if self._plan.features else []

    def _home(self, row: int) -> int | None:
        return None if self._collections is None else int(self._collections[row])

    def _index(self, home: int | None) -> "ExactSearch | _NarrowedSearch":
        """Of one collection, since no match lies outside it, or of all the records."""
        if home not in self._indexes:
            rows = np.arange(self._records.rows)
            rows = rows if home is None else rows[self._collections == home]
            cells = {name: column[rows] for name, column in self._cells.items()}
            is_narrowed = len(rows) > MOST_COMPARED and any(map(_is_text, cells.values()))
            search = _NarrowedSearch if is_narrowed else ExactSearch
            self._indexes[home] = search(cells, self._tables[rows], rows)
        return self._indexes[home]

    @cached_property
    def _cells(self) -> dict[str, Texts]:
        return {name: self._records.text(name) for name in self._plan.features}

    @cached_property
    def _tables(self) -> Ints:
        codes = self._codes(self._plan.source_column)
        return np.zeros(self._records.rows, np.intp) if codes is None else codes

    @cached_property
    def _collections(self) -> Ints | None:
        return self._codes(self._plan.config.collection)

    def _codes(self, column: str | None) -> Ints | None:
        if column is None or not any(column in group for group in self._plan.groups):
            return None
        codes: Ints = pd.factorize(self._records.text(column), sort=True)[0]
        return codes


class _NarrowedSearch:
    """Compares only those of these `rows` that share rare terms with what is asked."""

    def __init__(self, cells: Mapping[str, Texts], tables: Ints, rows: Ints) -> None:
        self._cells, self._tables, self._rows = cells, tables, rows
        self._terms, self._deep = RareTerms([*cells.values()], tables), shortlist_length(tables)

    def lists(
        self, given: Mapping[int, Collection[int]], depths: Mapping[int, int]
    ) -> Iterator[tuple[int, list[int]]]:
        asked = list(given)
        places = np.searchsorted(self._rows, asked)
        deep = max(self._deep, *(2 * depths[row] for row in asked))
        cells = [column[places] for column in self._cells.values()]
        near = self._terms.nearest(cells, deep, 1 + BY_COLUMN)
        for some in slices(len(asked), POOLED_AT_ONCE):
            part = {row: given[row] for row in asked[some]}
            listed = np.isin(self._rows, [one for row in part for one in (row, *part[row])])
            yield from self._pool(np.flatnonzero(listed), *near[some]).lists(part, depths)

    def find(self, text: str, most: int) -> list[int]:
        if not (words := text.split()[:MOST_WORDS]):
            return []
        cells = [np.array([word], dtype=object) for word in (*words, text)]
        return self._pool(*self._terms.nearest(cells, BYSTANDERS, most)).find(text, most)

    def _pool(self, *places: Ints) -> ExactSearch:
        pool = np.unique(np.concatenate([*places, _spread(len(self._rows))]))
        cells = {name: column[pool] for name, column in self._cells.items()}
        return ExactSearch(cells, self._tables[pool], self._rows[pool])


def _spread(count: int) -> Ints:
    return np.arange(BYSTANDERS) * count // BYSTANDERS


def _is_text(cells: Texts) -> bool:
    """Numbers may be close and share no digits, so a table without text is never narrowed."""
    return read_field("", cells[_spread(len(cells))], FileOptions())[0].kind == "text"
