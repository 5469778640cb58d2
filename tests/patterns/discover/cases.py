"""Small tables for the tests of `discover`."""

import io

import pandas as pd

from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.keys import find_keys
from pattern_bounds.patterns.discover.tables.load import load_tables
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from simulations.people import people


def read(source):
    """Every cell as text, from a file or from CSV."""
    source = io.StringIO(source) if "\n" in str(source) else source
    return pd.read_csv(source, dtype=str, keep_default_na=False)


def keyed(data, id=None, **options):
    tables = load_tables(data, ReadingOptions(), id=id, **options)
    return KeyedTables(tables, find_keys(tables.table, id))


def two_tables(records=300, seed=3):
    """Simulated people, each at most once in a table. Both tables count their ids from 1."""
    frame = people(records, "hard", seed)
    turn = frame.groupby("pattern").cumcount() + frame["pattern"].rank(method="dense") % 2
    first_two = frame.groupby("pattern").cumcount() < 2
    sides = (frame[first_two & (turn % 2 == side)].reset_index(drop=True) for side in (0, 1))
    return [side.assign(id=side.index + 1) for side in sides]
