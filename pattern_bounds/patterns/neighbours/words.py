"""Splits cells into words, many cells at a time and in any script."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.patterns.neighbours.hashing import Hashes, mixed

MOST_CHARACTERS = 256
SPACE = ord(" ")
# Accents, Hebrew and Arabic vowel points, and apostrophes: writers put them in or leave them out.
_OPTIONAL = (*range(0x300, 0x370), *range(0x5B0, 0x5BE), *range(0x64B, 0x653), 0x27, 0x2019)
_DROPPED, _LETTER, _BREAK = range(3)


@dataclass(frozen=True)
class Words:
    """`letters` holds all the words' code points, with one space before and after each word."""

    letters: Ints
    starts: Ints
    lengths: Ints
    cells: Ints
    hashes: Hashes


def split_words(cells: Texts) -> Words:
    """Without case, accents or punctuation."""
    joined = "\0".join([cell[:MOST_CHARACTERS].replace("\0", " ") for cell in cells])
    plain = unicodedata.normalize("NFKD", f"\0{joined}\0").casefold()
    points = np.frombuffer(plain.encode("utf-32-le", "replace"), dtype=np.uint32)
    roles = _roles().take(points, mode="clip")
    points, is_letter = points[roles != _DROPPED], roles[roles != _DROPPED] == _LETTER
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    lengths = edges[1::2] - edges[::2]
    cell_of = np.searchsorted(np.flatnonzero(points == 0), edges[::2]) - 1
    kept = is_letter | np.r_[True, is_letter[:-1]]
    letters = np.where(is_letter, points, SPACE)[kept]
    starts = np.cumsum(lengths + 1) - lengths
    return Words(letters, starts, lengths, cell_of, run_hashes(points[is_letter], lengths))


def run_hashes(points: Ints, lengths: Ints) -> Hashes:
    """One hash for each run of code points; the runs lie end to end, and none is empty."""
    firsts = np.cumsum(lengths) - lengths
    places = np.arange(len(points)) - np.repeat(firsts, lengths)
    return np.add.reduceat(mixed((places << 21) + points), firsts)


@cache
def _roles() -> Ints:
    """By code point. Those past the table, such as rare ideographs, take the role of its last."""
    is_letter = [unicodedata.category(chr(point))[0] in "LMN" for point in range(0x10000)]
    roles = np.where([*is_letter, True], _LETTER, _BREAK).astype(np.uint8)
    roles[list(_OPTIONAL)] = _DROPPED
    return roles
