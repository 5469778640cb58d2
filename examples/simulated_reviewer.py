"""Fills in an audit's worksheet from known labels, in place of a person.

    python examples/simulated_reviewer.py FOLDER TRUTH.csv

TRUTH.csv has the columns `id` and `pattern`, and `source_dataset` if there are several tables. Like
a reviewer who searches and never errs, this adds a row for each match that the worksheet lacks.
"""

import sys
from pathlib import Path

import pandas as pd

path = Path(sys.argv[1]) / "worksheet.csv"
sheet = pd.read_csv(path, dtype=str, keep_default_na=False)
truth = pd.read_csv(sys.argv[2], dtype=str, keep_default_na=False)
key = ["source", "id"] if "source" in sheet else ["id"]
truth = truth.rename(columns={"source_dataset": "source"})[[*key, "pattern"]]

rows = sheet[["draw", "role", *key]].merge(truth, how="left")
drawn = rows[rows["role"] == "drawn"]
is_match = rows["pattern"] == rows["draw"].map(drawn.set_index("draw")["pattern"])
sheet["same"] = is_match.map({True: "y", False: ""})

# Reviews that share a record are joined, so a cluster needs completing in its first draw only.
first = drawn.drop_duplicates("pattern")[["draw", "pattern"]]
matches = first.merge(truth).merge(rows[["draw", *key]], how="left", indicator=True)
unlisted = matches.loc[matches["_merge"] == "left_only", ["draw", *key]].assign(same="y")
pd.concat([sheet, unlisted]).to_csv(path, index=False, encoding="utf-8-sig")

total = len(matches) - len(first)
print(f"Reviewed {len(drawn)} draws. {len(unlisted)} of {total} matches were added.")
