"""pbound with no command: the list of commands, and the version."""

from typing import Annotated

import typer

from pattern_bounds import __version__
from pattern_bounds.cli.status import BAD_INPUT
from pattern_bounds.commands.registry import COMMANDS, GROUPS

WORDS = dict.fromkeys(name.split()[0] for name in COMMANDS)


def run_command(word: str, arguments: list[str]) -> None:
    """Only the command that runs is imported, which keeps the start quick."""
    from pattern_bounds.cli.command import add_command, new_app

    commands = [command for name, command in COMMANDS.items() if name.split()[0] == word]
    app = new_app(GROUPS[word], commands[0].example) if word in GROUPS else new_app()
    app.info.no_args_is_help = word in GROUPS
    for command in commands:
        add_command(app, command)
    app(args=arguments, prog_name=f"pbound {word}")


def overview_app() -> typer.Typer:
    app = typer.Typer(
        help="I chose the best of several models on data that is not independent. "
        "What error can I promise?",
        epilog="Example: pbound individual sample_data/crimes.csv",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_top)
    for name in WORDS:
        summary = GROUPS.get(name) or COMMANDS[name].summary
        passes_all = {"allow_extra_args": True, "ignore_unknown_options": True}
        app.command(name, help=summary, context_settings=passes_all)(_forward)
    return app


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
