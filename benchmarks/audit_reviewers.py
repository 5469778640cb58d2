"""Real record sets in; what audits certify when the reviewer sees only the lists out."""

import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.figures import Figures
from pattern_bounds import audit_draw, audit_report, discover
from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.audit.folder.plan import read_plan
from pattern_bounds.patterns.audit.review import suggestions
from pattern_bounds.patterns.audit.review.look_alikes import LookAlikeSearch
from simulations.audit_reviewer import review_the_lists
from simulations.audit_trials import true_values

SPLIT = "chicago, split"
SETS = ("abt_buy", "dblp_acm", "walmart_amazon", "chicago", SPLIT, "cora", "historical_10k")
CANDIDATES = ("discovered", "equal")
AUDITS = 10
WRONG = 0.02
TEXT: dict[str, Any] = {"dtype": str, "keep_default_na": False}
BOUNDED = ("bcubed_precision", "bcubed_recall")


@dataclass(frozen=True)
class Outcome:
    """`lowers` and `too_high` follow BOUNDED."""

    listed: float
    length: float
    rows: int
    skipped: int
    is_warned: bool
    lowers: tuple[float, ...]
    too_high: tuple[bool, ...]


def measure(scale: float) -> list[Figures]:
    if not (folder := os.environ.get("PBOUND_REAL_DATA")):
        print("The reviewers are skipped: PBOUND_REAL_DATA names no folder.", file=sys.stderr)
        return []
    audits = max(1, round(AUDITS * scale))
    with tempfile.TemporaryDirectory() as scratch:
        found = {name: _audits(Path(folder), name, audits, Path(scratch)) for name in SETS}
    return [_lists(found, audits), _slips(found)]


def _grouped(folder: Path, name: str) -> tuple[pd.DataFrame, Ints]:
    """discover's output, with a second candidate: equality of the first column that is filled."""
    home = folder / "records" / name.partition(",")[0]
    tables = {path.name[0]: pd.read_csv(path, **TEXT) for path in sorted(home.glob("[ab].csv.gz"))}
    truth = pd.read_csv(home / "truth.csv.gz", **TEXT).set_index(["source", "id"])["entity"]
    first = next(c for c in tables["a"].columns[1:] if (tables["a"][c] != "").mean() > 0.9)
    if name == SPLIT:
        halves = {"a": tables["a"][::2], "b": tables["a"][1::2]}
        rows = discover(halves, id="id", links="all").to_frame().fillna("")
    else:
        rows = discover(tables if len(tables) > 1 else tables["a"], id="id").to_frame().fillna("")
    sources = rows["source_dataset"] if len(tables) > 1 else ["a"] * len(rows)
    entities = truth.loc[list(zip(sources, rows["id"], strict=True))]
    return rows.assign(equal=rows[first].str.strip()), pd.factorize(entities)[0]


@contextmanager
def _one_search() -> Iterator[None]:
    """Every audit of a set searches the same records, so their index and lists are kept."""
    searches: list[LookAlikeSearch] = []
    known: dict[tuple, list[int]] = {}

    class Remembered:
        def __init__(self, *arguments: Any) -> None:
            searches[:] = searches or [LookAlikeSearch(*arguments)]

        def lists(self, given: Mapping[int, Collection[int]], depths: Mapping[int, int]) -> dict:
            keys = {row: (row, depths[row], frozenset(others)) for row, others in given.items()}
            new = {row: given[row] for row, key in keys.items() if key not in known}
            for row, listed in searches[0].lists(new, depths).items() if new else ():
                known[keys[row]] = listed
            return {row: known[key] for row, key in keys.items()}

    with patch.object(suggestions, "LookAlikeSearch", Remembered):
        yield


def _audits(folder: Path, name: str, audits: int, scratch: Path) -> dict[str, list[Outcome]]:
    rows, truth = _grouped(folder, name)
    features = rows.columns.difference(
        ["id", "source_dataset", "confidence", *CANDIDATES], sort=False
    )
    found: dict[str, list[Outcome]] = {key: [] for key in (*CANDIDATES, "wrong", "followed")}
    into = scratch / "review"
    with _one_search():
        for candidate in CANDIDATES:
            labels = rows[candidate].astype(str)
            alone = "alone " + np.arange(len(rows)).astype(str).astype(object)
            values = true_values(truth, pd.factorize(labels.where(labels != "", alone))[0])
            for seed in range(audits):
                shutil.rmtree(into, ignore_errors=True)
                audit_draw(rows, predicted=candidate, features=list(features), seed=seed, into=into)
                if candidate == "discovered":
                    found["wrong"].append(_outcome(into, truth, values, WRONG))
                found[candidate].append(_outcome(into, truth, values))
            if candidate == "discovered":
                while audit_draw(into=into, follow_up=True).added_rows:
                    review_the_lists(into, truth)
                found["followed"].append(_outcome(into, truth, values))
    print(f"{name} is done.", file=sys.stderr)
    return found


def _outcome(into: Path, truth: Ints, values: Mapping[str, float], wrong: float = 0) -> Outcome:
    rows = review_the_lists(into, truth, wrong)
    report, draws = audit_report(into), read_plan(into / "plan.json").draws
    sizes = np.bincount(truth)[truth[[draw.record for draw in draws]]]
    listed = sum((truth[list(draw.suggested)] == truth[draw.record]).sum() for draw in draws)
    assert report.reviews is not None
    lowers = [getattr(report.candidates[0].metrics, metric).lower for metric in BOUNDED]
    return Outcome(
        listed=listed / (sizes - 1).sum(),
        length=float(np.median([len(draw.shown) for draw in draws] / np.maximum(10, 2 * sizes))),
        rows=rows,
        skipped=report.draws.size - report.draws.reviewed,
        is_warned=any(warning.id == "short-lists" for warning in report.warnings),
        lowers=tuple(lowers),
        too_high=tuple(low > values[metric] for low, metric in zip(lowers, BOUNDED, strict=True)),
    )


def _lists(found: Mapping[str, Mapping[str, list[Outcome]]], audits: int) -> Figures:
    rows, every = [], []
    for name, outcomes in found.items():
        both = [one for candidate in CANDIDATES for one in outcomes[candidate]]
        every += both
        rows.append(
            (
                name,
                "/".join(f"{np.mean([one.listed for one in outcomes[c]]):.1%}" for c in CANDIDATES),
                "/".join(
                    f"{np.median([one.length for one in outcomes[c]]):.2f}" for c in CANDIDATES
                ),
                f"{np.median([one.rows for one in outcomes['discovered']]):,.0f}",
                f"{outcomes['followed'][0].rows:,}",
                str(sum(one.is_warned for one in both)),
                str(sum(one.too_high[1] for one in both)),
                str(sum(one.too_high[1] and not one.is_warned for one in both)),
            )
        )
    full = [one for one in every if one.listed >= 0.99]
    method = (
        f"{2 * audits} audits a set, of 200 draws at δ = 0.05, half of `discover`'s unlabelled "
        "result and half of equality of one column (before and after the slash). A simulated "
        "reviewer marks the first lists by the published labels, and adds nothing. Length is a "
        "draw's median rows over 10, or over twice its true cluster. The lists' rules were chosen "
        f"on these sets. None of the {len(every)} reports was refused. `short-lists` fired in "
        f"{sum(one.is_warned for one in full)} of the {len(full)} whose lists held 99%."
    )
    header = (
        "set",
        "matches listed",
        "length",
        "rows",
        "followed up",
        "warned",
        "recall too high",
        "unwarned",
    )
    return Figures("Audit: a reviewer who sees only the lists", method, header, rows)


def _slips(found: Mapping[str, Mapping[str, list[Outcome]]]) -> Figures:
    def change(outcomes: Mapping[str, list[Outcome]], at: int) -> str:
        medians = (
            np.median([one.lowers[at] for one in outcomes[key]]) for key in ("discovered", "wrong")
        )
        return "→".join(f"{value:.2f}" for value in medians)

    rows = [
        (
            name,
            f"{np.median([one.skipped for one in outcomes['wrong']]):.0f}",
            change(outcomes, 0),
            change(outcomes, 1),
            str(sum(any(one.too_high) for one in outcomes["wrong"])),
        )
        for name, outcomes in found.items()
    ]
    method = (
        f"The audits of `discover` again, with {WRONG:.0%} of the marks reversed: median B-cubed "
        "lower bounds before and after."
    )
    header = ("set", "draws skipped", "precision", "recall", "too high")
    return Figures("Audit: wrong marks", method, header, rows)
