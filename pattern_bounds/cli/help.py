"""A command's help: an example and the few options that most runs need, or all of them."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from pattern_bounds.commands.registry import Command, load
from pattern_bounds.options.declare import Options, flag

WIDTH = 100
FLAG_WIDTH = 24
# The groups whose names start with these come first and last; the rest keep their order.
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
    "DATA": "CSV, TSV, Excel, JSON(L) or Parquet. '-' or nothing reads standard input.",
    "TABLES": "One or more of CSV, TSV, Excel, JSON(L) or Parquet. '-' or nothing reads standard "
    "input.",
    "DIR": "The folder that `audit draw` wrote.",
}
CONFIG = "YAML file of these options. Flags beat it, and --no-NAME turns off a switch that it sets."


def help_text(command: Command, *, whole: bool = False) -> str:
    kind: type[Options] = load(command.options)
    usage = f"Usage: pbound {command.name} {command.argument or ''}".rstrip()
    lines = [f"{usage} [OPTIONS]", "", textwrap.fill(command.summary, WIDTH)]
    lines += ["", "Example:", f"  {command.example}"]
    if command.argument:
        lines += ["", _row(command.argument, ARGUMENTS[command.argument])]
        lines.append(_row("-c, --config FILE", CONFIG))
    lines += _every_option(kind) if whole or not kind.essentials else _essentials(kind)
    return "\n".join(lines)


def _every_option(kind: type[Options]) -> Iterator[str]:
    for group, names in _groups(kind, list(kind.model_fields)):
        yield from ("", f"{group}:", *(_option_row(kind, name) for name in names))


def _essentials(kind: type[Options]) -> Iterator[str]:
    yield from ("", "Most runs need only these:")
    yield from (_option_row(kind, name) for name in kind.essentials)
    yield from ("", "--help-all explains the others:")
    others = [name for name in kind.model_fields if name not in kind.essentials]
    for group, names in _groups(kind, others):
        yield _row(group.partition(" (")[0], " ".join(flag(kind.key(name)) for name in names))


def _groups(kind: type[Options], names: Sequence[str]) -> Iterator[tuple[str, Iterator[str]]]:
    groups = {name: kind.about(name)["group"] for name in names}
    declared = list(groups.values())
    ordered = sorted(names, key=lambda name: (_rank(groups[name]), declared.index(groups[name])))
    return groupby(ordered, groups.__getitem__)


def _rank(group: str) -> int:
    order = (*FIRST_GROUPS, None, *LAST_GROUPS)
    ranks = (rank for rank, start in enumerate(order) if start and group.startswith(start))
    return next(ranks, len(FIRST_GROUPS))


def _option_row(kind: type[Options], name: str) -> str:
    about = kind.about(name)
    short = f"{about['short']}, " if about["short"] else ""
    value = "" if kind.is_switch(name) else f" {about['metavar'] or 'WORD'}"
    return _row(f"{short}{flag(kind.key(name))}{value}", kind.explained(name))


def _row(left: str, text: str) -> str:
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=f"  {left} ".ljust(FLAG_WIDTH + 2),
        subsequent_indent=" " * (FLAG_WIDTH + 2),
        break_on_hyphens=False,
    )
