"""Fields in, each record's words or 3-grams out, with their inverse document frequencies.

A term counts once in a record, for the shortest field that holds it. So a full name adds only
what the first name and the surname leave out, and a value is still found in the wrong column.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.text import CELLS_AT_ONCE, Tokens, words
from pattern_bounds.threads import in_threads, slices

Tokeniser = Callable[[Texts], Tokens]


@dataclass(frozen=True)
class SharedTerms:
    """For each term that a pair shares: the pair, the term, and its field on either side."""

    pairs: Ints
    terms: Ints
    fields: tuple[Ints, Ints]


class TermIndex:
    """`holds` is records by terms, and `of_values` is each field's values by terms.

    An entry of `holds` is the number of fields, less the position of the term's own.
    """

    def __init__(self, fields: Sequence[Field], tokeniser: Tokeniser) -> None:
        self.fields = len(fields)
        own = in_threads(lambda k: _of_values(fields[k], k, tokeniser), range(len(fields)))
        self.hashes, firsts, terms = np.unique(
            np.concatenate([hashes for _, hashes, _ in own]), return_index=True, return_inverse=True
        )
        self.numeric = np.concatenate([numeric for _, _, numeric in own])[firsts]
        ends = np.cumsum([len(hashes) for _, hashes, _ in own])
        self.of_values = [
            sparse.csr_array(
                (matrix.data, places.astype(np.int32)[matrix.indices], matrix.indptr),
                (matrix.shape[0], len(firsts)),
            )
            for (matrix, _, _), places in zip(own, np.split(terms, ends[:-1]), strict=True)
        ]
        for matrix in self.of_values:
            matrix.sort_indices()
        records = len(fields[0].codes)
        parts = in_threads(lambda some: self._held(fields, some), slices(records, CELLS_AT_ONCE))
        self.holds = sparse.vstack(parts, format="csr")
        counted = fields[0].counted
        held = self.holds.indices[np.repeat(counted, np.diff(self.holds.indptr))]
        counts = np.maximum(np.bincount(held, minlength=len(firsts)), 1)
        self.idf = np.log((counted.sum() + 1) / counts).astype(np.float32)

    def totals(self, weights: Floats) -> Floats:
        """Records by fields: the summed weights of each cell's own terms."""

        def part(some: slice) -> Any:
            held = self.holds[some].tocoo()
            cells = held.row.astype(np.int64) * self.fields + (self.fields - held.data)
            return np.bincount(cells, weights[held.col], held.shape[0] * self.fields)

        parts = in_threads(part, slices(self.holds.shape[0], CELLS_AT_ONCE))
        return np.concatenate(parts, dtype=np.float32).reshape(-1, self.fields)

    def shared(self, left: Ints, right: Ints) -> SharedTerms:
        one, other = self.holds[left], self.holds[right]
        # The product keeps the left field in its second byte, and the right one in its third.
        one.data = (self.fields - one.data).astype(np.uint32) << 8 | 1
        other.data = (self.fields - other.data).astype(np.uint32) << 16 | 1
        both = one.multiply(other)
        pairs = np.repeat(np.arange(len(left)), np.diff(both.indptr))
        return SharedTerms(pairs, both.indices, (both.data >> 8 & 255, both.data >> 16 & 255))

    def _held(self, fields: Sequence[Field], some: slice) -> Any:
        parts = [
            matrix[field.codes[some]] * np.uint8(len(fields) - place)
            for place, (field, matrix) in enumerate(zip(fields, self.of_values, strict=True))
        ]
        while len(parts) > 1:
            parts = [*parts[2:], parts[0].maximum(parts[1])]
        return parts[0]


def _of_values(field: Field, place: int, tokeniser: Tokeniser) -> tuple[Any, Ints, Bools]:
    """Values by the field's own terms, and those terms' hashes and whether they hold a digit."""
    tokenise = words if field.kind == "number" else tokeniser
    parts = []
    for some in slices(len(field.texts), CELLS_AT_ONCE):
        tokens = tokenise(field.texts[some])
        parts.append((tokens.texts + some.start, tokens.hashes, tokens.numeric))
    values, hashes, numeric = map(np.concatenate, zip(*parts, strict=True))
    terms, distinct = pd.factorize(hashes)
    is_numeric = np.zeros(len(distinct), dtype=bool)
    is_numeric[terms] = numeric & (field.kind == "text")
    entries = np.ones(len(terms), dtype=bool), (values, terms.astype(np.int32))
    matrix = sparse.csr_array(entries, (len(field.texts), len(distinct))).astype(np.uint8)
    return matrix, salted(distinct, field, place), is_numeric


def salted(hashes: Ints, field: Field, place: int) -> Ints:
    """Only text shares its terms: a day of 7 is not a month of 7, nor one "yes" another."""
    if field.kind == "text":
        return hashes
    return pd.util.hash_array(pd.util.hash_array(hashes) + np.uint64(place + 1))
