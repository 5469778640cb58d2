"""The records most like a few given ones, or like a line of text."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.neighbours.sketches import Sketches
from pattern_bounds.patterns.neighbours.words import split_words


class LookAlikes:
    def __init__(self, texts: Sequence[Texts], numbers: Sequence[Floats] = ()) -> None:
        self._sketches = Sketches(texts, numbers)

    def of(self, drawn: Ints, usual: int = 12) -> list[Ints]:
        sketches = self._sketches
        ranked = (np.argsort(-sketches.likeness(sketches.bits[row]))[: usual + 1] for row in drawn)
        return [rows[rows != row][:usual] for row, rows in zip(drawn, ranked, strict=True)]

    def find(self, text: str, most: int = 20) -> Ints:
        bits = self._sketches.of_words(split_words(np.array([text], dtype=object)), 1)
        return np.argsort(-self._sketches.likeness(bits))[:most]
