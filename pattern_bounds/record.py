"""The base of every part of a report."""

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainSerializer


def _freeze(mapping: Mapping[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType(
        {key: tuple(value) if isinstance(value, list) else value for key, value in mapping.items()}
    )


Terms = Annotated[Mapping[str, float], AfterValidator(_freeze), PlainSerializer(dict)]
Config = Annotated[Mapping[str, Any], AfterValidator(_freeze), PlainSerializer(dict)]


class Record(BaseModel):
    """Frozen and finite. A field that an engine does not set is left out of the JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    # A read-only mapping can be neither pickled nor copied, so both go through the plain data.
    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).model_validate, (self.model_dump(exclude_unset=True),)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self.model_validate(self.model_dump(exclude_unset=True))


def json_text(record: Record) -> str:
    # ASCII, so that no control character reaches a terminal. pydantic's own writer refuses a path
    # that is not valid Unicode.
    return json.dumps(record.model_dump(mode="json", exclude_unset=True), indent=2) + "\n"
