"""Match weights in, the record that a model file keeps out, and back. It holds no user's value."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.kinds import ColumnKind
from pattern_bounds.patterns.matching.features.measures import (
    MEASURES,
    OF_RECORD,
    Measure,
    comparisons_of,
)
from pattern_bounds.patterns.matching.features.prepared import MOST_FIELDS
from pattern_bounds.patterns.matching.learn.curves import KNOTS, Curves
from pattern_bounds.record import Record

Weight = Annotated[float, Field(ge=-1e4, le=1e4)]
Amount = Annotated[float, Field(gt=1e-200, lt=1e200)]
WeightsByMeasure = dict[Measure, tuple[Weight, ...]]


class ColumnWeights(Record):
    """For each comparison: its weight at each knot, then if a cell is empty."""

    name: str
    kind: ColumnKind
    unit: Amount
    weights: WeightsByMeasure


class Density(Record):
    """The records that a record could be linked to, was linked to, and nearly was, on average."""

    rivals: Amount
    links: Amount
    near_misses: Amount


class MatchModel(Record):
    """The weights and `base` add up to log-odds, in data of this `density`.

    If `paired`, a record seldom had two matches in one table.
    """

    kind: Literal["matcher"] = "matcher"
    columns: tuple[ColumnWeights, ...] = Field(min_length=1, max_length=MOST_FIELDS)
    whole_record: WeightsByMeasure
    base: Weight
    density: Density
    paired: bool

    @model_validator(mode="after")
    def _weights_suit_columns(self) -> Self:
        parts = [(column.weights, MEASURES[column.kind]) for column in self.columns]
        for weights, measures in (*parts, (self.whole_record, OF_RECORD)):
            wanted = {measure: len(KNOTS[measure]) + 1 for measure in measures}
            if not wanted or {measure: len(own) for measure, own in weights.items()} != wanted:
                raise ValueError("the weights do not fit the columns")
        if len(set(self.names)) < len(self.columns):
            raise ValueError("a column is named twice")
        return self

    @classmethod
    def of(cls, comparer: Comparer, curves: Curves, density: Density, paired: bool) -> Self:
        def weights(field: int | None) -> WeightsByMeasure:
            both = zip(curves.comparisons, curves.weights, strict=True)
            return {one.measure: tuple(own) for one, own in both if one.field == field}

        columns = tuple(
            ColumnWeights(name=field.name, kind=field.kind, unit=unit, weights=weights(place))
            for place, (field, unit) in enumerate(zip(comparer.fields, comparer.units, strict=True))
        )
        return cls(
            kind="matcher",
            columns=columns,
            whole_record=weights(None),
            base=curves.base,
            density=density,
            paired=paired,
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def curves(self) -> Curves:
        comparisons = comparisons_of([column.kind for column in self.columns])
        weights = [
            (self.whole_record if field is None else self.columns[field].weights)[measure]
            for field, measure in comparisons
        ]
        return Curves(comparisons, weights, self.base)
