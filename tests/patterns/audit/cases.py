"""Small simulated records, and a reviewer who knows their truth."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path("review")
SHEET = FOLDER / "worksheet.csv"
DRAW = ("audit", "draw", "records.csv", "--into", FOLDER, "--features", "name,town")
REPORT = ("audit", "report", FOLDER, "--json")


def records(seed=0, count=90):
    rng = np.random.default_rng(seed)
    truth = rng.integers(count // 2, size=count)

    def spoilt(labels, share):
        return np.where(rng.random(count) < share, rng.integers(count, size=count), labels)

    names = ["".join(rng.choice(list("abcdeghiklmnoprstu"), 9)) for _ in range(count)]
    new = spoilt(truth, 0.15)
    frame = pd.DataFrame(
        {
            "id": [f"r{row}" for row in range(count)],
            "name": [f"{names[label]} {row % 3}" for row, label in enumerate(truth)],
            "town": [f"Köln {label % 7}" for label in truth],
            "pattern": truth,
            "new": new,
            "old": spoilt(new, 0.15),
        }
    ).astype(str)
    frame.loc[:3, "old"] = ""
    return frame


def scored_pairs(frame, seed=0):
    rng, truth = np.random.default_rng(seed), frame["pattern"].tolist()
    return [
        (a, b, round(rng.uniform(0.4, 0.99) if truth[a] == truth[b] else rng.uniform(0, 0.7), 3))
        for a in range(len(truth))
        for b in range(a)
        if truth[a] == truth[b] or rng.random() < 0.01
    ]


def save(frame, pairs=None):
    frame.to_csv("records.csv", index=False)
    if pairs is not None:
        named = [(frame["id"][a], frame["id"][b], score) for a, b, score in pairs]
        pd.DataFrame(named, columns=["left", "right", "score"]).to_csv("pairs.csv", index=False)
    return frame


def draw(pbound, *options, size=40):
    done = pbound(*DRAW, "--size", size, *options)
    assert done.status == 0, done.err
    return done


def draw_strangers_first(pbound):
    """Records and a draw whose first three lie in different true clusters."""
    frame = save(records())
    draw(pbound, "--predicted", "new", "--seed", 2)
    assert frame["pattern"][drawn_rows()[:3]].is_unique
    return frame


def drawn_rows(folder=FOLDER):
    return [draw["record"] for draw in json.loads((folder / "plan.json").read_text())["draws"]]


def read_sheet(path=SHEET, **options):
    return pd.read_csv(path, dtype=str, keep_default_na=False, **options)


def answered(frame, only=None, sheet=None):
    """The worksheet with these draws, or all, reviewed; a match that it lacks is added."""
    sheet = read_sheet() if sheet is None else sheet
    names, label = frame["id"].tolist(), dict(zip(frame["id"], frame["pattern"], strict=True))
    draws = json.loads((FOLDER / "plan.json").read_text())["draws"]
    ids, marks, added = (
        sheet["id"].str.removeprefix("'").to_numpy(),
        sheet["same"].to_numpy(copy=True),
        [],
    )
    for number, rows in sheet.groupby("draw", sort=False).indices.items():
        if only is None or int(number) in only:
            same = {one for one in names if label[one] == label[ids[rows[0]]]}
            marks[rows] = ["y" * (one in same) for one in ids[rows]]
            # An earlier draw has these pairs, but it may be left blank.
            before = {names[row] for row in draws[int(number) - 1].get("asked_before", [])}
            unlisted = (same | before if only else same - before) - set(ids[rows])
            added += [
                {"draw": number, "same": "ny"[one in same], "id": one} for one in sorted(unlisted)
            ]
    sheet = sheet.assign(same=marks)
    return pd.concat([sheet, pd.DataFrame(added)], ignore_index=True).fillna("")


def review(frame, only=None):
    answered(frame, only).to_csv(SHEET, index=False)


def numbers(outcome):
    assert outcome.status == 0, outcome.err
    return {field: outcome.report[field] for field in ("draws", "candidates", "errors")}


def warnings(outcome):
    return {warning["id"] for warning in outcome.report["warnings"]}


def refused(outcome, *words):
    assert outcome.status == 2, outcome
    assert all(word in outcome.err for word in words), outcome.err
