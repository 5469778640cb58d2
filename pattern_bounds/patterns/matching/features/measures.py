"""The kinds of the fields in, the comparisons to make of them out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pattern_bounds.patterns.matching.features.kinds import ColumnKind

Measure = Literal[
    "spelling",
    "rarity",
    "start",
    "contained",
    "covered",
    "words",
    "numbers",
    "closeness",
    "gap",
    "cosine",
    "codes",
]
# Saved models name these, so a name keeps its meaning for good. Higher is always more alike.
MEASURES: dict[ColumnKind, tuple[Measure, ...]] = {
    "text": ("spelling", "rarity", "start", "contained", "covered", "words", "numbers"),
    "category": ("spelling", "rarity"),
    "code": ("spelling", "rarity", "closeness", "gap"),
    "date": ("spelling", "rarity", "closeness", "gap"),
    "number": ("closeness", "gap"),
    "empty": (),
}
OF_RECORD: tuple[Measure, ...] = ("cosine", "codes")
TOP, UNKNOWN = 100, 255
LEVELS_PER_NAT = 6
LEVELS_PER_DOUBLING = 6
# The level of shared words is this times the root of their summed inverse document frequencies.
WORD_SCALE = 14


class FieldMeasure(NamedTuple):
    """`field` is None for the whole record."""

    field: int | None
    measure: Measure


def comparisons_of(kinds: Sequence[ColumnKind]) -> list[FieldMeasure]:
    own = [FieldMeasure(k, measure) for k, kind in enumerate(kinds) for measure in MEASURES[kind]]
    return [*own, *(FieldMeasure(None, measure) for measure in OF_RECORD)]
