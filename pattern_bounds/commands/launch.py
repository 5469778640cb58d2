"""Runs a command and saves what was asked for, for the command line and Python alike."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pattern_bounds.commands.registry import Command, load
from pattern_bounds.commands.settings import Request, resolve
from pattern_bounds.errors import InputError
from pattern_bounds.options.common import STANDARD_INPUT, ResultOptions
from pattern_bounds.options.declare import Options, flag
from pattern_bounds.record import json_text
from pattern_bounds.report.files import check_outputs, write_all
from pattern_bounds.report.picture import plot_format, render


def request_of(command: Command, data: Any, given: Mapping[str, Any]) -> Request[Options]:
    return resolve(load(command.options), data, given)


def launch(command: Command, request: Request[Options]) -> Any:
    options, run = request.options, command.run
    if command.argument is None:
        return load(run)(options)
    if request.data is None and options.needs_data():
        wanted = "a path or a DataFrame" if command.argument == "DATA" else "the folder"
        raise InputError(f"No data was given. Pass {wanted}, or set `data` in a config.")
    # Before the work, so that a long run does not end in a refusal.
    _check_files(request)
    result = load(run)(request.data, options)
    if isinstance(options, ResultOptions):
        write_all(_saved(command, result, options))
    return result


def _check_files(request: Request[Options]) -> None:
    options = request.options
    if isinstance(options, ResultOptions) and options.plot is not None:
        plot_format(options.plot)
    files = {name: getattr(options, name) for name in options.file_names()}
    outputs = {
        name: path
        for name, path in files.items()
        if path is not None and options.about(name)["writes"]
    }
    sources = (request.data, request.config, *(files[name] for name in files.keys() - outputs))
    paths = [os.fspath(source) for source in sources if isinstance(source, str | os.PathLike)]
    if paths.count(STANDARD_INPUT) > 1:
        raise InputError("Two inputs would both read standard input. Name a file for one of them.")
    # The shell may have opened a file as standard input, which is descriptor 0.
    inputs: list[Path | int] = [0 if path == STANDARD_INPUT else Path(path) for path in paths]
    check_outputs({flag(name): path for name, path in outputs.items()}, inputs)
    for name, path in outputs.items():
        if options.about(name)["writes"] == "new" and path.is_file():
            raise InputError(f"{flag(name)} {path} exists. Name another file, or remove that one.")


def _saved(command: Command, result: Any, options: ResultOptions) -> dict[Path, bytes]:
    contents = {}
    if options.plot is not None:
        assert command.draw is not None
        compose = partial(load(command.draw), result)
        contents[options.plot] = render(compose, plot_format(options.plot))
    if options.output is not None:
        contents[options.output] = json_text(result).encode()
    return contents
