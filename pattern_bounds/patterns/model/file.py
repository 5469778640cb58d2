"""A model to JSON and back: a pair score, how it fared on any labels, and a checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.local.cluster.threshold import Tuning
from pattern_bounds.patterns.matching.local.features.saved import Distance, Learned
from pattern_bounds.patterns.matching.local.learn.score import is_applicable
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.model.evidence import Certificate, HeldOut
from pattern_bounds.reading.context import Context
from pattern_bounds.reading.formats.decoding import to_utf8
from pattern_bounds.reading.formats.source import read_bytes
from pattern_bounds.record import Record

VERSION = 2
MOST_BYTES = 2**26
AGAIN = "Save it again with --save-model."


class Model(Record):
    """`collection` is the column that links never crossed, and `id` the column of ids.

    A local score, which is all that version 1 held, takes its threshold from the `tuning`.
    """

    format: Literal["pbound model"] = "pbound model"
    version: Literal[1, 2] = 2
    certificate: Certificate | None = None
    held_out: HeldOut | None = None
    tuning: Tuning | None = None
    collection: str | None
    id: str | None
    score: MatchModel | Learned | Distance = Field(discriminator="kind")

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if (self.tuning is None) != isinstance(self.score, MatchModel):
            raise ValueError("its tuning does not fit its score")
        if isinstance(self.score, Learned) and not is_applicable(self.score):
            raise ValueError("its comparisons do not fit its columns")
        return self


class _Label(BaseModel):
    format: Literal["pbound model"]
    version: int


def model_bytes(model: Model) -> bytes:
    saved = model.model_dump(mode="json") | {"version": VERSION}
    return (
        json.dumps({**saved, "checksum": _checksum(saved)}, separators=(",", ":")).encode() + b"\n"
    )


def load_model(path: Path) -> Model:
    context = Context(str(path), "model")
    content = to_utf8(read_bytes(path, context, MOST_BYTES), context)
    try:
        version = _Label.model_validate_json(content).version
        saved = json.loads(content)
    except ValueError:
        raise InputError(f"{path} is not a pbound model, or is damaged. {AGAIN}") from None
    if version > VERSION:
        raise InputError(
            f"{path} is a model of version {version}, from a newer pbound. This one reads version "
            f"{VERSION}: upgrade pattern-bounds, or save the model again."
        )
    if (version > 1 or "checksum" in saved) and saved.pop("checksum", None) != _checksum(saved):
        raise InputError(f"The model {path} is damaged or was edited: its checksum fails. {AGAIN}")
    try:
        return Model.model_validate(saved)
    except ValidationError as error:
        first = error.errors()[0]
        place = f" at {'.'.join(map(str, first['loc']))[:80]}" if first["loc"] else ""
        reason = first["msg"].removeprefix("Value error, ")
        raise InputError(f"The model {path} is damaged{place}: {reason}. {AGAIN}") from None


def _checksum(saved: dict[str, Any]) -> str:
    """Of the content, so that indenting the file or changing its line ends does no harm."""
    return hashlib.sha256(json.dumps(saved, sort_keys=True).encode()).hexdigest()
