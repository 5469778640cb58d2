"""A command and its request in, the line that a user would type to get the same figures out."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pattern_bounds.commands.registry import Command
from pattern_bounds.commands.settings import Request
from pattern_bounds.options.declare import Options, flag
from pattern_bounds.report.shell import command_line


def tables_of(request: Request[Options]) -> list[Any]:
    data = list(request.data.values()) if isinstance(request.data, Mapping) else request.data
    return list(data) if isinstance(data, list | tuple) else [data]


def typed_command(command: Command, request: Request[Options]) -> str:
    """A config's settings become flags, since the reader of a page does not have that file."""
    options = request.options
    words = ["pbound", *command.name.split(), *map(_word, tables_of(request))]
    for name, value in options:
        is_set = name in options.model_fields_set and value is not None and value is not False
        if is_set and options.about(name)["recorded"]:
            words += [flag(options.key(name))] + [_word(value)] * (value is not True)
    return command_line(words)


def _word(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_word, value))
    if isinstance(value, Mapping):
        return ",".join(f"{key}={_word(one)}" for key, one in value.items())
    if isinstance(value, os.PathLike):
        path = Path(value)
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    # A DataFrame would print its rows.
    return str(value) if isinstance(value, str | int | float) else f"<{type(value).__name__}>"
