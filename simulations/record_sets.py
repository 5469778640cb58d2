"""The folder of real data in, one of its labelled record sets out, whole or thinned."""

from pathlib import Path

import pandas as pd

from pattern_bounds.randomness import stream

NAMES = ("abt_buy", "dblp_acm", "walmart_amazon", "chicago", "cora", "historical_10k")


def read_set(folder: Path, name: str) -> pd.DataFrame:
    """The tables stacked, with each row's `table`, `id` and true `pattern`."""

    def read(path: Path) -> pd.DataFrame:
        return pd.read_csv(path, dtype=str, keep_default_na=False)

    own = folder / "records" / name
    tables = [read(path).assign(table=path.name[0]) for path in sorted(own.glob("[ab].csv.gz"))]
    truth = read(own / "truth.csv.gz").rename(columns={"source": "table", "entity": "pattern"})
    return pd.concat(tables).merge(truth, on=["table", "id"])


def thinned(frame: pd.DataFrame, share: float, seed: int = 0) -> pd.DataFrame:
    """One random record of each entity, and this many more for each entity."""
    frame = frame.iloc[stream(seed, "thinned").permutation(len(frame))]
    extra = frame["pattern"].duplicated()
    return frame[~extra | (extra.cumsum() <= share * (~extra).sum())]
