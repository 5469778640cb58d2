"""Small random problems for each source of candidates, with the candidates' literal meaning."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd

from tests.patterns.engines import oracle

PAIR_SOURCES = ("distance", "pairs", "weights")
SET_SOURCES = ("predicted", "scorer", "scorer-thresholds")


@dataclass
class Case:
    """`functions[k](patterns)` is candidate k's set function within that collection."""

    frame: pd.DataFrame
    options: dict
    functions: list[Callable]

    @property
    def collections(self):
        if "collection" not in self.frame:
            return [oracle.groups_of(self.frame, "pattern")]
        return [oracle.groups_of(rows, "pattern") for _, rows in self.frame.groupby("collection")]


def random_frame(rng, layout):
    """`layout` lists each collection's pattern sizes. One collection gets no such column."""
    rows = []
    for collection, sizes in enumerate(layout):
        for pattern, size in enumerate(sizes):
            centre = rng.random(2)
            for x, y in (centre + 0.2 * rng.normal(size=(size, 2))).round(3):
                guess = rng.choice([f"g{pattern}", f"g{pattern}", "g0", ""])
                rows.append((f"c{collection}", f"p{pattern}", x, y, guess, f"h{rng.integers(2)}"))
    frame = pd.DataFrame(rows, columns=["collection", "pattern", "x", "y", "a", "b"])
    frame = frame.iloc[rng.permutation(len(frame))].reset_index(drop=True)
    frame["id"] = [f"r{row}" for row in frame.index]
    return frame if len(layout) > 1 else frame.drop(columns="collection")


def spread(members):
    xs = [member["x"] for member in members]
    return math.exp(-(max(xs) - min(xs)) * len(xs))


def heights(members):
    return min(1.0, abs(sum(member["y"] for member in members)) / 3)


def make_case(source, linkage, layout, seed, folder):
    rng = np.random.default_rng(seed)
    frame = random_frame(rng, layout)
    if source in SET_SOURCES:
        options, functions = _set_source(source, frame.to_dict("records"))
        return Case(frame, options, [lambda _, f=f: f for f in functions])
    options, score, cuts = _pair_source(source, frame, rng, folder)

    def function(cut):
        return lambda patterns: oracle.linked(
            linkage, score, cut, [x for pattern in patterns for x in pattern]
        )

    return Case(frame, options | {"linkage": linkage}, [function(cut) for cut in cuts])


def _set_source(source, records):
    if source == "predicted":

        def shares(column):
            def f(members):
                values = {records[x][column] for x in members}
                return len(members) == 1 or (len(values) == 1 and values != {""})

            return f

        return {"predicted": ["a", "b"]}, [shares("a"), shares("b")]
    options = {"scorer": {"spread": spread, "heights": heights}}
    soft = [lambda members, g=g: g([records[x] for x in members]) for g in (spread, heights)]
    if source == "scorer":
        return options, soft
    cuts = [0.6123, 0.2123]
    hard = [lambda members, f=f, cut=cut: f(members) >= cut for f in soft for cut in cuts]
    return options | {"thresholds": cuts}, hard


def _pair_source(source, frame, rng, folder):
    if source == "distance":
        points, reaches = frame[["x", "y"]].to_numpy().tolist(), [0.4123, 0.2123, 0.7123]
        score = cache(lambda a, b: -math.dist(points[a], points[b]))
        return {"features": ["x", "y"], "thresholds": reaches}, score, [-r for r in reaches]
    values, cuts = ([0.1, 0.3, 0.7, 0.7, 0.9], [0.7, 0.3, 0.5])
    if source == "weights":
        values, cuts = ([-6.5, -2.0, 0.5, 4.0, 11.0], [4.0, -2.0, 0.0])
    homes = frame.get("collection", [0] * len(frame))
    listed = {
        frozenset(pair): float(rng.choice(values))
        for pair in combinations(frame.index, 2)
        if homes[pair[0]] == homes[pair[1]] and rng.random() < 0.7
    }
    rows = [(*(f"r{x}" for x in rng.permutation(list(pair))), s) for pair, s in listed.items()]
    path = folder / "pairs.csv"
    pd.DataFrame(rows, columns=["left", "right", "score"]).to_csv(path, index=False)
    return {"pairs": path, "thresholds": cuts}, lambda a, b: listed.get(frozenset((a, b))), cuts


def combinations_of(linkages):
    """Every source, with every linkage that applies to it."""
    with_linkage = [(source, linkage) for source in PAIR_SOURCES for linkage in linkages]
    return with_linkage + [(source, None) for source in SET_SOURCES]


def warning_ids(report):
    return [warning.id for warning in report.warnings]


def published(report):
    return {row.id: row for row in report.published}
