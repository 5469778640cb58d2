"""A few rows or a line of text in, the nearest records out. Every record is compared."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy import sparse

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.fields import read_field
from pattern_bounds.patterns.matching.features.terms import TermIndex, salted
from pattern_bounds.patterns.matching.features.text import grams, standardised
from pattern_bounds.threads import slices

CELLS_AT_ONCE = 2**23
# Numbers this share of the records apart are half as alike as equal ones.
NEAR_RANKS = 0.005
# A record must hold this share of some typed word's 3-grams, by weight.
LEAST_HELD = 0.3
MOST_WORDS = 20


class NearestRecords:
    """Similarity is the cosine of TF-IDF vectors of 3-grams. Numbers count by their ranks too."""

    def __init__(self, columns: Mapping[str, Texts], tables: Ints | None = None) -> None:
        read = [read_field(name, cells, FileOptions()) for name, cells in columns.items()]
        self._fields = [field for field, _ in read]
        self.names, self._rows = tuple(columns), len(read[0][1])
        self._tables = np.zeros(self._rows, dtype=int) if tables is None else np.asarray(tables)
        self._by_content = np.lexsort([hashes for _, hashes in read])
        self._index = index = TermIndex(self._fields, grams)
        # A long description should not drown a short name.
        damping = np.maximum(index.totals(index.idf**2), 1) ** -0.25
        held = index.holds.tocoo()
        weights = index.idf[held.col] * damping[held.row, held.data]
        whole = sparse.csr_array((weights, index.holds.indices, index.holds.indptr), held.shape)
        self._vectors = {None: _unit_rows(whole)} | {
            name: _unit_rows(values.multiply(index.idf).tocsr())
            for name, values in zip(self.names, index.of_values, strict=True)
        }
        self._holders: dict[str | None, Any] = {}
        self._ranks = {
            field.name: _mid_ranks(field.numbers, field.counts)[field.codes]
            for field in self._fields
            if field.kind in ("number", "date")
        }

    def similarities(self, rows: Ints, column: str | None = None) -> Floats:
        """Rows by all records, from 0 to 1."""
        if column not in self._holders:
            self._holders[column] = self._vectors[column].T.tocsr()
        found = (self._vectors[column][self._codes(column, rows)] @ self._holders[column]).toarray()
        if column is not None:
            found = found.take(self._codes(column, np.arange(self._rows)), axis=1)
        return self._with_numbers(found, rows[:, None], slice(None), column)

    def similarity(self, left: Ints, right: Ints, column: str | None = None) -> Floats:
        one, other = (self._vectors[column][self._codes(column, end)] for end in (left, right))
        return self._with_numbers(one.multiply(other).sum(axis=1), left, right, column)

    def of(self, rows: Ints, count: int, column: str | None = None) -> tuple[Ints, Ints, Floats]:
        """Each row's position, with its `count` nearest others in each table, best first."""
        found = [(rows[:0], rows[:0], np.zeros(0)), *self._nearest(rows, count, column)]
        position, other, similarity = map(np.concatenate, zip(*found, strict=True))
        order = np.lexsort((-similarity, position))
        return position[order], other[order], similarity[order]

    def find(self, text: str, most: int = 20) -> Ints:
        """The rows that best hold the typed words, which may be misspelt or incomplete."""
        scores = np.zeros(self._rows)
        for word in standardised(np.array(text.split()[:MOST_WORDS], dtype=object)).tolist():
            held = self._holding(word)
            finders = np.count_nonzero(held >= held.max())
            scores += np.where(held >= LEAST_HELD, held**2, 0) * np.log(1 + self._rows / finders)
        return self._by_content[_highest(scores[self._by_content], most)]

    def _holding(self, word: str) -> Floats:
        """The greatest share of the word's 3-grams that one of each record's cells holds."""
        index, best = self._index, np.zeros(self._rows)
        typed = np.array([word], dtype=object)
        for place, field in enumerate(self._fields):
            if field.kind == "number":
                equal = [text.replace(".", "").lstrip("-") == word for text in field.texts.tolist()]
                held = np.array(equal) * float(word != "")
            else:
                hashes = salted(np.unique(grams(typed).hashes), field, place)
                terms = np.flatnonzero(np.isin(index.hashes, hashes))
                held = index.of_values[place][:, terms].sum(axis=1) / max(len(hashes), 1)
            best = np.maximum(best, held[field.codes])
        return best

    def _nearest(self, rows: Ints, count: int, column: str | None) -> Iterator[tuple[Any, ...]]:
        tables = self._tables[self._by_content]
        members = [self._by_content[tables == table] for table in np.unique(tables)]
        for some in slices(len(rows), CELLS_AT_ONCE // self._rows):
            for position, found in enumerate(self.similarities(rows[some], column), some.start):
                found[rows[position]] = 0
                for among in members:
                    best = among[_highest(found[among], count)]
                    yield np.full(len(best), position), best, found[best]

    def _codes(self, column: str | None, rows: Ints) -> Ints:
        return rows if column is None else self._fields[self.names.index(column)].codes[rows]

    def _with_numbers(self, cosines: Floats, left: Ints, right: Any, column: str | None) -> Floats:
        """A column's closeness counts as much as its spelling. The record's counts without text."""
        if column is None and any(field.kind == "text" for field in self._fields):
            return np.minimum(cosines, 1)
        ranks = [own for name, own in self._ranks.items() if column in (None, name)]
        near = [
            np.nan_to_num(1 / (1 + np.abs(own[left] - own[right]) / NEAR_RANKS)) for own in ranks
        ]
        if column is None and near:
            near = [np.prod(np.add(near, NEAR_RANKS), axis=0) ** (1 / len(near))] * 4
        return np.minimum(sum(near, cosines) / (1 + len(near)), 1)


def _unit_rows(matrix: Any) -> Any:
    norms = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data = matrix.data / np.repeat(np.maximum(norms, 1e-9), np.diff(matrix.indptr))
    return matrix


def _mid_ranks(numbers: Floats, counts: Ints) -> Floats:
    order, ranks = np.argsort(numbers), np.empty(len(numbers))
    ranks[order] = (np.cumsum(counts[order]) - counts[order] / 2) / max(counts.sum(), 1)
    return np.where(np.isnan(numbers), np.nan, ranks)


def _highest(scores: Floats, count: int) -> Ints:
    """The places of the highest scores above 0, best first. Ties go to the lower place."""
    places = np.flatnonzero(scores > 0)
    if 0 < count < len(places):
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]
