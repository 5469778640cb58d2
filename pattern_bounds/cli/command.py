"""Turns declared options into a Typer command."""

import inspect
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from rich.markup import escape

from pattern_bounds.cli.action import act
from pattern_bounds.commands.registry import Command, load
from pattern_bounds.options.declare import Options, choices, flag

# Help shows the groups whose names start with these first and last; the rest keep their order.
FIRST_GROUPS = (
    "Target",
    "Columns",
    "Time",
    "Candidates",
    "Loss",
    "Pattern",
    "Dependence",
    "Kernel",
)
LAST_GROUPS = ("The run", "Output", "Reading")
ARGUMENTS = {
    "DATA": "CSV, TSV, Excel, JSON(L) or Parquet, plain or gzipped. '-' or nothing reads a pipe.",
    "DIR": "The folder that `audit draw` wrote.",
}


def new_app(summary: str | None = None, example: str | None = None) -> typer.Typer:
    return typer.Typer(
        help=summary,
        epilog=example and _epilog(example),
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def add_command(app: typer.Typer, command: Command) -> None:
    def run(**given: Any) -> None:
        act(command, given)

    parameters = [
        *_argument_parameters(command.argument),
        *_option_parameters(load(command.options)),
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(command.name.split()[-1], help=command.summary, epilog=_epilog(command.example))(
        run
    )


def _epilog(example: str) -> str:
    return f"Example:\n\n{escape(example)}"


def _argument_parameters(argument: str | None) -> Iterator[inspect.Parameter]:
    if argument is None:
        return
    text = ARGUMENTS[argument]
    yield _parameter("data", str, typer.Argument(metavar=argument, help=text, show_default=False))
    text = "YAML file of these options. Flags beat it."
    yield _parameter(
        "config", str, typer.Option("--config", "-c", metavar="FILE", help=text, show_default=False)
    )


def _option_parameters(kind: type[Options]) -> Iterator[inspect.Parameter]:
    for name in sorted(kind.model_fields, key=lambda name: _rank(kind.about(name)["group"])):
        field, about = kind.model_fields[name], kind.about(name)
        key = field.alias or name
        is_switch = field.annotation is bool
        # Values stay text here, so that flags, YAML and keywords pass the same validation.
        declaration = typer.Option(
            flag(key),
            *([about["short"]] if about["short"] else []),
            help=escape(_help(field.description or "", field.annotation, field.default)),
            metavar=" " if is_switch else about["metavar"] or "WORD",
            rich_help_panel=about["group"],
            show_default=False,
        )
        yield _parameter(key, bool if is_switch else str, declaration)


def _rank(group: str) -> int:
    order = (*FIRST_GROUPS, None, *LAST_GROUPS)
    ranks = (rank for rank, start in enumerate(order) if start and group.startswith(start))
    return next(ranks, len(FIRST_GROUPS))


def _help(text: str, annotation: Any, default: Any) -> str:
    words = choices(annotation)
    if words and all(word.replace("-", "").isalpha() for word in words):
        text += f" One of: {', '.join(words)}."
    if isinstance(default, str | int | float) and not isinstance(default, bool):
        text += f" Default: {default}."
    return text


def _parameter(name: str, kind: Any, declaration: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None, declaration]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
