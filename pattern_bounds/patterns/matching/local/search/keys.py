"""Text columns in, blocking keys out: words, whole cells and the ends of words."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import sparse

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.local.search.hashing import Hashes
from pattern_bounds.patterns.matching.local.search.text import Terms, TextColumn, Vocabulary
from pattern_bounds.patterns.matching.local.search.words import Words
from pattern_bounds.progress import tracked
from pattern_bounds.threads import in_threads, slices

MOST_KEYS = 24
# In a record with fewer words, a typing error or two may leave no rare word whole.
FEW_WORDS = 8
END_LETTERS = 4
RECORDS_AT_ONCE = 16_384


def keys_of(columns: Sequence[TextColumn], records: int, words_a_record: float) -> sparse.csr_array:
    """Records by keys, the rarest key first. The last key is held by all, so none is left out."""
    terms = partial(_terms, with_ends=words_a_record < FEW_WORDS)
    vocabulary = Vocabulary(columns, terms)
    key_of = np.argsort(np.argsort(vocabulary.counts, kind="stable")).astype(np.int32)
    of_cells = [
        _of_cells(column, terms, vocabulary, key_of) for column in tracked(columns, "Finding keys")
    ]

    def of_records(part: slice) -> sparse.csr_array:
        count = part.stop - part.start
        held = _matrix(np.arange(count), np.full(count, len(key_of)), count, len(key_of))
        for column, keys in zip(columns, of_cells, strict=True):
            held += keys[column.codes[part]]
            if held.nnz > 4 * MOST_KEYS * count:
                held = _rarest(held)
        return _rarest(held)

    return sparse.vstack(in_threads(of_records, slices(records, RECORDS_AT_ONCE)), format="csr")


def _terms(words: Words, with_ends: bool) -> tuple[Hashes, Ints]:
    kinds = [(words.hashes(), words.cells), words.joined_hashes()]
    if with_ends:
        kinds.append(words.end_hashes(END_LETTERS))
    hashes, cells = zip(*kinds, strict=True)
    return np.concatenate(hashes), np.concatenate(cells)


def _of_cells(
    column: TextColumn, terms: Terms, vocabulary: Vocabulary, key_of: Ints
) -> sparse.csr_array:
    def of_part(_: slice, words: Words) -> sparse.csr_array:
        hashes, cells = terms(words)
        places = vocabulary.places(hashes)
        known = places >= 0
        return _rarest(_matrix(cells[known], key_of[places[known]], words.cell_count, len(key_of)))

    return sparse.vstack(column.in_parts(of_part), format="csr")


def _matrix(rows: Ints, keys: Ints, row_count: int, last_key: int) -> sparse.csr_array:
    places = rows.astype(np.int32), keys.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), dtype=bool), places), (row_count, last_key + 1))


def _rarest(held: sparse.csr_array) -> sparse.csr_array:
    held.sort_indices()
    ranks = np.arange(held.nnz) - np.repeat(held.indptr[:-1], np.diff(held.indptr))
    held.data &= (ranks < MOST_KEYS) | (held.indices == held.shape[1] - 1)
    held.eliminate_zeros()
    return held.copy()  # which frees the entries that were cut
