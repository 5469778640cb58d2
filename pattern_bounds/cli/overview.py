"""The first word of the command line: a command, a group of them, or a call for help."""

from typing import Annotated

import typer

from pattern_bounds import __version__
from pattern_bounds.cli.status import BAD_INPUT
from pattern_bounds.commands.registry import COMMANDS, GROUPS

WORDS = dict.fromkeys(name.split()[0] for name in COMMANDS)


def run_command(word: str, arguments: list[str]) -> None:
    """Only the command that runs is imported, which keeps the start quick."""
    from pattern_bounds.cli.command import add_command

    commands = [command for name, command in COMMANDS.items() if name.split()[0] == word]
    app = _new_app(GROUPS.get(word), commands[0].example)
    app.info.no_args_is_help = word in GROUPS
    for command in commands:
        add_command(app, command)
    app(args=arguments, prog_name=f"pbound {word}")


def overview_app() -> typer.Typer:
    app = _new_app(
        "My data is not independent. What can I promise about my model?",
        "pbound individual sample_data/crimes.csv",
    )
    app.callback(invoke_without_command=True)(_top)
    passes_all = {"allow_extra_args": True, "ignore_unknown_options": True}
    for word in WORDS:
        summary = GROUPS.get(word) or COMMANDS[word].summary
        app.command(word, short_help=summary, context_settings=passes_all)(_forward)
    return app


def _new_app(summary: str | None, example: str) -> typer.Typer:
    return typer.Typer(
        help=summary,
        epilog=f"Example: {example}",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "terminal_width": 100},
    )


def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(f"pbound {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())
        raise typer.Exit(BAD_INPUT)


def _forward(context: typer.Context) -> None:
    run_command(context.info_name or "", context.args)
