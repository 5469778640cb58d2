"""Runs a command and saves what was asked for, for the command line and Python alike."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pattern_bounds.commands.registry import Command, load
from pattern_bounds.commands.settings import Request, resolve
from pattern_bounds.commands.typed import tables_of, typed_command
from pattern_bounds.errors import InputError
from pattern_bounds.options.common import STANDARD_INPUT, PageOptions, ResultOptions
from pattern_bounds.options.declare import Options, flag
from pattern_bounds.record import json_text
from pattern_bounds.report.files import check_outputs, same_file, together, write_with_report
from pattern_bounds.report.picture import plot_format, render
from pattern_bounds.report.result import Notice, Result


def request_of(command: Command, data: Any, given: Mapping[str, Any]) -> Request[Options]:
    return resolve(load(command.options), data, given, several=command.argument == "TABLES")


def launch(command: Command, request: Request[Options]) -> Any:
    options = request.options
    run = command.serve if command.serve and getattr(options, "web", False) else command.run
    if command.argument is None:
        return load(run)(options)
    if request.data is None and options.needs_data():
        wanted = "the folder" if command.argument == "DIR" else "a path or a DataFrame"
        raise InputError(f"No data was given. Pass {wanted}, or set `data` in a config.")
    # Before the work, so that a long run does not end in a refusal.
    _check_files(request)
    with together():
        result = load(run)(request.data, options)
        if isinstance(result, Result):
            result = _with_reading_warnings(request, result)
            write_with_report(_saved(command, request, result))
    return result


def _with_reading_warnings(request: Request[Options], result: Any) -> Any:
    guesses = (*request.guesses, *result.data.guesses)
    doubtful = dict.fromkeys((guess.warning, guess.text) for guess in guesses if guess.warning)
    warnings = (Notice(id=name, text=text) for name, text in doubtful)
    return result.model_copy(update={"warnings": (*warnings, *result.warnings)})


def _check_files(request: Request[Options]) -> None:
    options = request.options
    if isinstance(options, ResultOptions) and options.plot is not None:
        plot_format(options.plot)
    files = {name: options.files(name) for name in options.file_names()}
    outputs = {name: one[0] for name, one in files.items() if one and options.about(name)["writes"]}
    sources = [*tables_of(request), request.config]
    sources += [file for name in files.keys() - outputs for file in files[name]]
    paths = [os.fspath(source) for source in sources if isinstance(source, str | os.PathLike)]
    if paths.count(STANDARD_INPUT) > 1:
        raise InputError("Two inputs would both read standard input. Name a file for one of them.")
    # The shell may have opened a file as standard input, which is descriptor 0.
    inputs: list[Path | int] = [0 if path == STANDARD_INPUT else Path(path) for path in paths]
    check_outputs({flag(name): path for name, path in outputs.items()}, [])
    may_overwrite = getattr(options, "overwrite", None)
    for name, path in outputs.items():
        about = options.about(name)
        earlier = [file for file in files.get(about["succeeds"], ()) if isinstance(file, Path)]
        if not any(same_file(path, file) for file in earlier):
            check_outputs({flag(name): path}, inputs)
        if about["writes"] == "new" and path.is_file() and not may_overwrite:
            other = "remove that one" if may_overwrite is None else "give --overwrite"
            raise InputError(f"{flag(name)} {path} exists. Name another file, or {other}.")


def _saved(command: Command, request: Request[Options], result: Any) -> dict[Path, bytes]:
    contents: dict[Path, bytes] = {}
    if not isinstance(options := request.options, ResultOptions):
        return contents
    assert command.draw is not None
    if options.plot is not None:
        contents[options.plot] = render(
            partial(load(command.draw), result), plot_format(options.plot)
        )
    if isinstance(options, PageOptions) and options.html is not None:
        from pattern_bounds.report.html.document import Document, report_values, whole_page

        assert command.page is not None
        load(command.page)(document := Document(result, options.details))
        values = report_values(document, load(command.draw), typed_command(command, request))
        contents[options.html] = whole_page(values)
    if options.output is not None:
        contents[options.output] = json_text(result).encode()
    return contents
