"""Cells in any script in; their standard spelling, and hashes of their words and 3-grams, out."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.threads import slices

MOST_CHARACTERS = 600
CELLS_AT_ONCE = 2**16
SPACE = ord(" ")
POINT_BITS = 21
# Accents, Hebrew and Arabic vowel points, and apostrophes: writers put them in or leave them out.
# The vowel signs of other scripts are letters.
OPTIONAL_MARKS = (*range(0x300, 0x370), *range(0x5B0, 0x5BE), *range(0x64B, 0x653), 0x27, 0x2019)
# So that KX-200 is KX200, and I.B.M. is IBM.
JOINERS = (ord("-"), ord("."), 0xAD, 0x200C, 0x200D, 0x2010, 0x2011)
DROPPED, LETTER, BREAK = range(3)


class Tokens(NamedTuple):
    """For each token: its text's position, its hash, and whether it holds a digit."""

    texts: Ints
    hashes: Ints
    numeric: Bools


def standardised(cells: Texts) -> Texts:
    """Without case, accents or punctuation, and with one space between words."""
    texts: list[str] = []
    for some in slices(len(cells), CELLS_AT_ONCE):
        points = _points(unicodedata.normalize("NFKD", _joined(cells[some])).casefold())
        roles = roles_of(JOINERS).take(points, mode="clip")
        points, is_letter = points[roles != DROPPED], roles[roles != DROPPED] == LETTER
        kept = is_letter | (points == 0)
        spaced = np.where(kept, points, SPACE)[kept | np.r_[False, is_letter[:-1]][: len(kept)]]
        text = spaced.astype("<u4").tobytes().decode("utf-32-le")
        texts += text.replace(" \0", "\0").removesuffix(" ").split("\0")
    return np.array(texts, dtype=object)


def _joined(cells: Texts) -> str:
    """The start of each cell, with a NUL between them and none within."""
    listed = cells.tolist()
    if max(map(len, listed)) <= MOST_CHARACTERS:
        text = "\0".join(listed)
        if text.count("\0") < len(listed):
            return text
    return "\0".join([cell[:MOST_CHARACTERS].replace("\0", " ") for cell in listed])


def grams(texts: Texts) -> Tokens:
    """Each run of three characters within a word that has a space at both ends."""
    points, owners = _padded(texts)
    middle = np.flatnonzero(points != SPACE)
    hashes = (points[middle - 1] << POINT_BITS | points[middle]) << POINT_BITS | points[middle + 1]
    return Tokens(owners[middle], hashes, _is_digit(points[middle]))


def words(texts: Texts) -> Tokens:
    points, owners = _padded(texts)
    letters = np.flatnonzero(points != SPACE)
    firsts = np.flatnonzero(points[letters - 1] == SPACE)
    places = np.arange(len(letters)) - np.repeat(firsts, np.diff(firsts, append=len(letters)))
    mixed = pd.util.hash_array(places.astype(np.uint64) << POINT_BITS | points[letters])
    numeric = np.logical_or.reduceat(_is_digit(points[letters]), firsts)
    return Tokens(owners[letters[firsts]], np.add.reduceat(mixed, firsts), numeric)


def hashed(texts: Texts) -> Ints:
    """Hashes of content make every choice that looks random, so row order cannot matter."""
    try:
        return pd.util.hash_array(texts, categorize=False)
    except UnicodeEncodeError:
        return hashed(np.array([text.encode(errors="replace").decode() for text in texts], object))


@cache
def roles_of(joiners: tuple[int, ...] = ()) -> Ints:
    """By code point. Those past the table, such as rare ideographs, take the role of its last."""
    is_letter = [unicodedata.category(chr(point))[0] in "LMN" for point in range(0x10000)]
    roles = np.where([*is_letter, True], LETTER, BREAK).astype(np.uint8)
    roles[[*OPTIONAL_MARKS, *joiners]] = DROPPED
    return roles


def _points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), dtype="<u4")


def _padded(texts: Texts) -> tuple[Ints, Ints]:
    """The texts end to end with spaces around each, and which text each character is in."""
    points = _points("\0" + "\0".join(texts.tolist()) + "\0").astype(np.uint64)
    ends = points == 0
    points[ends] = SPACE
    return points, np.cumsum(ends, dtype=np.int32) - 1


def _is_digit(points: Ints) -> Bools:
    return (points >= ord("0")) & (points <= ord("9"))
