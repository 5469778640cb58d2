"""Runs a command of the registry, and prints its result."""

import sys
from dataclasses import replace
from typing import Any

import typer

from pattern_bounds.cli.progress_bar import progress_bar
from pattern_bounds.cli.status import GATE_FAILED, tell
from pattern_bounds.commands.launch import launch, request_of
from pattern_bounds.commands.registry import Command, load
from pattern_bounds.options.common import STANDARD_INPUT, ConfidenceOptions
from pattern_bounds.record import json_text
from pattern_bounds.report.result import Result

# Reports keep these warnings for the scripts that look for them. Another one says the same.
FOR_SCRIPTS = {"low-precision"}


def act(command: Command, given: dict[str, Any]) -> None:
    """`given` holds the options as typed, and None where they are absent."""
    request = request_of(command, given.pop("data", None), given)
    options = request.options
    if request.data is None and command.argument in ("DATA", "TABLES") and options.needs_data():
        request = replace(request, data=STANDARD_INPUT)
    with progress_bar():
        result = launch(command, request)
    if isinstance(options, ConfidenceOptions) and options.as_json:
        sys.stdout.write(json_text(result))
    elif command.show is not None:
        load(command.show)(result, options)
    sys.stdout.flush()
    if isinstance(result, Result):
        _tell_the_rest(result)


def _tell_the_rest(result: Any) -> None:
    for guess in result.data.guesses:
        override = f" Override it with {guess.option}." if guess.option else ""
        if not guess.warning:
            tell(f"note ({guess.file})", guess.text + override)
    for warning in result.warnings:
        if warning.id not in FOR_SCRIPTS:
            tell(f"warning ({warning.id})", warning.text)
    if gate := getattr(result, "gate", None):
        tell("gate passed" if gate.passed else "gate failed", gate.text)
        if not gate.passed:
            raise typer.Exit(GATE_FAILED)
