"""The three Python functions."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from pattern_bounds.commands.launch import launch, request_of
from pattern_bounds.commands.registry import COMMANDS
from pattern_bounds.selection.report import Report

if TYPE_CHECKING:
    import pandas as pd

    Data: TypeAlias = str | PathLike[str] | pd.DataFrame | None


def block(data: Data = None, **options: Any) -> Report:
    """Bound the risk on a new collection, from many independent labelled collections.

    `data` is a path or a DataFrame. The keywords are the options of `pbound block`, with `_` for
    `-`. Bad input raises InputError.
    """
    return _call("block", data, options)


def individual(data: Data = None, **options: Any) -> Report:
    """Bound the risk on a new collection, from one collection of independent patterns.

    `data` is a path or a DataFrame. The keywords are the options of `pbound individual`, with `_`
    for `-`. Bad input raises InputError.
    """
    return _call("individual", data, options)


def mixing(data: Data = None, **options: Any) -> Report:
    """Bound the long-run mean loss on a stationary β-mixing series.

    `data` is a path or a DataFrame. The keywords are the options of `pbound mixing`, with `_` for
    `-`. Bad input raises InputError.
    """
    return _call("mixing", data, options)


def _call(name: str, data: Any, options: dict[str, Any]) -> Any:
    return launch(COMMANDS[name], request_of(COMMANDS[name], data, options))
