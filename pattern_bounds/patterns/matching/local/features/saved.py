"""The local score as plain values, which go into a model file and come back out."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pattern_bounds.patterns.matching.features.kinds import ColumnKind
from pattern_bounds.patterns.matching.features.spellings import SpellingName
from pattern_bounds.record import Record

TOP_LEVEL = 254
EMPTY = 255
# Curves hold whole thousandths of log-odds, so their sum has no rounding error.
POINTS_PER_UNIT = 1000
MOST_COLUMNS = 256
# A fit value is held by its own pattern, and a new value by none. The floor hides that difference.
FEWEST_HOLDERS = 3

Count = Annotated[int, Field(ge=0, le=10**9)]
Points = Annotated[int, Field(ge=-(10**9), le=10**9)]


class Rarity(Record):
    """How many of the fit split's `patterns` hold each item that more than FEWEST_HOLDERS do."""

    patterns: Count = 0
    holders: dict[str, Count] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _holders_are_patterns(self) -> Self:
        if max(self.holders.values(), default=0) > self.patterns:
            raise ValueError("a value has more holders than there are patterns")
        return self


class LearnedColumn(Record):
    """`unit` is half of the smallest gap that matters between numbers, `gap` a usual true one.

    With `keeps_misfits`, a code or date that cannot be read is still compared as text. Without
    `keeps_marks`, as in models of format 1, vowel signs are dropped like punctuation.
    """

    name: str
    kind: ColumnKind
    spelling: SpellingName | None = None
    keeps_misfits: bool = False
    keeps_marks: bool = False
    unit: float = Field(1.0, gt=0)
    gap: float = Field(0.0, ge=0)
    values: Rarity = Rarity()
    words: Rarity = Rarity()

    @model_validator(mode="after")
    def _spelling_suits_kind(self) -> Self:
        marks, orders = (".", ","), ("dmy", "mdy", "ymd")
        suitable = {"number": marks, "code": marks, "date": orders}.get(self.kind, (None,))
        if self.spelling not in suitable:
            raise ValueError("a column's spelling does not suit its kind")
        return self


class Term(Record):
    """What one comparison of these columns adds to the score, at each of its levels."""

    comparison: str
    columns: tuple[str, ...] = Field(min_length=1)
    points: tuple[Points, ...] = Field(min_length=EMPTY + 1, max_length=EMPTY + 1)


class Learned(Record):
    kind: Literal["learned"] = "learned"
    columns: tuple[LearnedColumn, ...] = Field(min_length=1, max_length=MOST_COLUMNS)
    terms: tuple[Term, ...] = Field(min_length=1)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)


class Distance(Record):
    """The Euclidean distance, which has nothing to learn."""

    kind: Literal["distance"] = "distance"
    columns: tuple[str, ...] = Field(min_length=1)

    @property
    def names(self) -> tuple[str, ...]:
        return self.columns


PairModel = Learned | Distance
