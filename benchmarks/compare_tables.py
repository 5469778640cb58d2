"""Simulated tables of forecasts, for timing `compare`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """As `to_csv` would, in a tenth of the time."""
    with path.open("wb") as file:
        file.write(f"{','.join(table.columns)}\n".encode())
        plain = csv.WriteOptions(include_header=False, quoting_style="none")
        csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), file, plain)


def forecast_table(
    rows: int, models: int, series: int = 1, horizon: int = 1, step: int = 1
) -> pd.DataFrame:
    """As a cross-validation saves it, with an origin every `step` minutes."""
    random = np.random.default_rng(0)
    origins = rows // (series * horizon)
    name, origin, ahead = (part.ravel() for part in np.indices((series, origins, horizon)))
    origin, outcomes = origin * step, random.normal(100, 10, (series, origins * step + horizon))
    start, minute = np.datetime64("2020-01-01T00:00:00"), np.timedelta64(1, "m")
    return pd.DataFrame(
        {
            "unique_id": np.array([f"s{code:07}" for code in range(series)])[name],
            "ds": start + (origin + ahead + 1) * minute,
            "cutoff": start + origin * minute,
            "y": outcomes[name, origin + ahead].round(4),
            **{
                f"model{k}": random.normal(100, 3 + k / models, len(name)).round(4)
                for k in range(models)
            },
        }
    )
