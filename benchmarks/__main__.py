"""Runs the benchmarks and prints their tables, or writes them into docs/benchmarks.md."""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.figures import Figures

SUITES = (
    "matcher",
    "lasting_ids",
    "teach",
    "discover_speed",
    "discover_growth",
    "discover_dask",
    "audit_reviewers",
    "audit_validity",
    "audit_speed",
    "compare_verdicts",
    "compare_validity",
    "compare_speed",
    "series_validity",
    "peers",
    "series_memory",
    "checks",
    "series_leads",
    "real_files",
    "all_thresholds",
    "pattern_validity",
    "scale",
    "speed",
    "refusals",
)
PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def run(
    suites: Annotated[list[str] | None, typer.Argument(help=", ".join(SUITES))] = None,
    scale: Annotated[float, typer.Option(min=0.001, help="Multiplies the number of runs.")] = 1.0,
    write: Annotated[bool, typer.Option("--write", help=f"Update docs/{PAGE.name}.")] = False,
) -> None:
    """Measure validity, tightness and speed. With no suite named, all of them."""
    for unknown in set(suites or ()) - set(SUITES):
        raise typer.BadParameter(f"There is no suite {unknown!r}. Choose from {', '.join(SUITES)}.")
    for suite in suites or SUITES:
        print(f"Running {suite}", file=sys.stderr)
        tables: list[Figures] = import_module(f"benchmarks.{suite}").measure(scale)
        text = "\n".join(table.markdown() for table in tables)
        print(text, flush=True)
        if write and tables:
            _replace_section(suite, text)


def _replace_section(suite: str, text: str) -> None:
    start, end = f"<!-- {suite} -->", f"<!-- /{suite} -->"
    page, found = re.subn(
        f"{start}.*{end}",
        lambda _: f"{start}\n{text}{end}",
        PAGE.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
    if not found:
        raise typer.BadParameter(f"{PAGE} has no place for the tables. Add {start} and {end}.")
    PAGE.write_text(page, encoding="utf-8")


typer.run(run)
