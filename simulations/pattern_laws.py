"""Laws of labelled patterns on which every candidate has the same, known risk."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.integrate import quad
from scipy.stats import binom

Rng = np.random.Generator
Sample = tuple[pd.DataFrame, dict[str, Any]]


@dataclass(frozen=True)
class Law:
    """`risks` is the block risk, or the individual engine's miss and false-link risks."""

    name: str
    engine: str
    units: int
    draw: Callable[[Rng, int, int], Sample]
    risks: tuple[float, ...]
    slow: bool = False


def given_losses(name: str, units: int, usual: float, chance_of_one: float) -> Law:
    def draw(rng: Rng, units: int, candidates: int) -> Sample:
        losses = np.where(rng.random((units, candidates)) < chance_of_one, 1, usual)
        return pd.DataFrame(losses).add_prefix("c"), {"losses": True}

    return Law(name, "block", units, draw, (usual + (1 - usual) * chance_of_one,))


def giant_collections(units: int, giants: float = 0.02) -> Law:
    """A collection is two pairs, or rarely one pattern of 40. A candidate may split everything."""
    splits_small, splits_giant = 0.1, 0.9

    def draw(rng: Rng, units: int, candidates: int) -> Sample:
        giant = rng.random(units) < giants
        collection = np.repeat(np.arange(units), np.where(giant, 40, 4))
        pattern = np.where(giant[collection], 0, np.arange(len(collection)) % 2)
        split = (
            rng.random((units, candidates)) < np.where(giant, splits_giant, splits_small)[:, None]
        )
        groups = np.where(split[collection], np.arange(len(pattern))[:, None], pattern[:, None])
        frame, options = _partitions(groups)
        return frame.assign(collection=collection, pattern=pattern), options

    risk = giants * splits_giant + (1 - giants) * splits_small * (2 / 6) ** 0.5
    return Law("rare giant patterns", "block", units, draw, (risk,))


def sampled_pairs(units: int, size: int = 16, marked: float = 0.6) -> Law:
    """Collections of singletons. A candidate wrongly links the members that carry its mark."""

    def draw(rng: Rng, units: int, candidates: int) -> Sample:
        rows = np.arange(units * size)
        frame = pd.DataFrame({"collection": rows // size, "pattern": rows})
        scorer = {f"c{k}": partial(_all_marked, k) for k in range(candidates)}
        marks = _marks(rng, len(rows), candidates, marked)
        return frame.assign(marks=marks), {"scorer": scorer, "samples": 31}

    risk = binom(size, marked).expect(lambda j: np.sqrt(j * (j - 1) / (size * (size - 1))))
    return Law("sampled sets, 31 of 120", "block", units, draw, (risk,), slow=True)


def split_or_merged(name: str, units: int, giants: float, giant_size: int) -> Law:
    """Patterns are pairs or giants. A candidate splits a pair, or puts it in one shared group.

    It always puts a giant there.
    """
    split, shared = 0.2, 0.3

    def draw(rng: Rng, units: int, candidates: int) -> Sample:
        giant = rng.random(units) < giants
        pattern = np.repeat(np.arange(units), np.where(giant, giant_size, 2))
        fate = np.where(giant[:, None], 0, rng.random((units, candidates)))[pattern]
        alone = units + np.arange(len(pattern))[:, None]
        groups = np.select([fate < shared, fate < shared + split], [-1, alone], pattern[:, None])
        frame, options = _partitions(groups)
        return frame.assign(pattern=pattern), options | {"per_record": True, "max_size": giant_size}

    def shared_outsiders(other_giants: np.ndarray) -> np.ndarray:
        in_giants, in_pairs = giant_size * other_giants, 2 * (units - 1 - other_giants)
        return (in_giants + shared * in_pairs) / (in_giants + in_pairs)

    counts = np.arange(units)
    outsiders = binom.pmf(counts, units - 1, giants) @ shared_outsiders(counts)
    risks = (1 - giants) * split / 3, (giants + (1 - giants) * shared) * outsiders
    return Law(name, "individual", units, draw, risks)


def geometric_sizes(units: int, rate: float) -> Law:
    """Pr[size > b] = rateᵇ, the declared tail with nothing to spare.

    A candidate puts a pattern in one shared group, always if it has over three members, so the
    tail carries the false links. Otherwise it may split the pattern into single members.
    """
    split, shared_if_small = 0.3, 0.2

    def sharing(sizes: np.ndarray) -> np.ndarray:
        return np.where(sizes > 3, 1, shared_if_small)

    def draw(rng: Rng, units: int, candidates: int) -> Sample:
        sizes = rng.geometric(1 - rate, units)
        pattern = np.repeat(np.arange(units), sizes)
        shared = rng.random((units, candidates)) < sharing(sizes)[:, None]
        broken = rng.random((units, candidates)) < split
        alone = units + np.arange(len(pattern))[:, None]
        groups = np.select(
            [shared[pattern], broken[pattern]], [units * 100, alone], pattern[:, None]
        )
        frame, options = _partitions(groups)
        tail = {"per_record": True, "tail_c": 1, "tail_rate": rate}
        return frame.assign(pattern=pattern), options | tail

    sizes = np.arange(1.0, 400)
    chances, shares = (1 - rate) * rate ** (sizes - 1), sharing(sizes)
    miss = chances @ ((1 - shares) * split * (1 - sizes / (2**sizes - 1)))

    def shared_outsiders(t: float) -> float:
        # 1/W = ∫ exp(−tW) dt, under which the other patterns' sizes factorise.
        weights = chances * np.exp(-t / (units - 1) * sizes)
        return weights @ (sizes * shares) * weights.sum() ** (units - 2)

    false_link = chances @ shares * quad(shared_outsiders, 0, np.inf)[0]
    return Law(f"geometric tail, λ = {rate}", "individual", units, draw, (miss, false_link))


def sampled_subsets(units: int, size: int = 3, marked: float = 0.7) -> Law:
    """A candidate accepts any set whose members all carry its mark."""

    def draw(rng: Rng, units: int, candidates: int) -> Sample:
        frame = pd.DataFrame({"pattern": np.arange(units * size) // size})
        scorer = {f"c{k}": partial(_all_marked, k) for k in range(candidates)}
        marks = _marks(rng, len(frame), candidates, marked)
        return frame.assign(marks=marks), {"scorer": scorer, "samples": 2, "max_size": size}

    accepted = binom(size, marked).expect(lambda j: (2.0**j - 1) / (2**size - 1))
    risks = 1 - accepted, accepted * marked
    return Law("sampled subsets, 2 of 7", "individual", units, draw, risks, slow=True)


def _partitions(groups: np.ndarray) -> Sample:
    frame = pd.DataFrame(groups).add_prefix("c")
    return frame, {"predicted": list(frame.columns)}


def _marks(rng: Rng, rows: int, candidates: int, chance: float) -> list[str]:
    return ["".join(row) for row in np.where(rng.random((rows, candidates)) < chance, "y", "n")]


def _all_marked(k: int, members: list[dict[str, Any]]) -> float:
    return float(all(member["marks"][k] == "y" for member in members))
