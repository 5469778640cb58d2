"""The vectorised parts against literal versions."""

import unicodedata
from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pattern_bounds.patterns.matching.local.search import best
from pattern_bounds.patterns.matching.local.search.text import TextColumn, Vocabulary
from pattern_bounds.patterns.matching.local.search.words import split_words

CELLS = st.lists(st.text("aAbé ßЖ王किि1-.'\n\0", max_size=8), min_size=1, max_size=12)


def literal_words(cell):
    plain = unicodedata.normalize("NFKD", cell).casefold().replace("'", "").replace("\u0301", "")
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


@given(CELLS)
def test_words_are_split_as_a_loop_would(cells):
    words = split_words(np.array(cells, dtype=object))
    expected = [(place, word) for place, cell in enumerate(cells) for word in literal_words(cell)]
    spelled = "".join(map(chr, words.letters)).split()
    assert list(zip(words.cells.tolist(), spelled, strict=True)) == expected


@given(CELLS, CELLS)
def test_words_are_counted_over_all_columns(one, other):
    columns = [TextColumn.of(np.array(cells, dtype=object)) for cells in (one, other)]
    vocabulary = Vocabulary(columns, lambda words: (words.hashes(), words.cells))
    expected = Counter(word for cell in one + other for word in literal_words(cell))
    places = vocabulary.places(split_words(np.array(list(expected), dtype=object)).hashes())
    assert np.append(vocabulary.counts, 1)[places].tolist() == list(expected.values())
    assert vocabulary.total == expected.total()


def test_the_best_offers_are_kept_through_repeats_and_ties(monkeypatch):
    monkeypatch.setattr(best, "RECORDS_AT_ONCE", 7)
    rng = np.random.default_rng(0)
    likeness = rng.integers(5, size=(30, 30)) / 8
    likeness += likeness.T
    left, right = rng.integers(30, size=(2, 150))
    left, right = left[left != right], right[left != right]
    kept = best.Best(31, 6)
    for some in np.array_split(rng.permutation(2 * len(left)) % len(left), 20):
        kept.add([kept.offers(left[some], right[some], likeness[left[some], right[some]])])
    for row, found in enumerate(kept.table().tolist()):
        offered = {*right[left == row], *left[right == row]}
        ranked = sorted(offered, key=lambda other: (-likeness[row, other], other))
        assert found == (ranked + [row] * 6)[:6]
