"""Clusters and their pairs' log-odds in, the pairs whose answers would help most out."""

from collections import Counter

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.cluster.merging import mean_votes
from pattern_bounds.patterns.matching.cluster.twins import possible_twins
from pattern_bounds.patterns.matching.learn.fitting import OVERCONFIDENCE

# A decision counts by this power of the pairs that it affects, since any answer also teaches.
IMPACT = 0.7
# The questions that one core may have in a batch, and how often one is about possible twins.
TURNS, TWIN_TURN = 2, 4
LOPSIDED, FEWEST_LOPSIDED = 0.93, 20
POOL, SHORTLIST = 200_000, 20


def best_questions(linking: Linking, count: int) -> tuple[Ints, Ints]:
    """Best first. None has been asked, or follows from the answers."""
    compared, ranked = linking.compared, _ranked(linking, count)
    twins, chances = possible_twins(linking)
    urgent = _spread(linking, twins[np.abs(chances - 0.5) < 0.3], 1 + count // TWIN_TURN)
    chosen = _spread(linking, ranked[~np.isin(ranked, urgent)], count)
    for turn, pair in enumerate(_probes(linking, count // 2, [*chosen, *urgent])):
        chosen.insert(2 * turn + 1, pair)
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

    odds = np.bincount(block, linking.odds[pool]) / np.bincount(block)
    best = np.argsort(-worth(odds), kind="stable")[: SHORTLIST * count]
    some = best[across[best]]
    odds[some] = mean_votes(linking.informed_odds, cores, cores[left[some]], cores[right[some]])
    best = firsts[best[np.argsort(-worth(odds)[best], kind="stable")]]
    return np.r_[pool[best], np.delete(pool, best)[:count]]


def _probes(linking: Linking, count: int, taken: list[int]) -> list[int]:
    """If nearly all answers are alike, the boundary is far off: pairs from far beyond it."""
    compared, said = linking.compared, linking.constraints.answers.same
    if len(said) < FEWEST_LOPSIDED or abs(said.mean() - 0.5) < LOPSIDED - 0.5:
        return []
    together = linking.clusters[compared.left] == linking.clusters[compared.right]
    beyond = ~together if said.mean() > 0.5 else together
    beyond &= ~linking.constraints.settled(compared.left, compared.right)
    beyond[taken] = False
    pairs = np.flatnonzero(beyond)
    pairs = pairs[np.argsort(np.abs(linking.odds[pairs]), kind="stable")]
    places = (np.linspace(0.1, 0.9, count if len(pairs) else 0) ** 2 * len(pairs)).astype(int)
    return [int(pair) for pair in pairs[np.unique(places)]]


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
