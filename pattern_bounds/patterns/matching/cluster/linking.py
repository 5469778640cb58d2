"""Match weights and constraints in; the log-odds of any pair, and the clusters, out."""

from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.cluster.constraints import Constraints
from pattern_bounds.patterns.matching.cluster.merging import average_linkage
from pattern_bounds.patterns.matching.compared import ComparedPairs, in_chunks
from pattern_bounds.patterns.matching.learn.curves import Curves
from pattern_bounds.patterns.matching.learn.rivals import CERTAIN, rivalry, slots

# All in log-odds. Two records of one entity may share nothing, so no pair objects more than this.
MOST_OBJECTION = 2.0
# Under `across`, rivals can cost a pair no more than this.
SECOND_MATCH = 2.5
# Records that are linked this firmly form a core, and an answer on one speaks for them all.
CORE, ANSWER_WORTH = 3.0, 3.5


class Linking:
    """`odds` are the candidate pairs' log-odds. `shift` is taken off all of them."""

    def __init__(
        self,
        compared: ComparedPairs,
        curves: Curves,
        paired: bool,
        constraints: Constraints,
        shift: float = 0.0,
    ) -> None:
        self.compared, self.curves, self.paired = compared, curves, paired
        self.constraints, self.shift = constraints, shift
        self.own_odds = compared.scored(curves)
        self._rivalry = rivalry(compared, self._as_answered(self.own_odds)) if paired else None
        self.odds = self.own_odds
        if paired or shift:
            self.odds = self.odds + self.from_rivals(compared.left, compared.right) - shift

    def from_rivals(self, left: Ints, right: Ints) -> Floats:
        if self._rivalry is None:
            return np.zeros(len(left))
        one, other = slots(self.compared, left, right)
        added = self._rivalry.of_slots[one] + self._rivalry.of_slots[other]
        places, found = self.compared.places(left, right)
        added[found] = self._rivalry.of_pairs[places[found]]
        if self.compared.records.links == "one-to-one":
            return added
        return np.maximum(added, -SECOND_MATCH)

    def odds_of(self, left: Ints, right: Ints) -> Floats:
        places, found = self.compared.places(left, right)
        odds, rest = np.empty(len(left)), (left[~found], right[~found])
        odds[found] = self.odds[places[found]]
        own = in_chunks(self.curves, self.compared.levels_of(*rest))
        odds[~found] = own + self.from_rivals(*rest) - self.shift
        return odds

    def votes(self, left: Ints, right: Ints) -> Floats:
        """The log-odds as clustering counts them."""
        votes = np.maximum(self.informed_odds(left, right), -MOST_OBJECTION)
        return self._allowed(left, right, votes)

    def informed_odds(self, left: Ints, right: Ints) -> Floats:
        """The log-odds, with what the answers say of the two records' cores."""
        odds, answers = self.odds_of(left, right), self.constraints.answers
        if not len(answers):
            return odds
        keys, of_answer = np.unique(self.core_keys(answers.left, answers.right), False, True)
        said = np.bincount(of_answer, np.where(answers.same, ANSWER_WORTH, -ANSWER_WORTH))
        wanted = self.core_keys(left, right)
        places = np.searchsorted(keys[:-1], wanted)
        across = (keys[places] == wanted) & (self.cores[left] != self.cores[right])
        return odds + said[places] * across

    def core_keys(self, left: Ints, right: Ints) -> Ints:
        return self.compared.key(self.cores[left], self.cores[right])

    @cached_property
    def cores(self) -> Ints:
        if self.paired:
            return np.arange(len(self.compared.records))
        firm = self.odds >= CORE
        links = self.compared.left[firm], self.compared.right[firm], self.odds[firm] - CORE

        def vote(left: Ints, right: Ints) -> Floats:
            return self._allowed(
                left, right, np.clip(self.odds_of(left, right), 0, 2 * CORE) - CORE
            )

        return average_linkage(len(self.compared.records), *links, vote)

    @cached_property
    def clusters(self) -> Ints:
        compared, answers = self.compared, self.constraints.answers
        some = self.odds >= 0
        left, right = compared.left[some], compared.right[some]
        if len(answers):
            left, right = np.r_[left, answers.left], np.r_[right, answers.right]
            left, right = np.divmod(np.unique(compared.key(left, right)), len(compared.records))
            support = self.votes(left, right)
        else:
            support = self._allowed(left, right, self.odds[some])
        links = left[support >= 0], right[support >= 0], support[support >= 0]
        clusters = average_linkage(len(compared.records), *links, self.votes)
        return self.constraints.obeyed(clusters, self.odds_of) if len(answers) else clusters

    def _allowed(self, left: Ints, right: Ints, votes: Floats) -> Floats:
        records = self.compared.records
        if records.links != "one-to-one":
            return votes
        return np.where(records.tables[left] == records.tables[right], -np.inf, votes)

    def _as_answered(self, odds: Floats) -> Floats:
        answers, odds = self.constraints.answers, odds.copy()
        places, found = self.compared.places(answers.left, answers.right)
        odds[places[found]] = np.where(answers.same[found], CERTAIN, -CERTAIN)
        return odds
