"""Pairs of records in, their comparison vectors out: a small whole level for each comparison.

A pair's levels do not depend on the pairs that come with it, so pairs can be cut into any chunks.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import OSA, Indel, Prefix
from rapidfuzz.process import cpdist

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.measures import (
    LEVELS_PER_DOUBLING,
    LEVELS_PER_NAT,
    MEASURES,
    TOP,
    UNKNOWN,
    WORD_SCALE,
    Measure,
    comparisons_of,
)
from pattern_bounds.patterns.matching.features.terms import SharedTerms, TermIndex
from pattern_bounds.patterns.matching.features.text import grams, words
from pattern_bounds.threads import in_threads, slices

MOST_SPELLED = 128
# Up to this mean length, texts are compared by typing errors, and above it by what they share.
SHORT = 16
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
        self.grams, self.words = TermIndex(fields, grams), TermIndex(fields, words)
        self._gram_weights = self.grams.idf**2
        self._number_weights = self.words.idf * self.words.numeric
        self._gram_totals = self.grams.totals(self._gram_weights)
        self._number_totals = self.words.totals(self._number_weights)
        # A long description should not drown a short name.
        damping = 1 / np.sqrt(np.sqrt(np.maximum(self._gram_totals, 1)))
        norms = np.sqrt((self._gram_totals * damping**2).sum(axis=1, keepdims=True))
        self.scales = damping / np.maximum(norms, 1e-6)
        self.own_codes = [self._own_codes(place) for place in range(len(fields))]
        self._squashed = [
            np.array([text.replace(" ", "")[:MOST_SPELLED] for text in field.texts], dtype=object)
            for field in fields
        ]
        self._ranks = [_ranks(field) for field in fields]

    def __call__(self, left: Ints, right: Ints) -> Ints:
        """Comparisons by pairs: levels from 0 to TOP, or UNKNOWN where a cell is empty."""
        levels = np.empty((len(self.comparisons), len(left)), dtype=np.uint8)

        def part(some: slice) -> None:
            for row, values in zip(levels, self._values(left[some], right[some]), strict=True):
                row[some] = np.nan_to_num(np.clip(np.rint(values), 0, TOP), nan=UNKNOWN)

        in_threads(part, self._chunks(len(left)))
        return levels

    def cosines(self, left: Ints, right: Ints) -> Floats:
        """Of the whole records' TF-IDF vectors of 3-grams."""

        def part(some: slice) -> Floats:
            ends = left[some], right[some]
            return self._cosines(ends, self._by_field(ends, self.grams.shared(*ends), None))

        return np.concatenate([np.zeros(0), *in_threads(part, self._chunks(len(left)))])

    def _chunks(self, pairs: int) -> list[slice]:
        return slices(pairs, TERMS_AT_ONCE // (10 + self.grams.holds.nnz // self.records))

    def _values(self, left: Ints, right: Ints) -> Iterator[Floats]:
        ends = left, right
        in_common = self.words.shared(left, right)
        found = self._by_field(ends, self.grams.shared(left, right), None)
        found_words = self._by_field(ends, in_common, self.words.idf)
        found_numbers = self._by_field(ends, in_common, self._number_weights)
        with np.errstate(invalid="ignore", divide="ignore"):
            cover = [part / self._gram_totals[end] for part, end in zip(found, ends, strict=True)]
            numbers = [
                part / self._number_totals[end]
                for part, end in zip(found_numbers, ends, strict=True)
            ]
        for place, field in enumerate(self.fields):
            values = self._of_cells(place, *(self.own_codes[place][end] for end in ends))
            if field.kind == "text":
                one, other = cover[0][:, place], cover[1][:, place]
                # A value that turns up in another column counts, even if its own is empty there.
                either = np.fmax(one, other)
                either[np.isnan(one + other) & (either < FOUND_ELSEWHERE)] = np.nan
                values["contained"] = TOP * either
                values["covered"] = TOP * np.minimum(one, other)
                shared = np.maximum(found_words[0][:, place], found_words[1][:, place])
                values["words"] = np.where(np.isnan(either), np.nan, WORD_SCALE * np.sqrt(shared))
                values["numbers"] = TOP * np.maximum(numbers[0][:, place], numbers[1][:, place])
            yield from (values[measure] for measure in MEASURES[field.kind])
        yield TOP * self._cosines(ends, found)
        rarest = np.zeros(len(left), dtype=np.float32)
        np.maximum.at(rarest, in_common.pairs, self._number_weights[in_common.terms])
        both = self._number_totals[left].any(axis=1) & self._number_totals[right].any(axis=1)
        yield np.where(both, TOP * rarest / np.log(1 + self._distinct / 2), np.nan)

    def _by_field(
        self, ends: tuple[Ints, Ints], shared: SharedTerms, weights: Floats | None
    ) -> list[Floats]:
        """For either end, pairs by fields: the weight of the terms that the other end has too."""
        held = (self._gram_weights if weights is None else weights)[shared.terms]
        shape = len(ends[0]), len(self.fields)
        starts = shared.pairs * shape[1]
        return [
            np.bincount(starts + own, held, shape[0] * shape[1])
            .reshape(shape)
            .astype(float, copy=False)
            for own in shared.fields
        ]

    def _cosines(self, ends: tuple[Ints, Ints], found: list[Floats]) -> Floats:
        one, other = (
            (part * self.scales[end] ** 2).sum(axis=1)
            for part, end in zip(found, ends, strict=True)
        )
        return np.sqrt(one * other)

    def _of_cells(self, place: int, one: Ints, other: Ints) -> dict[Measure, Floats]:
        field, filled = self.fields[place], (one >= 0) & (other >= 0)
        agreement = np.where(filled, one == other, np.nan)
        rarity = np.log(self._distinct / np.maximum(field.counts[one], 1))
        values: dict[Measure, Floats] = {"rarity": LEVELS_PER_NAT * rarity * agreement}
        if field.kind != "number":
            values["spelling"], values["start"] = TOP * agreement, TOP * agreement
            if len(differ := np.flatnonzero(agreement == 0)):
                texts = self._squashed[place][one[differ]], self._squashed[place][other[differ]]
                scorer = (OSA if field.mean_length <= SHORT else Indel).normalized_similarity
                values["spelling"][differ] = TOP * cpdist(*texts, scorer=scorer)
                if field.kind == "text":
                    shorter = np.minimum(field.lengths[one[differ]], field.lengths[other[differ]])
                    shared = cpdist(*texts, scorer=Prefix.similarity)
                    values["start"][differ] = TOP * (shared / np.minimum(shorter, SHORT))
        if "gap" in MEASURES[field.kind]:
            low, high = self._ranks[place]
            between = np.maximum(high[one], high[other]) - np.minimum(low[one], low[other])
            values["closeness"] = -LEVELS_PER_NAT * np.log(between)
            with np.errstate(over="ignore"):
                gaps = np.abs(field.numbers[one] - field.numbers[other]) / self.units[place]
            values["gap"] = TOP - LEVELS_PER_DOUBLING * np.log2(1 + gaps)
        return values

    def _own_codes(self, place: int) -> Ints:
        field = self.fields[place]
        whole = (self.grams.of_values[place] @ self._gram_weights)[field.codes]
        return np.where(self._gram_totals[:, place] < OWN_SHARE * whole, -1, field.codes)


def _unit(field: Field) -> float:
    """A small part of the numbers' spread."""
    numbers = field.numbers[np.isfinite(field.numbers)]
    low, high = np.quantile(numbers / 4096, (0.1, 0.9)) if len(numbers) else (0, 0)
    return float(np.clip(high - low, 1e-150, 1e150)) if high > low else 1.0


def _ranks(field: Field) -> tuple[Floats, Floats]:
    """For each value, the shares of the records that are below it, and that are not above it."""
    counts = np.where(np.isnan(field.numbers), np.nan, field.counts)
    order = np.argsort(field.numbers, kind="stable")
    high = np.empty(len(order))
    high[order] = np.cumsum(counts[order])
    total = np.nansum(counts) + 1
    return (high - counts) / total, (high + 1) / total
