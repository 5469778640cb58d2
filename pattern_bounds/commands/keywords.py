"""A command as a Python function, whose keywords and docstring come from its options."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pattern_bounds.commands.launch import launch, request_of
from pattern_bounds.commands.registry import COMMANDS, Command, load
from pattern_bounds.options.common import TAKES_A_FRAME
from pattern_bounds.options.declare import Options

PATH = "str | PathLike[str]"
TABLE = f"{PATH} | DataFrame | NDArray[Any]"
ARGUMENTS = {
    "DATA": (TABLE, "A path, a DataFrame or a NumPy array."),
    "TABLES": (
        f"{TABLE} | Sequence[{TABLE}] | Mapping[str, {TABLE}]",
        "A path, a DataFrame or a NumPy array; or several in a list, or by name in a dict.",
    ),
    "DIR": (PATH, "The folder that `audit_draw` wrote."),
}


class Spelled(str):
    """A type as source code. Naming it costs no import, and `help()` shows it without quotes."""

    __slots__ = ()
    __repr__ = str.__str__


def function_of(name: str, result: type) -> Callable[..., Any]:
    command = COMMANDS[name]
    if command.show is not None:
        # The printer registers how the result shows itself in a notebook.
        load(command.show)

    def function(data: Any = None, **keywords: Any) -> Any:
        return launch(command, request_of(command, data, keywords))

    function.__name__ = function.__qualname__ = name.replace(" ", "_")
    function.__module__ = "pattern_bounds.api"
    function.__doc__ = _docstring(command)
    function.__signature__ = _signature(command, result)  # type: ignore[attr-defined]
    return function


def _keywords(kind: type[Options]) -> list[str]:
    names = dict.fromkeys([*kind.essentials, *kind.model_fields])
    # These only shape what is printed. A function takes them, and prints nothing.
    printing = {"as_json"} if "html" in names else {"as_json", "details"}
    return [name for name in names if name not in printing]


def _signature(command: Command, result: type) -> inspect.Signature:
    kind: type[Options] = load(command.options)
    data = Spelled(f"{ARGUMENTS[command.argument or ''][0]} | None")
    parameters = [
        inspect.Parameter(
            "data", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=data
        )
    ]
    for name in _keywords(kind):
        field = kind.model_fields[name]
        # A required option may come from the config file.
        default = None if field.is_required() else field.default
        spelled = TABLE if TAKES_A_FRAME in field.metadata else _spelled(field.annotation)
        parameters.append(_keyword(kind.key(name), spelled, default))
    parameters.append(_keyword("config", PATH, None))
    return inspect.Signature(parameters, return_annotation=Spelled(result.__name__))


def _keyword(name: str, spelled: str, default: Any) -> inspect.Parameter:
    annotation = Spelled(f"{spelled} | None" if default is None else spelled)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _spelled(annotation: Any) -> str:
    """What a caller may pass, which is more than what the option holds once it is validated."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return TABLE if TAKES_A_FRAME in parts else _spelled(parts[0])
    if origin in (Union, UnionType):
        return " | ".join(_spelled(part) for part in parts if part is not NoneType)
    if origin is Literal:
        return f"Literal[{', '.join(map(repr, parts))}]"
    if origin is tuple:
        return f"{_spelled(parts[0])} | Iterable[{_spelled(parts[0])}]"
    if origin is Mapping:
        return f"Mapping[str, {_spelled(parts[1])}]"
    if origin is Callable:
        return "Callable[..., Any]"
    return PATH if annotation is Path else annotation.__name__


def _docstring(command: Command) -> str:
    kind: type[Options] = load(command.options)
    arguments = {
        "data": ARGUMENTS[command.argument or ""][1],
        **{kind.key(name): kind.explained(name) for name in _keywords(kind)},
        "config": "A YAML file of these options. Keywords beat it.",
    }
    rows = (
        textwrap.fill(f"{key}: {text}", 96, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for key, text in arguments.items()
    )
    about = f"The keywords are the options of `pbound {command.name}`. Bad input raises InputError."
    return "\n".join((command.summary, "", about, "", "Args:", *rows))
