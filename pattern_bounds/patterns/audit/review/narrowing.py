"""A large table and some cells in; the few records that share the cells' rarest terms out.

A term is a run of four letters or digits, or a whole cell. The exact comparison, which costs far
more, then needs to see only these records.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.matching.features.text import (
    CELLS_AT_ONCE,
    LETTER,
    MOST_CHARACTERS,
    roles_of,
)
from pattern_bounds.threads import FOR_TABLES, cores, in_threads, slices

TERM_BITS = 22
# A cell's terms are looked up from the rarest on, until they have this many holders in all.
HOLDERS_A_CELL = 10_000
MOST_HOLDERS = 50_000
_GAP = "\0\0\0"
_MIXER = np.uint32(2_654_435_761)


class RareTerms:
    def __init__(self, columns: Sequence[Texts], tables: Ints) -> None:
        parts = [(one, some) for one in columns for some in slices(len(tables), CELLS_AT_ONCE)]
        found = in_threads(lambda part: _terms(part[0][part[1]]), parts, FOR_TABLES)
        self._parts = [(some, *terms) for (_, some), terms in zip(parts, found, strict=True)]
        self._counts, lengths = np.zeros(2**TERM_BITS, np.intp), np.zeros(len(tables), np.float32)
        for some, terms, ends in self._parts:
            np.add.at(self._counts, terms, 1)
            lengths[some] += np.diff(ends, prepend=0)
        # A long record holds more terms by chance.
        self._damping = lengths**-0.5
        self._members = [np.flatnonzero(tables == table) for table in np.unique(tables)]

    def nearest(self, asked: Sequence[Texts], by_record: int, by_cell: int) -> list[Ints]:
        """For each row of these columns, each table's best by all its cells, and by each alone."""
        cells = [self._weights(column) for column in asked]
        terms = np.unique(np.concatenate([one.indices for one in cells]))
        cells = [one[:, terms] for one in cells]
        queries = [(sum(cells[1:], cells[0]), by_record), *((one, by_cell) for one in cells)]
        best = [
            (members, sp_matmul_topn(query, holders, count, n_threads=cores()))
            for members, holders in self._holders(terms)
            for query, count in queries
        ]
        return [
            np.concatenate([of[one.indices[slice(*one.indptr[at : at + 2])]] for of, one in best])
            for at in range(len(asked[0]))
        ]

    def _weights(self, cells: Texts) -> Any:
        """Cells by terms: the inverse document frequencies of each cell's rarest."""
        terms, ends = _terms(cells)
        weights, kept = [], []
        for cell, own in zip(cells, np.split(terms, ends[:-1]), strict=True):
            own = np.unique(own if cell else own[:0])
            own = own[np.argsort(self._counts[own], kind="stable")]
            counts = self._counts[own]
            is_rare = (np.cumsum(counts) - counts < HOLDERS_A_CELL) & (counts <= MOST_HOLDERS)
            kept.append(own[is_rare])
            weights.append(np.log1p(len(self._damping) / (1 + counts[is_rare]), dtype=np.float32))
        starts = np.cumsum([0, *map(len, kept)])
        entries = np.concatenate(weights), np.concatenate(kept), starts
        return sparse.csr_matrix(entries, (len(cells), 2**TERM_BITS))

    def _holders(self, wanted: Ints) -> Iterator[tuple[Ints, Any]]:
        """Each table's rows, and these terms by those rows."""
        is_wanted, places = np.zeros(2**TERM_BITS, bool), np.zeros(2**TERM_BITS, np.int32)
        is_wanted[wanted], places[wanted] = True, np.arange(len(wanted))

        def held(part: tuple[slice, Ints, Ints]) -> tuple[Ints, Ints]:
            some, terms, ends = part
            hits = np.flatnonzero(is_wanted[terms])
            counts = np.diff(np.searchsorted(hits, ends), prepend=0)
            return places[terms[hits]], np.arange(some.start, some.stop, dtype="i4").repeat(counts)

        terms, rows = map(np.concatenate, zip(*in_threads(held, self._parts), strict=True))
        shape = len(wanted), len(self._damping)
        holders = sparse.csr_matrix((np.ones(len(rows), bool), (terms, rows)), shape)
        holders.data = self._damping[holders.indices]
        for members in self._members:
            yield members, holders if len(self._members) == 1 else holders[:, members]


def _terms(cells: Texts | list[str]) -> tuple[Ints, Ints]:
    """The hashes of all the cells' terms, and where each cell's end."""
    text = _GAP.join(["", *cells, ""])
    if text.count("\0") > 3 * len(cells) + 3 or max(map(len, cells)) > MOST_CHARACTERS:
        return _terms([cell[:MOST_CHARACTERS].replace("\0", "") for cell in cells])
    text = unicodedata.normalize("NFKD", text).casefold()
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    points = points[(roles_of() == LETTER).take(points, mode="clip") | (points == 0)]
    ends = np.flatnonzero(points == 0)[3::3].astype(np.int32)
    hashes = np.zeros(len(points) - 3, np.uint32)
    for start in range(4):
        hashes += points[start:][: len(hashes)]
        hashes *= _MIXER
    hashes ^= hashes >> 15
    # A cell's last run holds one letter only, so the whole cell takes its place.
    hashes[ends - 1] = np.add.reduceat(hashes, np.r_[0, ends[:-1]], dtype=np.uint32)
    hashes *= _MIXER
    return (hashes >> 32 - TERM_BITS).view(np.int32), ends
