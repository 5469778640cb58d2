"""Pairs of records in, their comparison vectors out: a small whole level for each comparison.

A pair's levels do not depend on the pairs that come with it, so pairs can be cut into any chunks.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.features.cells import CellComparer
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.measures import (
    MEASURES,
    TOP,
    UNKNOWN,
    WORD_SCALE,
    Measure,
    comparisons_of,
)
from pattern_bounds.patterns.matching.features.terms import TermIndex
from pattern_bounds.patterns.matching.features.text import CELLS_AT_ONCE, grams, words
from pattern_bounds.patterns.matching.workers import THREADS, Workers
from pattern_bounds.threads import in_threads, slices

# A cell with less of its own than this repeats the record's shorter cells.
OWN_SHARE = 0.5
FOUND_ELSEWHERE = 0.6
TERMS_AT_ONCE = 2**20


class Comparer:
    """`units` are the gaps between numbers that count as small, if a model has fixed them."""

    def __init__(self, fields: Sequence[Field], units: Sequence[float] | None = None) -> None:
        self.fields, self.records = fields, len(fields[0].codes)
        self._distinct = int(fields[0].counted.sum())
        self.comparisons = comparisons_of([field.kind for field in fields])
        self.units = [_unit(field) for field in fields] if units is None else list(units)
        self.words = TermIndex(fields, words)
        self.words.of_values.clear()
        self.grams = TermIndex(fields, grams)
        self._gram_weights = self.grams.idf**2
        self._number_weights = self.words.idf * self.words.numeric
        self._gram_totals = self.grams.totals(self._gram_weights)
        self.own_codes = self._own_codes()
        self.grams.of_values.clear()
        self._number_totals = self.words.totals(self._number_weights)
        self._cells = in_threads(
            lambda both: CellComparer(*both), zip(fields, self.units, strict=True)
        )
        # Workers get this copy, which compares pairs without the fields' many texts.
        self._light = copy(self)
        self._light.fields = ()

    def __call__(self, left: Ints, right: Ints, workers: Workers = THREADS) -> Ints:
        """Comparisons by pairs: levels from 0 to TOP, or UNKNOWN where a cell is empty."""
        levels = np.empty((len(self.comparisons), len(left)), dtype=np.uint8)
        chunks = self._chunks(len(left))
        ends = [(left[some], right[some]) for some in chunks]
        parts = workers.map(Comparer._levels, self._light, ends)
        for some, part in zip(chunks, parts, strict=True):
            levels[:, some] = part
        return levels

    def cosines(self, left: Ints, right: Ints, workers: Workers = THREADS) -> Floats:
        """Of the whole records' TF-IDF vectors of 3-grams."""
        parts = [(left[some], right[some]) for some in self._chunks(len(left))]
        return np.concatenate([np.zeros(0), *workers.map(Comparer._cosines, self._light, parts)])

    def _chunks(self, pairs: int) -> list[slice]:
        return slices(pairs, TERMS_AT_ONCE // (10 + self.grams.holds.nnz // self.records))

    def _levels(self, ends: tuple[Ints, Ints]) -> Ints:
        with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
            values = np.array(list(self._values(ends)), dtype=np.float32)
        np.clip(np.rint(values, out=values), 0, TOP, out=values)
        return np.fmin(values, UNKNOWN, out=values).astype(np.uint8)

    def _values(self, ends: tuple[Ints, Ints]) -> Iterator[Floats]:
        """The arrays here are fields by pairs, for either end."""
        in_common, count = self.words.shared(*ends), len(self._cells)
        found, totals = self._grams_found(ends)
        one, other = found / totals
        # A value that turns up in another column counts, even if its own is empty there.
        either = np.fmax(one, other)
        either[np.isnan(one + other) & (either < FOUND_ELSEWHERE)] = np.nan
        shared = np.maximum(*in_common.summed(self.words.idf, count)).T
        numbers = _of_ends(self._number_totals, ends)
        found_numbers = _by_field(in_common.summed(self._number_weights, count))
        of_text: dict[Measure, Floats] = {
            "contained": TOP * either,
            "covered": TOP * np.minimum(one, other),
            "words": 0 * either + WORD_SCALE * np.sqrt(shared),
            "numbers": TOP * np.maximum(*found_numbers / numbers),
        }
        codes = _of_ends(self.own_codes, ends)
        for place, cells in enumerate(self._cells):
            values = cells(*codes[:, place]) | {name: own[place] for name, own in of_text.items()}
            yield from (values[measure] for measure in MEASURES[cells.kind])
        yield TOP * _cosines(found, totals)
        rarest = np.zeros(len(ends[0]), dtype=np.float32)
        some = np.flatnonzero(np.diff(in_common.starts))
        weights = self._number_weights[in_common.terms]
        rarest[some] = np.maximum.reduceat(weights, in_common.starts[some])
        both = numbers.any(axis=1).all(axis=0)
        yield np.where(both, TOP * rarest / np.log(1 + self._distinct / 2), np.nan)

    def _grams_found(self, ends: tuple[Ints, Ints]) -> tuple[Floats, Floats]:
        """The weight of each cell's 3-grams that the other record has too, and of all of them."""
        found = self.grams.shared(*ends).summed(self._gram_weights, len(self._cells))
        return _by_field(found), _of_ends(self._gram_totals, ends)

    def _cosines(self, ends: tuple[Ints, Ints]) -> Floats:
        return _cosines(*self._grams_found(ends))

    def _own_codes(self) -> Ints:
        """Records by fields."""
        wholes = in_threads(lambda matrix: matrix @ self._gram_weights, self.grams.of_values)
        own = np.empty(self._gram_totals.shape, dtype=np.int32)

        def part(some: slice) -> None:
            for place, (field, whole) in enumerate(zip(self.fields, wholes, strict=True)):
                repeats = self._gram_totals[some, place] < OWN_SHARE * whole[field.codes[some]]
                own[some, place] = np.where(repeats, -1, field.codes[some])

        in_threads(part, slices(self.records, CELLS_AT_ONCE))
        return own


def _by_field(ends: Sequence[Floats | Ints]) -> Any:
    return np.array([end.T for end in ends], order="C")


def _of_ends(table: Floats | Ints, ends: tuple[Ints, Ints]) -> Any:
    return _by_field([table.take(end, axis=0) for end in ends])


def _cosines(found: Floats, totals: Floats) -> Floats:
    # A long description should not drown a short name.
    damping = 1 / np.sqrt(np.maximum(totals, 1))
    # Python's sum adds the fields in one order, however many pairs there are.
    shared, whole = (sum((part * damping).swapaxes(0, 1)) for part in (found, totals))
    return np.sqrt(np.prod(shared / np.maximum(whole, 1e-12), axis=0))


def _unit(field: Field) -> float:
    """A small part of the numbers' spread."""
    numbers = field.numbers[np.isfinite(field.numbers)]
    low, high = np.quantile(numbers / 4096, (0.1, 0.9)) if len(numbers) else (0, 0)
    return float(np.clip(high - low, 1e-150, 1e150)) if high > low else 1.0
