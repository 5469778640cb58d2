"""What labelled records showed of a model, as the model file and the report both hold it."""

from typing import Annotated, Literal

from pydantic import Field

from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Status

Share = Annotated[float, Field(ge=0, le=1)]


class Certificate(Record):
    """The engine's bound on the expected loss of `candidate`: the score, cut at `threshold`."""

    engine: Literal["block", "individual"]
    candidate: str
    threshold: float
    empirical_risk: Share
    bound: Share
    delta: float = Field(gt=0, lt=1)
    standing: Status
    certified_units: int
    assumptions: tuple[Assumption, ...]
    settings: Config
    warnings: tuple[Notice, ...] = ()


class HeldOut(Record):
    """Seen on the labelled records that the score did not learn from, at their own threshold.

    `bcubed_f1_unlinked` is the score of linking nothing. Older models did not keep the last three.
    """

    records: int
    threshold: float
    bcubed_f1: float
    true_pairs_found: float | None
    true_pairs_reached: float | None
    pair_precision: float | None = None
    pair_recall: float | None = None
    bcubed_f1_unlinked: float | None = None
