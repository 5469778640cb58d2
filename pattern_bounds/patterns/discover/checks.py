"""Tables, a model and options in, a refusal out if they do not suit, before any long work."""

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import flag
from pattern_bounds.patterns.discover.options import SHEETS, DiscoverOptions
from pattern_bounds.patterns.discover.output.formats import check_writable
from pattern_bounds.patterns.discover.tables.load import HIGHEST, Tables
from pattern_bounds.patterns.model.file import Model
from pattern_bounds.reading.table import Table

MOST_ROWS = 10_000_000
MOST_CELLS_COMPARED = 100_000_000
# A distance, or a model of version 1, needs more memory for each cell.
MOST_LOCAL_CELLS = 30_000_000
SPLIT = "Split it by a column that patterns never cross, such as a region."


def check_tables(tables: Tables, options: DiscoverOptions) -> None:
    table = tables.table
    if table.rows > MOST_ROWS:
        raise InputError(
            f"{table.name} has {table.rows:,} rows, and discover takes {MOST_ROWS:,}. {SPLIT}"
        )
    if options.previous is not None and table.find(HIGHEST) in tables.columns:
        raise InputError(
            f"{table.name} already has the column {HIGHEST!r}, which --previous adds. Rename it."
        )
    for name in SHEETS:
        if (path := getattr(options, name)) is not None:
            check_writable(flag(name), path, table.rows if name == "into" else 0)


def check_cells(table: Table, columns: int, is_local: bool = False) -> None:
    most, taker = (
        (MOST_LOCAL_CELLS, "this model") if is_local else (MOST_CELLS_COMPARED, "discover")
    )
    if table.rows * columns > most:
        fix = "Split the file" if is_local else "Name fewer with --features, or split the file"
        raise InputError(
            f"{table.name} has {table.rows * columns:,} cells to compare, and {taker} takes "
            f"{most:,}. {fix}."
        )


def check_model(model: Model, options: DiscoverOptions, links: str) -> None:
    if model.score.kind == "distance" and (options.threshold or 0) < 0:
        raise InputError("A distance is never negative. Give a --threshold of 0 or more.")
    earned = model.certificate
    if earned and "delta" in options.model_fields_set and options.delta != earned.delta:
        raise InputError(
            f"The model's bound was earned with --delta {earned.delta:g}. Leave --delta "
            "out, or train again with it."
        )
    if model.tuning is None:
        return
    kind = "is a distance" if model.score.kind == "distance" else "was saved by an earlier release"
    if links != "all":
        raise InputError(
            f"The model {kind}, and may link any two records. Give --links all, or leave --model "
            "out to learn one."
        )
    if options.scheduler is not None:
        raise InputError(f"The model {kind}, and runs on one machine. Leave out --scheduler.")
    if flags := options.given("answers", "questions_into"):
        raise InputError(
            f"The model {kind}, and cannot learn from answers. Leave out {flags[0]} or --model."
        )
