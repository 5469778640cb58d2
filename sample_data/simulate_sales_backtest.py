"""Writes sales_backtest.csv: five simple models of simulated monthly sales, at 12 cutoffs."""

from pathlib import Path

import numpy as np
import pandas as pd

STORES, MONTHS, CUTOFFS, AHEAD = 20, 84, 12, 3

random, month = np.random.default_rng(0), np.arange(MONTHS)
dates = pd.date_range("2018-01-01", periods=MONTHS, freq="MS").strftime("%Y-%m-%d")
economy = np.cumsum(random.normal(0.005, 0.01, MONTHS))
rows = []
for store in range(1, STORES + 1):
    season = random.uniform(0.1, 0.3) * np.sin(2 * np.pi * month / 12 + random.uniform(0, 6))
    trend = economy + np.cumsum(random.normal(0, 0.03, MONTHS))
    sales = random.uniform(200, 600) * np.exp(trend + season + random.normal(0, 0.03, MONTHS))
    for known in range(MONTHS - CUTOFFS * AHEAD, MONTHS, AHEAD):
        past = sales[:known]
        years = past[known % 12 :].reshape(-1, 12)
        index = (years / years.mean(axis=1, keepdims=True)).mean(axis=0)
        level = pd.Series(years.ravel() / np.tile(index, len(years)))
        for ahead in range(AHEAD):
            rows.append(
                {
                    "unique_id": f"store_{store:02}",
                    "ds": dates[known + ahead],
                    "cutoff": dates[known - 1],
                    "y": sales[known + ahead],
                    "Naive": past[-1],
                    "SeasonalNaive": past[ahead - 12],
                    "WindowAverage": past[-12:].mean(),
                    "SeasonalSmooth": level.ewm(alpha=0.6).mean().iloc[-1] * index[ahead],
                    "SeasonalLast": level.iloc[-1] * index[ahead],
                }
            )
pd.DataFrame(rows).round(1).to_csv(Path(__file__).with_name("sales_backtest.csv"), index=False)
