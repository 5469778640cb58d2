"""Fields in, each record's words or 3-grams out, with their inverse document frequencies.

A term counts once in a record, for the shortest field that holds it. So a full name adds only
what the first name and the surname leave out, and a value is still found in the wrong column.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.patterns.matching.features.fields import FEW_VALUES, Field
from pattern_bounds.patterns.matching.features.text import Tokens, words
from pattern_bounds.threads import as_ready, in_threads, slices

Tokeniser = Callable[[Texts], Tokens]
# Rows' lengths, their terms, and the entries.
RowBlock = tuple[Ints, Ints, Ints]

# With so few rows, a row, a 3-gram and a field mostly fit in 32 bits, which sort twice as fast.
ROWS_AT_ONCE, COUNTED_AT_ONCE = 4000, 2**22


@dataclass(frozen=True)
class SharedTerms:
    """The terms that pairs share, with their fields on either side. A pair's begin at `starts`."""

    starts: Ints
    terms: Ints
    fields: tuple[Ints, Ints]

    def summed(self, weights: Floats, fields: int) -> list[Floats]:
        """For either end, pairs by fields: the weight of the terms that the other end has too."""
        held = weights.take(self.terms)
        return [_sums(held, own, self.starts, fields) for own in self.fields]


class TermIndex:
    """`holds` is records by terms, and `of_values` is each field's values by terms.

    An entry of `holds` is the position of the term's own field. `counts` are the terms' holders.
    """

    def __init__(self, fields: Sequence[Field], tokeniser: Tokeniser) -> None:
        self.fields, records = len(fields), len(fields[0].codes)
        self.hashes, self.numeric, self.of_values = _of_values(fields, tokeniser)
        most = sum(
            int(np.diff(matrix.indptr)[field.codes].sum())
            for field, matrix in zip(fields, self.of_values, strict=True)
        )
        blocks = as_ready(lambda some: self._held(fields, some), slices(records, ROWS_AT_ONCE))
        self.holds = _stacked(blocks, most, len(self.hashes))
        counted = fields[0].counted
        copies = self.holds[np.flatnonzero(~counted)]
        self.counts = np.maximum(_holders(self.holds) - _holders(copies), 1).astype(np.int32)
        self.idf = np.log((counted.sum() + 1) / self.counts).astype(np.float32)

    def totals(self, weights: Floats) -> Floats:
        """Records by fields: the summed weights of each cell's own terms."""
        holds = self.holds
        totals = np.empty((holds.shape[0], self.fields), dtype=np.float32)

        def part(some: slice) -> None:
            starts = holds.indptr[some.start : some.stop + 1]
            own = slice(starts[0], starts[-1])
            held = weights.take(holds.indices[own])
            totals[some] = _sums(held, holds.data[own], starts - starts[0], self.fields)

        in_threads(part, slices(len(totals), 4 * ROWS_AT_ONCE))
        return totals

    def shared(self, left: Ints, right: Ints) -> SharedTerms:
        one, other = self.holds[left], self.holds[right]
        # The product keeps the left field in its second byte, and the right one in its third.
        one.data = one.data * np.int32(2**8) + 1
        other.data = other.data * np.int32(2**16) + 1
        both = one.multiply(other)
        return SharedTerms(both.indptr, both.indices, (both.data >> 8 & 255, both.data >> 16 & 255))

    def _held(self, fields: Sequence[Field], some: slice) -> RowBlock:
        parts = [own[field.codes[some]] for field, own in zip(fields, self.of_values, strict=True)]
        return _merged([(np.diff(part.indptr), part.indices) for part in parts], len(self.hashes))


def _of_values(fields: Sequence[Field], tokeniser: Tokeniser) -> tuple[Ints, Bools, list[Any]]:
    """The terms' sorted hashes, whether they hold a digit, and each field's values by terms."""

    def tokenised(part: tuple[int, slice]) -> tuple[Ints, Ints, Ints, Bools]:
        field, texts = fields[part[0]], fields[part[0]].texts[part[1]]
        tokens = (words if field.kind == "number" else tokeniser)(texts)
        terms, hashes = pd.factorize(tokens.hashes, size_hint=FEW_VALUES)
        numeric = np.zeros(len(hashes), dtype=bool)
        numeric[terms[tokens.numeric]] = field.kind == "text"
        lengths = np.diff(tokens.texts.searchsorted(np.arange(len(texts) + 1, dtype=np.int32)))
        terms = terms.astype(np.min_scalar_type(len(hashes)))
        return lengths.astype(np.int32), terms, salted(hashes, field, part[0]), numeric

    spans = [slices(len(field.texts), 4 * ROWS_AT_ONCE) for field in fields]
    parts = in_threads(tokenised, [(k, some) for k, own in enumerate(spans) for some in own])
    hashes, places = np.unique(np.concatenate([part[2] for part in parts]), return_inverse=True)
    numeric = np.zeros(len(hashes), dtype=bool)
    numeric[places[np.concatenate([part[3] for part in parts])]] = True
    starts = np.cumsum([0, *(len(part[2]) for part in parts)])

    def renumbered(k: int) -> RowBlock:
        lengths, terms, _ = _merged([(parts[k][0], places[starts[k] :][parts[k][1]])], len(hashes))
        return lengths, terms, np.ones(len(terms), dtype=np.uint8)

    matrices, first = [], 0
    for own in spans:
        mine, first = range(first, first + len(own)), first + len(own)
        most = sum(len(parts[k][1]) for k in mine)
        matrices.append(_stacked(as_ready(renumbered, mine), most, len(hashes)))
    return hashes, numeric, matrices


def _merged(parts: Sequence[tuple[Ints, Ints]], terms: int) -> RowBlock:
    """Each row's distinct terms in order, with the first of the parts that holds each.

    A part has the rows' lengths and their terms. One sort of packed numbers is the quickest way.
    """
    rows, low, middle = len(parts[0][0]), (len(parts) - 1).bit_length(), terms.bit_length()
    kind: Any = np.uint32 if rows << middle + low < 2**32 else np.int64
    starts = np.arange(rows + 1, dtype=kind) << middle + low
    packed = np.concatenate(
        [
            (starts[:-1] | place).repeat(lengths) | held.astype(kind, copy=False) << low
            for place, (lengths, held) in enumerate(parts)
        ]
    )
    packed.sort()
    packed = packed[np.r_[True, (packed[1:] ^ packed[:-1]) >= 1 << low][: len(packed)]]
    places = (packed & (1 << low) - 1).astype(np.uint8)
    return np.diff(packed.searchsorted(starts)), packed >> low & (1 << middle) - 1, places


def _stacked(blocks: Iterable[RowBlock], most: int, terms: int) -> Any:
    """Filled in place, since a copy of the largest array of all would double the peak memory."""
    kind = np.int32 if most < 2**31 else np.int64
    indices, data, lengths, end = np.empty(most, kind), np.empty(most, np.uint8), [], 0
    for own, held, entries in blocks:
        start, end = end, end + len(held)
        indices[start:end], data[start:end] = held, entries
        lengths.append(own)
    starts = np.cumsum(np.concatenate([[0], *lengths]), dtype=kind)
    return sparse.csr_array((data[:end], indices[:end], starts), (len(starts) - 1, terms))


def _holders(holds: Any) -> Ints:
    terms = holds.shape[1]
    parts = slices(holds.nnz, max(COUNTED_AT_ONCE, terms))
    counts = as_ready(lambda some: np.bincount(holds.indices[some], minlength=terms), parts)
    return sum(counts, np.zeros(terms, dtype=np.int64))


def _sums(weights: Floats, fields: Ints, starts: Ints, count: int) -> Floats:
    """SciPy adds up the entries that share a place."""
    entries = weights, fields.astype(starts.dtype, copy=False), starts
    return sparse.csr_array(entries, (len(starts) - 1, count)).toarray()


def salted(hashes: Ints, field: Field, place: int) -> Ints:
    """Only text shares its terms: a day of 7 is not a month of 7, nor one "yes" another."""
    if field.kind == "text":
        return hashes
    return pd.util.hash_array(pd.util.hash_array(hashes) + np.uint64(place + 1))
