"""A few simulated people, some of them twice, with cells that a page could take for code."""

from pathlib import Path

import pandas as pd

SAMPLES = Path(__file__).parents[3] / "sample_data"
MARKUP = '<img src=x onerror="document.title=1">{{7*7}}</td>'
FORMULA = "=HYPERLINK(1)"
ARABIC = "شارع النيل، القاهرة"
MEMBERS = {"Given name": "first_name", "Family name": "surname", "Address": "street"}


def two_tables(folder, people=40):
    """Writes customers.csv and members.csv, and gives each record's person, as in customers:7."""
    truth = pd.read_csv(SAMPLES / "customers_members_truth.csv", dtype=str)
    truth = truth[truth.pattern.isin(truth.pattern.unique()[:people])]
    for name, own in truth.groupby("source_dataset"):
        table = pd.read_csv(SAMPLES / f"{name}.csv", dtype=str, keep_default_na=False)
        table = table[table.id.isin(own.id)].reset_index(drop=True)
        table = table.rename(columns=MEMBERS)[["id", *MEMBERS.values()]]
        if name == "customers":
            table.loc[0, ["street", "surname", "first_name"]] = MARKUP, ARABIC, FORMULA
            table.loc[1, "street"] = "x" * 400
        table.to_csv(folder / f"{name}.csv", index=False)
    return dict(zip(truth.source_dataset + ":" + truth.id, truth.pattern, strict=True))


def answers_in(path):
    lines = pd.read_csv(path, dtype=str, keep_default_na=False)
    names = (lines[f"source_dataset_{side}"] + ":" + lines[f"id_{side}"] for side in "lr")
    return [(set(pair), mark) for *pair, mark in zip(*names, lines.same, strict=True)]
