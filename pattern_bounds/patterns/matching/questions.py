"""Clusters and their pairs' log-odds in, the pairs whose answers would help most out."""

from collections import Counter

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.linking import MOST_OBJECTION, Linking
from pattern_bounds.patterns.matching.cluster.merging import mean_votes
from pattern_bounds.patterns.matching.cluster.twins import possible_twins

# Learned log-odds are too sure of themselves, by about this factor.
OVERCONFIDENCE = 1.5
# A decision counts by this power of the pairs that it affects, since any answer also teaches.
IMPACT = 0.7
# The questions that one core may have in a batch, and how often one is about possible twins.
TURNS, TWIN_TURN = 2, 4
POOL, SHORTLIST = 200_000, 20


def best_questions(linking: Linking, count: int) -> tuple[Ints, Ints]:
    """Best first. None has been asked, or follows from the answers."""
    compared, ranked = linking.compared, _ranked(linking, count)
    twins, chances = possible_twins(linking)
    urgent = _spread(linking, twins[np.abs(chances - 0.5) < 0.3], 1 + count // TWIN_TURN)
    chosen = _spread(linking, ranked[~np.isin(ranked, urgent)], count)
    for turn, pair in enumerate(urgent):
        chosen.insert(turn * TWIN_TURN + 1, pair)
    return compared.left[chosen[:count]], compared.right[chosen[:count]]


def _ranked(linking: Linking, count: int) -> Ints:
    """One pair across each two cores, by the chance that they are decided wrongly and its cost."""
    compared, cores = linking.compared, linking.cores
    pool = np.flatnonzero(~linking.constraints.settled(compared.left, compared.right))
    pool = pool[np.argsort(np.abs(linking.odds[pool]), kind="stable")[: max(POOL, count)]]
    left, right = compared.left[pool], compared.right[pool]
    _, firsts, block = np.unique(linking.core_keys(left, right), True, True)
    left, right = left[firsts], right[firsts]
    signs = np.where(linking.clusters[left] == linking.clusters[right], -1, 1) / OVERCONFIDENCE
    sizes = np.bincount(cores)[cores]
    across = cores[left] != cores[right]
    impact = np.where(across, sizes[left] * sizes[right], 1) ** IMPACT

    def worth(odds: Floats) -> Floats:
        # Where odds and clusters disagree, the other pairs of the clusters have had a say.
        return np.minimum(expit(signs * odds), 0.5) * impact

    def unclipped(one: Ints, other: Ints) -> Floats:
        return linking.votes(one, other) + np.minimum(
            linking.odds_of(one, other) + MOST_OBJECTION, 0
        )

    odds = np.bincount(block, linking.odds[pool]) / np.bincount(block)
    best = np.argsort(-worth(odds), kind="stable")[: SHORTLIST * count]
    some = best[across[best]]
    odds[some] = mean_votes(unclipped, cores, cores[left[some]], cores[right[some]])
    best = firsts[best[np.argsort(-worth(odds)[best], kind="stable")]]
    return np.r_[pool[best], np.delete(pool, best)[:count]]


def _spread(linking: Linking, ranked: Ints, count: int) -> list[int]:
    """The first `count`, but a core that has had its turns waits for the others."""
    turns: Counter[int] = Counter()
    chosen: list[int] = []
    waiting = []
    for pair in ranked[: SHORTLIST * count].tolist():
        ends = linking.cores[[linking.compared.left[pair], linking.compared.right[pair]]].tolist()
        if max(turns[end] for end in ends) < (1 if linking.paired else TURNS):
            turns.update(ends)
            chosen.append(pair)
        else:
            waiting.append(pair)
    return (chosen + waiting)[:count]
