"""Turns a command of the registry into a Typer command."""

import inspect
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from pattern_bounds.cli.action import act
from pattern_bounds.cli.help import help_text
from pattern_bounds.commands.registry import Command, load
from pattern_bounds.options.declare import Options, flag


def add_command(app: typer.Typer, command: Command) -> None:
    def run(help_all: bool | None, **given: Any) -> None:
        if help_all:
            print(help_text(command, whole=True))
        else:
            act(command, given)

    class WithOurHelp(TyperCommand):
        def get_help(self, ctx: Any) -> str:
            return help_text(command)

    parameters = [
        _parameter("help_all", bool, typer.Option("--help-all")),
        *_argument_parameters(command.argument),
        *_option_parameters(load(command.options)),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(command.name.split()[-1], short_help=command.summary, cls=WithOurHelp)(run)


def _argument_parameters(argument: str | None) -> Iterator[inspect.Parameter]:
    if argument is not None:
        yield _parameter(
            "data", list[str] if argument == "TABLES" else str, typer.Argument(metavar=argument)
        )
        yield _parameter("config", str, typer.Option("--config", "-c"))


def _option_parameters(kind: type[Options]) -> Iterator[inspect.Parameter]:
    for name in kind.model_fields:
        key, short = kind.key(name), kind.about(name)["short"]
        if kind.is_switch(name):
            yield _parameter(key, bool, typer.Option(f"{flag(key)}/{flag(f'no_{key}')}"))
        else:
            # Values stay text here, so that flags, YAML and keywords pass the same validation.
            yield _parameter(key, str, typer.Option(flag(key), *([short] if short else [])))


def _parameter(name: str, kind: Any, declaration: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None, declaration]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
