"""Fills in an audit's worksheet from known labels, in place of a person.

    python examples/simulated_reviewer.py FOLDER TRUTH.csv

TRUTH.csv has the columns `id` and `pattern`. Like a reviewer who searches and never errs, this adds
a row for each match that the worksheet does not suggest.
"""

import sys
from pathlib import Path

import pandas as pd

path = Path(sys.argv[1]) / "worksheet.csv"
sheet = pd.read_csv(path, dtype=str, keep_default_na=False)
truth = pd.read_csv(sys.argv[2], dtype=str, keep_default_na=False)[["id", "pattern"]]

drawn = sheet.loc[sheet["role"] == "drawn", ["draw", "id"]].merge(truth)
matches = drawn[["draw", "pattern"]].merge(truth)[["draw", "id"]].assign(same="y")
filled = sheet.drop(columns="same").merge(matches, how="outer", on=["draw", "id"])
filled[sheet.columns].to_csv(path, index=False, encoding="utf-8-sig")

unlisted = len(filled) - len(sheet)
print(f"Reviewed {len(drawn)} draws. {unlisted} of {len(matches) - len(drawn)} matches were added.")
