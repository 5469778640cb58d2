"""The model file: a pair score, the bound that it earned, and what its threshold rests on."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.features.saved import Distance, Learned
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Status

VERSION = 1
MOST_BYTES = 2**26

Share = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=1e-200, lt=1e200)]
Score = Annotated[float, Field(gt=-1e200, lt=1e200)]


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


class Tuning(Record):
    """What the held-out labelled records showed. None of it is certified.

    Each record could be linked to `rivals` others. A pair was as likely true as false at the score
    `even`, the log-odds rose by `slope` a unit, and the best partition was at `threshold`.
    `links` is the expected number of true pairs found for each record, and `true_scores` are evenly
    spaced quantiles of their scores. A true pair is reached if a path of found ones joins it.
    """

    records: int
    rivals: Positive
    even: Score
    slope: Positive
    links: Positive
    true_scores: tuple[Score, ...] = Field(max_length=1000)
    threshold: Score
    bcubed_f1: Share
    true_pairs_found: Share | None
    true_pairs_reached: Share | None


class Model(Record):
    """`collection` is the column that links never crossed, and `id` the column of ids."""

    format: Literal["pbound model"]
    version: Literal[1]
    certificate: Certificate
    tuning: Tuning
    collection: str | None
    id: str | None
    score: Learned | Distance = Field(discriminator="kind")


class _Label(BaseModel):
    format: Literal["pbound model"]
    version: int


def parse_model(content: bytes, path: Path) -> Model:
    again = "Save it again with 'pbound individual LABELLED --save-model FILE'."
    try:
        version = _Label.model_validate_json(content).version
    except ValidationError:
        raise InputError(f"{path} is not a pbound model, or is damaged. {again}") from None
    if version > VERSION:
        raise InputError(
            f"{path} is a model of version {version}, from a newer pbound. This one reads version "
            f"{VERSION}: upgrade pattern-bounds, or save the model again."
        )
    try:
        return Model.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        raise InputError(
            f"The model {path} is damaged at {place}: {first['msg']}. {again}"
        ) from None
