"""Writes pattern_bounds/api.pyi, from which editors and type checkers learn the keywords."""

import inspect
import subprocess
import sys
import textwrap
from pathlib import Path

import pattern_bounds
from pattern_bounds import api

STUB = Path(api.__file__).with_suffix(".pyi")
OPENING = """# Written by tools/write_api_stub.py from the declared options. Do not edit.
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from numpy.typing import NDArray
from pandas import DataFrame
"""


def stub_text() -> str:
    public = [getattr(api, name) for name in pattern_bounds.__all__ if hasattr(api, name)]
    results = sorted(filter(inspect.isclass, public), key=lambda result: result.__module__)
    lines = [OPENING]
    lines += (
        f"from {kind.__module__} import {kind.__name__} as {kind.__name__}" for kind in results
    )
    for function in filter(inspect.isfunction, public):
        docstring = textwrap.indent(f'"""{function.__doc__}\n"""', "    ")
        lines.append(f"\ndef {function.__name__}{inspect.signature(function)}:\n{docstring}")
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(STUB)]
    return subprocess.check_output(formatter, input="\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    STUB.write_text(stub_text(), encoding="utf-8")
