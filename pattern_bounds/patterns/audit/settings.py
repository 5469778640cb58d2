"""A draw's recorded options in, the typed settings that its report must keep to out."""

from typing import Any, Literal

from pydantic import ConfigDict, SerializerFunctionWrapHandler, model_serializer

from pattern_bounds.record import Record

# The settings that a bound needs fixed before the review.
PROMISE = ("delta", "limit", "metric", "min_precision", "min_recall")


class AuditSettings(Record):
    """The options that only steer the reading of files ride along as extras."""

    model_config = ConfigDict(extra="allow")

    delta: float
    limit: Literal["gaffke", "betting"]
    metric: Literal["bcubed", "pair"]
    min_precision: float | None = None
    min_recall: float | None = None
    seed: int
    size: int
    open_ended: bool
    reserve: int
    max_size: int | None = None
    look_alikes: int
    list_up_to: int
    semicolons: bool
    collection: str | None = None
    score: str | None = None
    spaces: Literal["keep"] | None = None

    @model_serializer(mode="wrap")
    def _as_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value is not None}
