"""A run's tables and options in, the commands that improve and certify its result out."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from pattern_bounds.options.common import STANDARD_INPUT
from pattern_bounds.options.declare import flag
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from pattern_bounds.report.files import same_file
from pattern_bounds.report.shell import command_line

ROWS = Path("found.csv")


def discover_command(records: KeyedTables, options: DiscoverOptions, **changes: Any) -> str | None:
    """The command that repeats the run, with these options changed; a None leaves one out.

    Of the outputs, only those among the `changes` are written. There is no command if an input
    was a DataFrame or a pipe.
    """
    fields = DiscoverOptions.model_fields
    kept = [n for n in fields if options.about(n)["recorded"]]
    values = {name: getattr(options, name) for name in kept if options.changed(name)} | changes
    inputs = [*records.tables.given]
    for name in values.keys() & options.file_names():
        inputs += options.files(name)
    if not all(isinstance(p, str | os.PathLike) and str(p) != STANDARD_INPUT for p in inputs):
        return None
    words = ["pbound", "discover", *(_spelled(Path(p)) for p in records.tables.given)]  # type: ignore[arg-type]
    for name, value in values.items():
        if value is not None and value is not False:
            words += [flag(options.key(name))] + [_spelled(value)] * (value is not True)
    return command_line(words)


def next_command(records: KeyedTables, options: DiscoverOptions) -> str | None:
    """Learns from the questions that were written, if any were, and writes the next ones."""
    asked, into = options.questions_into, options.into or ROWS
    answers = [*options.files("answers"), *filter(None, [asked])]
    return discover_command(
        records,
        options,
        answers=tuple(answers) or None,
        questions_into=_unused(asked or into.with_name("questions.csv"), taken=[asked]),
        into=into,
        raw_cells=options.raw_cells,
        overwrite=options.into is not None,
    )


def audit_command(records: KeyedTables, options: DiscoverOptions) -> str:
    """`audit` keeps the added columns from the reviewer."""
    rows, keys = options.into or ROWS, records.keys
    words = ["pbound", "audit", "draw", _spelled(rows), "--predicted", "discovered"]
    if (earlier := rival_file(records, options)) is not None:
        words += ["--against", "discovered", "--against-file", _spelled(earlier)]
    if keys.id_column not in (None, "id"):
        words += ["--id", str(keys.id_column)]
    if keys.id_column is not None and keys.source_column is not None:
        words += ["--source", keys.source_column]
    if keys.collection_column is not None:
        words += ["--collection", keys.collection_column]
    folder = _unused(rows.with_name(f"{rows.stem.replace('.', '-')}-audit"))
    return command_line([*words, "--into", _spelled(folder)])


def rival_file(records: KeyedTables, options: DiscoverOptions) -> Path | None:
    """The --previous file, if an audit can compare with it: it has ids, and is not replaced."""
    earlier = options.previous
    if not isinstance(earlier, Path) or not earlier.is_file() or records.keys.id_column is None:
        return None
    return None if options.into and same_file(options.into, earlier) else earlier


def _unused(path: Path, taken: Iterable[Path | None] = ()) -> Path:
    stem = path.stem.rstrip("0123456789").removesuffix("-") or path.stem
    others = (path.with_stem(f"{stem}-{number}") for number in count(2))
    while path in taken or path.exists():
        path = next(others)
    return path


def _spelled(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_spelled, value))
    if not isinstance(value, Path):
        return str(value)
    path = value.relative_to(Path.cwd()) if value.is_relative_to(Path.cwd()) else value
    return f"./{path}" if str(path).startswith("-") else str(path)
