"""Real record sets in; how `discover` keeps its numbers and pairs renamed columns out."""

import os
import sys
from pathlib import Path

import pandas as pd

import pattern_bounds
from benchmarks.figures import Figures
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.discover.tables.load import load_tables

Frames = dict[str, pd.DataFrame]


def measure(scale: float) -> list[Figures]:
    if not (folder := os.environ.get("PBOUND_REAL_DATA")):
        print("Skipped: PBOUND_REAL_DATA does not name a folder of data sets.", file=sys.stderr)
        return []
    rows = []
    for one in sorted((Path(folder) / "records").iterdir()):
        tables = {
            path.name[0]: pd.read_csv(path, dtype=str, keep_default_na=False)
            for path in sorted(one.glob("[ab].csv.gz"))
        }
        rows.append([one.name, *_numbers_kept(tables), _columns_paired(tables)])
    method = (
        "With no labels: 95% of the rows, then all, shuffled, with `--previous`. Last, the second "
        "table's columns are renamed and reversed; a single table is halved."
    )
    header = ("set", "patterns", "unchanged", "of those, same number", "columns paired right")
    return [Figures("Lasting numbers and paired columns", method, header, rows)]


def _numbers_kept(tables: Frames) -> list[str]:
    fewer = {name: rows.sample(frac=0.95, random_state=0) for name, rows in tables.items()}
    shuffled = {name: rows.sample(frac=1, random_state=1) for name, rows in tables.items()}
    earlier = pattern_bounds.discover(fewer).to_frame()
    then, now = (
        _numbers(earlier),
        _numbers(pattern_bounds.discover(shuffled, previous=earlier).to_frame()),
    )
    unchanged = then.keys() & now.keys()
    kept = sum(then[members] == now[members] for members in unchanged)
    return [f"{count:,}" for count in (len(then), len(unchanged), kept)]


def _numbers(rows: pd.DataFrame) -> dict[frozenset[str], int]:
    keys = rows.get("source_dataset", "") + ":" + rows["id"]
    return {frozenset(members): number for number, members in keys.groupby(rows["discovered"])}


def _columns_paired(tables: Frames) -> str:
    a, b = tables.values() if len(tables) > 1 else (tables["a"][::2], tables["a"][1::2])
    names = {column: f"c{k}" for k, column in enumerate(b.columns[::-1])}
    found = load_tables([a, b[list(names)].rename(columns=names)], ReadingOptions()).alignment
    right = sum(found.origins[column].get(1) == (name,) for column, name in names.items())
    return f"{right} of {len(names)}"
