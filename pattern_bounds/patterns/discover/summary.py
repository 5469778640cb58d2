"""A partition in, parts of its report out: sizes, notes and the audit command."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.discover.result import Size
from pattern_bounds.reading.guess import Guess
from pattern_bounds.report.shell import command_line

DOUBTFUL = 0.8


def sizes_of(patterns: Ints, confidence: Floats) -> tuple[Size, ...]:
    sizes, of_row, rows = np.unique(
        np.bincount(patterns)[patterns], return_inverse=True, return_counts=True
    )
    doubtful = np.bincount(of_row[confidence < DOUBTFUL], minlength=len(sizes))
    return tuple(
        Size(size=size, patterns=count // size, doubtful=unsure)
        for size, count, unsure in zip(
            sizes.tolist(), rows.tolist(), doubtful.tolist(), strict=True
        )
    )


def tenths_of(confidence: Floats) -> tuple[int, ...]:
    return tuple(np.bincount(np.minimum(10 * confidence, 9).astype(int), minlength=10).tolist())


def once_each(about_data: Sequence[Guess], about_labels: Sequence[Guess]) -> tuple[Guess, ...]:
    """The two files are usually saved alike, and one note then serves for both."""
    told = {guess.text for guess in about_data}
    return (*about_data, *(guess for guess in about_labels if guess.text not in told))


def audit_command(into: Path | None, keys: Keys) -> str:
    """`audit` keeps `discovered` and `confidence` from the reviewer."""
    rows = into or Path("found.csv")
    words = ["pbound", "audit", "draw", _path(rows), "--predicted", "discovered"]
    if keys.id_column not in (None, "id"):
        words += ["--id", str(keys.id_column)]
    if keys.id_column is not None and keys.source_column is not None:
        words += ["--source", keys.source_column]
    if keys.collection_column is not None:
        words += ["--collection", keys.collection_column]
    return command_line([*words, "--into", _path(rows.with_name(f"{rows.stem}-audit"))])


def _path(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)
