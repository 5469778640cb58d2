"""Pairs of one field's values in, the comparisons that need no other field out."""

from typing import Any

import numpy as np
from rapidfuzz.distance import OSA, Indel, Prefix
from rapidfuzz.process import cpdist

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.measures import (
    LEVELS_PER_DOUBLING,
    LEVELS_PER_NAT,
    MEASURES,
    TOP,
    Measure,
)
from pattern_bounds.patterns.matching.features.text import CELLS_AT_ONCE
from pattern_bounds.threads import slices

MOST_SPELLED = 128
# Up to this mean length, texts are compared by typing errors, and above it by what they share.
SHORT = 16


class CellComparer:
    """`unit` is the gap between two numbers that counts as small."""

    def __init__(self, field: Field, unit: float) -> None:
        self.kind, self._unit, self._is_short = field.kind, unit, field.mean_length <= SHORT
        rarity = np.log(field.counted.sum() / np.maximum(field.counts, 1))
        self._rarity = (LEVELS_PER_NAT * rarity).astype(np.float32)
        self._texts, self._initials = _squashed(field)
        self._lengths = np.minimum(field.lengths, SHORT).astype(np.uint8)
        if "gap" in MEASURES[field.kind]:
            self._numbers, self._ranks = field.numbers, _ranks(field)

    def __getstate__(self) -> dict[str, Any]:
        """One long text is far quicker to send to a worker than a million short ones."""
        return vars(self) | {"_texts": "\0".join(self._texts.tolist())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _texts=np.array(state["_texts"].split("\0"), dtype=object))

    def __call__(self, one: Ints, other: Ints) -> dict[Measure, Floats]:
        """Levels, not yet rounded, for these codes. They are NaN where a cell is empty."""
        agreement = (one == other).astype(np.float32)
        agreement[(one | other) < 0] = np.nan
        values: dict[Measure, Floats] = {"rarity": self._rarity.take(one) * agreement}
        if self.kind != "number":
            values["spelling"], values["start"] = TOP * agreement, TOP * agreement
            if len(differ := np.flatnonzero(agreement == 0)):
                spelling, start = self._spelled(one[differ], other[differ])
                values["spelling"][differ], values["start"][differ] = TOP * spelling, TOP * start
        if "gap" in MEASURES[self.kind]:
            low, high = self._ranks
            between = np.maximum(high[one], high[other]) - np.minimum(low[one], low[other])
            values["closeness"] = -LEVELS_PER_NAT * np.log(between)
            gaps = np.abs(self._numbers[one] - self._numbers[other]) / self._unit
            values["gap"] = TOP - LEVELS_PER_DOUBLING * np.log2(1 + gaps)
        return values

    def _spelled(self, one: Ints, other: Ints) -> tuple[Floats, Floats]:
        texts, start = (self._texts.take(one), self._texts.take(other)), np.zeros(len(one))
        scorer = (OSA if self._is_short else Indel).normalized_similarity
        alike = np.flatnonzero(self._initials.take(one) == self._initials.take(other))
        if self.kind == "text" and len(alike):
            shared = cpdist(*(own[alike].tolist() for own in texts), scorer=Prefix.similarity)
            shorter = np.minimum(self._lengths[one[alike]], self._lengths[other[alike]])
            start[alike] = shared / shorter
        return cpdist(*(own.tolist() for own in texts), scorer=scorer), start


def _squashed(field: Field) -> tuple[Texts, Ints]:
    """The values without spaces, and each one's first byte."""
    texts, initials = np.empty_like(field.texts), np.empty(len(field.texts), dtype=np.uint8)
    for some in slices(len(texts), CELLS_AT_ONCE):
        joined = "\0".join(field.texts[some].tolist())
        texts[some] = joined.replace(" ", "").split("\0") if " " in joined else field.texts[some]
        encoded = np.frombuffer(f"\0{joined}\0".encode(), dtype=np.uint8)
        initials[some] = encoded[1:][encoded[:-1] == 0]
    long = np.flatnonzero(field.lengths > MOST_SPELLED)
    texts[long] = [text[:MOST_SPELLED] for text in texts[long]]
    return texts, initials


def _ranks(field: Field) -> tuple[Floats, Floats]:
    """For each value, the shares of the records that are below it, and that are not above it."""
    counts = np.where(np.isnan(field.numbers), np.nan, field.counts)
    order = np.argsort(field.numbers, kind="stable")
    high = np.empty(len(order))
    high[order] = np.cumsum(counts[order])
    total = np.nansum(counts) + 1
    return (high - counts) / total, (high + 1) / total
