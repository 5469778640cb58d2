"""Clusters and their pairs' log-odds in; each record's confidence, and the best questions, out."""

from collections import Counter
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.cluster.merging import Delegates
from pattern_bounds.patterns.matching.features.agreement import UNALIKE_GRADE, graded
from pattern_bounds.patterns.matching.features.comparisons import TOP, Comparison
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.threads import slices

RECORDS_AT_ONCE = 2**18
# Learned log-odds are too sure of themselves, by about this factor.
OVERCONFIDENCE = 1.5
# Twins share all but a name. Until answers say more, such a pair has this chance of being a match.
TWIN_CHANCE, TWIN_GUESS_WORTH = 0.65, 3
# A name that differs in more links than this is merely noisy.
RARE_CONFLICT = 0.15
LONGEST_NAME, MOST_COMMON_NAME = 12, 0.05
# Every so many questions, one is about possible twins.
TWIN_TURN = 4
POOL = 200_000


class Doubts:
    def __init__(self, linking: Linking) -> None:
        self._linking, self._compared = linking, linking.compared
        self._clusters = linking.clusters

    def confidence(self) -> Floats:
        """The share of the odds that a record's place has: its cluster, its best rival, or none."""
        compared, linking, clusters = self._compared, self._linking, self._clusters
        own, rival = self._own_votes(), np.full(len(clusters), -np.inf)
        open_ = ~linking.constraints.settled(compared.left, compared.right)
        apart = open_ & (clusters[compared.left] != clusters[compared.right])
        for end in (compared.left, compared.right):
            np.maximum.at(rival, end[apart], linking.odds[apart])
        confidence = np.exp(
            np.where(np.isinf(own), 0, own) - np.logaddexp(0, np.logaddexp(own, rival))
        )
        twins, chances = self._twins
        for end in (compared.left, compared.right):
            np.minimum.at(confidence, end[twins], np.maximum(chances, 1 - chances))
        return confidence

    def questions(self, count: int) -> tuple[Ints, Ints]:
        """Where a wrong decision is likeliest and affects most pairs, spread over the cores."""
        compared, linking = self._compared, self._linking
        open_ = np.flatnonzero(~linking.constraints.settled(compared.left, compared.right))
        pool = open_[np.argsort(np.abs(linking.odds[open_]), kind="stable")[: max(POOL, count)]]
        left, right = compared.left[pool], compared.right[pool]
        odds = linking.odds[pool]
        odds = linking.votes(left, right) + np.minimum(odds - np.maximum(odds, -3), 0)
        together = self._clusters[left] == self._clusters[right]
        _, firsts, block = np.unique(linking.core_keys(left, right), True, True)
        wrong = expit(np.where(together, -odds, odds) / OVERCONFIDENCE)
        wrong = (np.bincount(block, wrong) / np.bincount(block))[block]
        cores = linking.cores
        sizes = np.bincount(cores)[cores]
        worth = (
            np.minimum(wrong, 0.6)
            * np.where(cores[left] == cores[right], 1, sizes[left] * sizes[right]) ** IMPACT
        )
        is_first = np.zeros(len(pool), dtype=bool)
        is_first[firsts] = True
        ranked = pool[np.lexsort((-worth, ~is_first))]
        twins, chances = self._twins
        urgent = self._spread(twins[np.abs(chances - 0.5) < 0.3], count // TWIN_TURN)
        chosen = self._spread(ranked[~np.isin(ranked, urgent)], count - len(urgent))
        for turn, pair in enumerate(urgent):
            chosen.insert(turn * TWIN_TURN + 1, pair)
        return compared.left[chosen], compared.right[chosen]

    def _spread(self, ranked: Ints, count: int) -> list[int]:
        """The first `count`, but a core that has had its turns waits for the others."""
        cores, compared = self._linking.cores, self._compared
        turns: Counter[int] = Counter()
        chosen: list[int] = []
        waiting = []
        for pair in ranked[: 20 * count].tolist():
            ends = cores[compared.left[pair]], cores[compared.right[pair]]
            if max(turns[end] for end in ends) < TURNS:
                turns.update(ends)
                chosen.append(pair)
            else:
                waiting.append(pair)
        return (chosen + waiting)[:count]

    def _own_votes(self) -> Floats:
        """Each record's mean vote with the rest of its cluster; −inf if there is no rest."""
        clusters, groups = self._clusters, self._linking.constraints.groups
        means = np.full(len(clusters), -np.inf)
        linked = np.flatnonzero(np.bincount(clusters)[clusters] > 1)
        delegates = Delegates.of(clusters, linked)
        for some in slices(len(linked), RECORDS_AT_ONCE):
            position, other = delegates.members(clusters[linked[some]])
            two = linked[some][position] != other
            position, other = position[two], other[two]
            votes = self._linking.votes(linked[some][position], other)
            votes[groups[linked[some][position]] == groups[other]] = logit(0.9999)
            means[linked[some]] = np.bincount(position, votes) / np.bincount(position)
        return means

    @cached_property
    def _twins(self) -> tuple[Ints, Floats]:
        """The open pairs that differ outright in a name and in little else, and their chances."""
        compared, linking = self._compared, self._linking
        answers = linking.constraints.answers
        likely = np.flatnonzero(linking.own_odds > -3)
        levels = np.hstack(
            [compared.levels[:, likely], compared.levels_of(answers.left, answers.right)]
        )
        grades = graded(compared.comparer, levels).grades
        conflicts = (grades <= UNALIKE_GRADE).sum(axis=0)
        lone = (conflicts <= 2) & ((grades > UNALIKE_GRADE + 1) & (grades < 8)).sum(axis=0).__ge__(
            3 * conflicts
        )
        chances = np.full(len(likely), np.nan)
        for place, field in enumerate(compared.records.fields):
            if not _holds_names(field):
                continue
            start = levels[compared.comparer.comparisons.index(Comparison(place, "start"))]
            differs: Bools = (grades[place] <= 1) & (start < TOP)
            if differs[: len(likely)].sum() <= max(RARE_CONFLICT * len(likely), 20):
                said = answers.same[(differs & lone)[len(likely) :]]
                chance = (said.sum() + TWIN_GUESS_WORTH * TWIN_CHANCE) / (
                    len(said) + TWIN_GUESS_WORTH
                )
                some = (differs & lone)[: len(likely)]
                chances[some] = np.fmin(chances[some], chance)
        kept = ~np.isnan(chances) & ~linking.constraints.settled(
            compared.left[likely], compared.right[likely]
        )
        order = np.argsort(-linking.odds[likely[kept]], kind="stable")
        return likely[kept][order], chances[kept][order]


IMPACT, TURNS = 0.7, 2


def _holds_names(field: Field) -> bool:
    return (
        field.kind == "text"
        and field.mean_length <= LONGEST_NAME
        and field.collision <= MOST_COMMON_NAME
        and np.mean([text.replace(" ", "").isalpha() for text in field.texts[:200]]) > 0.5
    )
