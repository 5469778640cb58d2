"""Tables, options and any model in; the columns that name records, and those compared, out."""

from collections.abc import Sequence

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import SOURCE_COLUMN, Keys, find_keys
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.tables.load import Tables
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.model.file import Model
from pattern_bounds.reading.table import listed_columns


def keys_of(tables: Tables, model: Model | None, options: DiscoverOptions) -> Keys:
    table, collection = tables.table, None
    if options.collection is not None:
        collection = tables.require(options.collection, "--collection")
    elif collection := tables.find((model and model.collection) or "collection"):
        table.note(f"No link crosses the values of {collection!r}.", "--collection")
    id, source = options.id or (model and model.id) or None, options.source
    # With --train or a model, these may describe labelled records whose columns the data lacks.
    if id is not None:
        id = tables.find(id) or (options.id if options.train is None else None)
    if source is not None and options.train is not None:
        source = table.find(source)
    if tables.are_several:
        if source is not None and table.find(source) != SOURCE_COLUMN:
            raise InputError(
                "--source tells apart the tables within one file. Several files go by their "
                "names: leave it out, and see --names."
            )
        source = SOURCE_COLUMN
    return find_keys(table, id, source, collection_column=collection)


def compared_columns(
    records: KeyedTables, score: MatchModel | None, features: Sequence[str] | None
) -> dict[str, str]:
    """The stacked columns, by the names that the score knows or will know."""
    tables = records.tables
    if score is None:
        named = [tables.require(name, "--features") for name in features or ()]
        return {column: column for column in named or records.content}
    found = {name: column for name in score.names if (column := tables.find(name)) is not None}
    if absent := sorted(set(score.names) - found.keys()):
        raise InputError(
            f"{tables.table.name} lacks {listed_columns(absent)}, which the model compares. Its "
            f"columns are {listed_columns(tables.columns)}. Rename them, or train with --features "
            "that both files have."
        )
    return found
