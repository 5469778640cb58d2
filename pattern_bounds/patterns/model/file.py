"""A model to JSON and back: a pair score, its tuned threshold, and any bound that it earned."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.local.cluster.threshold import Share, Tuning
from pattern_bounds.patterns.matching.local.features.saved import Distance, Learned
from pattern_bounds.patterns.matching.local.learn.score import is_applicable
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.decoding import to_utf8
from pattern_bounds.reading.formats.source import read_bytes
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Status

VERSION = 1
MOST_BYTES = 2**26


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


class Model(Record):
    """`collection` is the column that links never crossed, and `id` the column of ids."""

    format: Literal["pbound model"]
    version: Literal[1]
    certificate: Certificate | None = None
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


def model_bytes(model: Model) -> bytes:
    return (model.model_dump_json() + "\n").encode()


def load_model(path: Path) -> Model:
    context = Context(str(path), "model")
    model = parse_model(to_utf8(read_bytes(path, context, MOST_BYTES), context), path)
    if isinstance(model.score, Learned) and not is_applicable(model.score):
        raise InputError(
            f"The model {path} is damaged: its comparisons do not fit its columns. Save it again."
        )
    return model
