"""Searches the records for a few typed words, which may be misspelt or incomplete."""

import re
from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.search.best import highest
from pattern_bounds.patterns.matching.local.search.likeness import Index
from pattern_bounds.patterns.matching.local.search.sketches import WIDTH, bits_set
from pattern_bounds.patterns.matching.local.search.text import TextColumn
from pattern_bounds.patterns.matching.local.search.words import MOST_CHARACTERS, Words, split_words
from pattern_bounds.threads import in_threads, slices

SHORTLIST = 5000
RECORDS_AT_ONCE = 16_384
LEAST_SIMILARITY = 0.6
PART_OF_A_CELL = 0.85
_NUMBER = re.compile(r"(?<!\S)-?\d+(?:\.\d+)?(?!\S)")


def best_answers(
    text: str, index: Index, columns: Sequence[TextColumn], numbers: Sequence[Floats], order: Ints
) -> Ints:
    """The rows that hold any of the words or numbers, best first. Ties keep the given order."""
    asked = split_words(np.array([text], dtype=object))
    rarities = index.sketcher.rarities(asked)
    scores = np.zeros(index.records)
    for number in set(_NUMBER.findall(text[:MOST_CHARACTERS])):
        for values in numbers:
            equal = values[order] == float(number)
            scores[equal] += np.log2(1 + index.records / max(equal.sum(), 1))
    if index.sketches.size and len(rarities):
        rough = _shared_with_sketches(asked, index)[order] / index.sketcher.density
        places = highest(scores + rough, SHORTLIST)
        held = [_words_held(asked, column, order[places]) for column in columns]
        # A misspelt word is rare in the file, but is worth only as much as the word that it finds.
        similarity = np.max(held, axis=0)
        finders = (similarity >= similarity.max(axis=1, keepdims=True)).sum(axis=1)
        worth = np.minimum(rarities, np.log2(1 + index.records / finders))
        scores[places] += (worth[:, None] * similarity**2).sum(axis=0)
    best = highest(scores, SHORTLIST)
    return order[best[scores[best] > 0]]


def _shared_with_sketches(asked: Words, index: Index) -> Floats:
    sketch = index.sketcher.of_cells(asked).T

    def shared(part: slice) -> Floats:
        sketches = np.ascontiguousarray(index.sketches[part].T)
        return bits_set(sketches & sketch) - bits_set(sketches) / WIDTH * bits_set(sketch)

    return np.concatenate(in_threads(shared, slices(index.records, RECORDS_AT_ONCE)))


def _words_held(asked: Words, column: TextColumn, rows: Ints) -> Floats:
    """From 0 to 1, how well each row's cell holds each word: asked words by rows."""
    from rapidfuzz.distance.OSA import normalized_similarity
    from rapidfuzz.process import cdist

    codes, cell_of = np.unique(column.codes[rows], return_inverse=True)
    words = split_words(column.distinct[codes])
    wanted, spelled = asked.spelled(), words.spelled()
    joined = [""] * len(codes)
    for cell, word in zip(words.cells.tolist(), spelled, strict=True):
        joined[cell] += word
    held = PART_OF_A_CELL * np.array([[word in cell for cell in joined] for word in wanted])
    near = cdist(wanted, spelled, scorer=normalized_similarity, score_cutoff=LEAST_SIMILARITY)
    np.maximum.at(held.T, words.cells, near.T)
    return held[:, cell_of]
