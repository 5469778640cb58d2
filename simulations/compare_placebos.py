"""A backtest in; a placebo out, whose models are equal because their forecasts are shuffled."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from pattern_bounds import Comparison


def shuffled(
    table: pd.DataFrame, models: Sequence[str], batch: np.ndarray, random: np.random.Generator
) -> pd.DataFrame:
    """Deals the models' forecasts out afresh in each `batch` of rows, numbered from 0."""
    deals = random.permuted(np.tile(np.arange(len(models)), (batch.max() + 1, 1)), axis=1)
    values = np.take_along_axis(table[list(models)].to_numpy(), deals[batch], axis=1)
    return table.assign(**dict(zip(models, values.T, strict=True)))


def claims(result: Comparison) -> np.ndarray:
    """[pair, kind]: whether a lead is proven, a win share is, and a lead is likely."""
    return np.array(
        [
            (
                not lead.lower <= 0 <= lead.upper,
                bool(lead.wins and not lead.wins.lower <= 0.5 <= lead.wins.upper),
                bool(lead.likely and lead.likely.p_value <= result.delta),
            )
            for lead in result.leads
        ]
    )
