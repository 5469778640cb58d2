"""Two cells in; the first in pieces out, each marked if the second lacks it."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

# Spaces and the punctuation between words. A point or comma before a digit belongs to the word,
# since 1.5 is not 15. So does a hyphen, unless it parts the numbers of a date or a phone.
_BETWEEN = re.compile(r"""((?:[\s/;:()\[\]"|]|[.,](?!\d)|(?<!\S)-(?!\S)|(?<=\d)-(?=\d))+)""")
_DIGIT = re.compile(r"\d")
# Two words this alike are two spellings, and only their differing letters are marked.
SPELLING = 0.7
# Longer cells are cut, so that no one cell can stall the page.
LONGEST = 3000


class Piece(NamedTuple):
    text: str
    differs: bool


def marked(cell: str, other: str) -> list[Piece]:
    """Letter case and the order of words do not count. Against an empty cell nothing differs."""
    shown, rest = cell[:LONGEST], len(cell) - LONGEST
    theirs = dict.fromkeys(filter(None, _BETWEEN.split(other[:LONGEST].lower())[::2]))
    pieces = list(_pieces(shown, theirs)) if theirs else [Piece(shown, False)]
    if _DIGIT.sub("0", shown) == _DIGIT.sub("0", other):
        # In one layout the order does count: 2004-06-01 is not 2004-01-06.
        pieces = [Piece(ours, ours != its) for ours, its in zip(shown, other, strict=True)]
    if rest > 0:
        pieces.append(Piece(f"… ({rest:,} more characters)", False))
    runs = groupby((piece for piece in pieces if piece.text), key=lambda piece: piece.differs)
    return [Piece("".join(piece.text for piece in run), differs) for differs, run in runs]


def _pieces(cell: str, theirs: dict[str, None]) -> Iterator[Piece]:
    parts = _BETWEEN.split(cell)
    ours = {word.lower() for word in parts[::2]}
    unmatched = [word for word in theirs if word not in ours]
    words = [_word(word, theirs, unmatched) for word in parts[::2]]
    yield from words[0]
    for before, between, after in zip(words, parts[1::2], words[1:], strict=False):
        # One mark over a run of words reads more calmly than a mark on each.
        yield Piece(between, before[-1].differs and after[0].differs)
        yield from after


def _word(word: str, theirs: dict[str, None], unmatched: list[str]) -> list[Piece]:
    lower = word.lower()
    if not word or lower in theirs:
        return [Piece(word, False)]
    nearest = process.extractOne(
        lower, unmatched, scorer=Indel.normalized_similarity, score_cutoff=SPELLING
    )
    # A mark inside a word would part a vowel sign from its letter.
    if nearest is None or len(lower) != len(word) or any(map(_is_a_sign, word)):
        return [Piece(word, True)]
    steps = Indel.opcodes(lower, nearest[0])
    return [
        Piece(word[step.src_start : step.src_end], step.tag != "equal")
        for step in steps
        if step.src_end > step.src_start
    ]


def _is_a_sign(char: str) -> bool:
    return unicodedata.category(char).startswith("M")
