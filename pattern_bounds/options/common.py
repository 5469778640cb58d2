"""Options that several commands have."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from pattern_bounds.options.declare import Number, Options, Whole, option
from pattern_bounds.options.reading import ReadingOptions

RUN = "The run"
OUTPUT = "Output"
BROWSER = "The browser"
SIMULATED = "The data"

STANDARD_INPUT = "-"


def _absolute(path: Path) -> Path:
    """So that a report's config repeats the run from any folder. Links stay: some are pipes."""
    if str(path) == STANDARD_INPUT:
        return path
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111 (never raise)


def _frame_or_file(value: Any, as_file: ValidatorFunctionWrapHandler) -> Any:
    return value if hasattr(value, "shape") else as_file(value)


def split_paths(value: Any, folder: Path = Path()) -> Any:
    """Several paths are typed with commas, unless the whole names a file in the `folder`."""
    if isinstance(value, str) and not os.path.exists(folder / os.path.expanduser(value)):  # noqa: PTH110, PTH111 (never raise)
        return [path.strip() for path in value.split(",") if path.strip()]
    return [value] if isinstance(value, str | os.PathLike) or hasattr(value, "shape") else value


InputFile = Annotated[Path, AfterValidator(_absolute)]
# From Python, a DataFrame or an array may stand in for the file.
TAKES_A_FRAME = WrapValidator(_frame_or_file)
InputTable = Annotated[InputFile, TAKES_A_FRAME]
InputTables = Annotated[
    tuple[InputTable, ...], BeforeValidator(lambda value: split_paths(value)), Field(min_length=1)
]


class ConfidenceOptions(Options):
    delta: Number = option(
        0.05, RUN, "The bound may fail with this probability.", metavar="P", ge=1e-12, lt=1
    )
    as_json: bool = option(
        False, OUTPUT, "Print JSON in place of the table.", recorded=False, alias="json"
    )


class SeedOptions(Options):
    seed: Whole = option(0, RUN, "Seed of every random choice.", metavar="N", ge=0)


class LimitOptions(Options):
    limit: Literal["gaffke", "betting"] = option(
        "gaffke", RUN, "The confidence limit. betting is wider, and its proof is textbook."
    )


class ResultOptions(ConfidenceOptions):
    """Where a result goes."""

    details: bool = option(False, OUTPUT, "Print the full tables.", recorded=False)
    output: Path | None = option(
        None,
        OUTPUT,
        "Also write the JSON report here.",
        metavar="FILE",
        short="-o",
        recorded=False,
        writes="replace",
    )
    plot: Path | None = option(
        None,
        OUTPUT,
        "Draw the result as PNG, SVG or PDF.",
        metavar="FILE",
        recorded=False,
        writes="replace",
    )


class PageOptions(ResultOptions):
    html: Path | None = option(
        None,
        OUTPUT,
        "Also write the report as one web page. It quotes records only with --details.",
        metavar="FILE",
        recorded=False,
        writes="replace",
    )


class ServerOptions(Options):
    port: Whole = option(
        0, BROWSER, "0 takes a free port.", metavar="N", recorded=False, ge=0, le=65535
    )
    no_open: bool = option(False, BROWSER, "Do not start a browser.", recorded=False)


class RunOptions(ReadingOptions, SeedOptions, ResultOptions):
    """What every command that reads DATA takes."""
