"""Labelled records, real or simulated, in; the matcher's input and a reviewer's answers out."""

from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.matcher import Matcher
from pattern_bounds.patterns.matching.records import Links, RecordSet
from pattern_bounds.patterns.matching.result import Matching
from pattern_bounds.randomness import stream

NAMES = ("abt_buy", "dblp_acm", "walmart_amazon", "chicago", "cora", "historical_10k")
NOT_COMPARED = ("id", "pattern", "table", "collection")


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


def records_of(frame: pd.DataFrame, links: Links = "all") -> RecordSet:
    def codes(name: str) -> Ints | None:
        return pd.factorize(frame[name], sort=True)[0] if name in frame else None

    names = [name for name in frame.columns if name not in NOT_COMPARED]
    columns = {name: frame[name].fillna("").astype(str).to_numpy(object) for name in names}
    ids = frame["id"].astype(str).to_numpy(object) if "id" in frame else None
    return RecordSet(columns, codes("table"), codes("collection"), links, ids=ids)


def truth_of(frame: pd.DataFrame) -> Ints:
    return pd.factorize(frame["pattern"])[0]


def answered(
    matcher: Matcher, truth: Ints, rounds: int, count: int, wrong: float = 0
) -> tuple[list[Matching], PairAnswers]:
    """The matching before each round of its own questions and after the last, and the answers."""
    found, given, rng = [matcher.match()], PairAnswers.none(), stream(0, "wrong answers")
    for _ in range(rounds):
        left, right = found[-1].questions(count)
        same = (truth[left] == truth[right]) ^ (rng.random(len(left)) < wrong)
        given = PairAnswers(
            np.r_[given.left, left], np.r_[given.right, right], np.r_[given.same, same]
        )
        found.append(matcher.match(given))
    return found, given
