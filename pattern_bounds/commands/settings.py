"""Joins a config file with flags or keywords into one validated set of options."""

import difflib
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import STANDARD_INPUT, split_paths
from pattern_bounds.options.declare import Options, flag
from pattern_bounds.reading.guess import Guess

Chosen = TypeVar("Chosen", bound=Options, covariant=True)


@dataclass(frozen=True)
class Request(Generic[Chosen]):
    options: Chosen
    data: Any
    config: Path | None
    guesses: tuple[Guess, ...] = ()  # about the config's text


def resolve(
    kind: type[Chosen], data: Any, given: Mapping[str, Any], *, several: bool = False
) -> Request[Chosen]:
    """`given` beats the file that its `config` names. A None in either means "not given".

    With `several`, the file's `data` may be a list of tables.
    """
    for key in given.keys() - {*kind.names(), "config"}:
        raise InputError(f"There is no option {key!r}. {_suggestion(key, kind.names())}")
    values = {key: value for key, value in given.items() if value is not None}
    places = {key: flag(key) for key in values}
    config = Path(values.pop("config")) if "config" in values else None
    guesses: list[Guess] = []
    if config is not None:
        saved, saved_places = _from_file(kind, config, several, guesses)
        data = saved.get("data") if data is None else data
        kept = saved.keys() - {"data"} - _displaced(kind, values, saved)
        values = {key: saved[key] for key in kept} | values
        places = saved_places | places
    try:
        return Request(kind.model_validate(values), data, config, tuple(guesses))
    except ValidationError as error:
        raise _explained(error, places, values) from None


def _from_file(
    kind: type[Options], config: Path, several: bool, guesses: list[Guess]
) -> tuple[dict[str, Any], dict[str, str]]:
    from pattern_bounds.commands.config import read_config

    known = [*kind.names(), "data"]
    paths = {"data", *kind.file_names()}
    lists = {name for name in kind.file_names() if kind.about(name)["metavar"] == "PATHS"}
    lists |= {"data"} if several else set()
    values, places = {}, {}
    for key, setting in read_config(config, guesses).items():
        place = f"{config}, line {setting.line}"
        if key == "scorer":
            raise InputError(f"{place}: a config file never runs code. Pass --scorer as a flag.")
        if key not in known:
            raise InputError(f"{place}: there is no key {key!r}. {_suggestion(key, known)}")
        value: Any = setting.value
        if value is None:
            continue
        if key in lists:
            value = value if key == "data" else split_paths(value, config.parent)
        elif key in paths and not isinstance(value, str):
            raise InputError(f"{place}: {key} is a list. Give one path.")
        if key in paths:
            value = _beside(config, value)
        values[key], places[key] = value, f"{place}: {key}"
    return values, places


def _beside(config: Path, value: str | list[str]) -> Any:
    """A config's paths start from its folder."""
    if isinstance(value, list):
        return [_beside(config, path) for path in value]
    return value if value == STANDARD_INPUT else config.parent / os.path.expanduser(value)  # noqa: PTH111 (never raises)


def _displaced(kind: type[Options], given: Mapping[str, Any], saved: Mapping[str, Any]) -> set[str]:
    """The file's keys that belong to another way of saying what the flags say."""
    displaced: set[str] = set()
    for ways in kind.alternatives:
        related = frozenset().union(*ways)
        flagged = {key for key in related & given.keys() if _is_on(kind, key, given[key])}
        allowed = frozenset().union(*(way for way in ways if flagged <= way))
        displaced |= {
            key for key in saved.keys() & related - allowed if _is_on(kind, key, saved[key])
        }
    # Thresholds are on the scale of the source that they came with.
    return displaced | {"thresholds"} if displaced & {"features", "pairs"} else displaced


def _is_on(kind: type[Options], key: str, value: Any) -> bool:
    if not kind.is_switch(key):
        return True
    try:
        return TypeAdapter(bool).validate_python(value)
    except ValidationError:
        return False


def _suggestion(key: str, known: Collection[str]) -> str:
    typed = key.lower().strip("- ").replace("-", "_").replace(" ", "_")
    nearest = difflib.get_close_matches(typed, known, n=1, cutoff=0.5)
    return (
        f"Did you mean {nearest[0]!r}?" if nearest else f"Use one of: {', '.join(sorted(known))}."
    )


def _explained(
    error: ValidationError, places: Mapping[str, str], values: Mapping[str, Any]
) -> InputError:
    problem = error.errors()[0]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return cause
    key = str(problem["loc"][0])
    if problem["type"] == "missing":
        return InputError(f"{flag(key)} is missing. Give it a value.")
    wanted = str(cause or problem["msg"]).split(", unable to")[0].replace("Input ", "it ")
    if problem["type"] in ("too_short", "string_too_short"):
        wanted = "neither it nor an item of it may be empty"
    return InputError(f"{places[key]} is {values[key]!r:.80}, but {wanted[0].lower()}{wanted[1:]}.")
