"""The Chicago listings in, the bounds and list lengths of repeated audits out."""

import json
import tempfile
from pathlib import Path

import pandas as pd

from pattern_bounds.patterns.audit.draw import draw
from pattern_bounds.patterns.audit.labels import labels
from pattern_bounds.patterns.audit.options import DrawOptions, LabelsOptions, ReportOptions
from pattern_bounds.patterns.audit.run import report

FEATURES = ("Site name", "Address", "Zip", "Phone")


def audits_of(folder: Path, audits: int) -> tuple:
    """The true metrics, each audit's lower bounds, the share of matches listed, and list sizes."""
    data = folder / "chicago_sites.csv"
    truth = pd.read_csv(data, dtype=str)[["Id", "True Id"]].rename(columns={"Id": "id"})
    splink = {"id": "Id", "pairs": folder / "chicago_splink_pairs.csv.gz", "thresholds": 0.9}
    exact = labels(data, LabelsOptions(**splink, pattern="True Id")).candidates[0].metrics
    lowers, listed, matches, rows = [], 0, 0, []
    for seed in range(audits):
        with tempfile.TemporaryDirectory() as scratch:
            into = Path(scratch) / "review"
            draw(data, DrawOptions(**splink, features=FEATURES, max_size=18, seed=seed, into=into))
            sheet = _reviewed(into / "worksheet.csv", truth)
            matched = (sheet["same"] == "y") & (sheet["role"] != "drawn")
            listed += (matched & (sheet["role"] == "suggested")).sum()
            matches += matched.sum()
            plan = json.loads((into / "plan.json").read_text())
            rows += [1 + len(one["suggested"]) for one in plan["draws"]]
            lowers.append([v.lower for _, v in report(into, ReportOptions()).candidates[0].metrics])
    return exact, lowers, listed / matches, rows


def _reviewed(path: Path, truth: pd.DataFrame) -> pd.DataFrame:
    sheet = pd.read_csv(path, dtype=str, keep_default_na=False).drop(columns="same")
    drawn = sheet.loc[sheet["role"] == "drawn", ["draw", "id"]].merge(truth)
    matches = drawn[["draw", "True Id"]].merge(truth)[["draw", "id"]].assign(same="y")
    sheet = sheet.merge(matches, how="outer")
    sheet.to_csv(path, index=False)
    return sheet
