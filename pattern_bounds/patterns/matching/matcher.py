"""Records in, and then any answers; a matching out. It searches once, and learns again quickly."""

from functools import cached_property

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.cluster.constraints import Constraints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.learn.best_matches import is_paired
from pattern_bounds.patterns.matching.learn.fitting import Learning
from pattern_bounds.patterns.matching.learning import from_records, with_answers
from pattern_bounds.patterns.matching.model import Density, MatchModel
from pattern_bounds.patterns.matching.records import RecordSet
from pattern_bounds.patterns.matching.result import Matching
from pattern_bounds.patterns.matching.workers import THREADS, Workers

SETTLING_ROUNDS = 10
LEAST_SIZE_EFFECT = 0.25
# The search keeps a fixed number of neighbours, so it sees only part of their growth.
UNSEEN_MISSES = 1.4
# Pairs with log-odds between these are near misses.
NEAR_MISSES = (-5.0, -1.0)


class Matcher:
    """With a `model`, the records must have its columns. Without, it learns from the records."""

    def __init__(
        self, records: RecordSet, model: MatchModel | None = None, workers: Workers = THREADS
    ) -> None:
        self._model = model
        if model is None:
            self.compared = ComparedPairs(records, workers=workers)
        else:
            kinds = {column.name: column.kind for column in model.columns}
            units = [column.unit for column in model.columns]
            self.compared = ComparedPairs(records, kinds, units, workers)

    def match(self, answers: PairAnswers | None = None, threshold: float | None = None) -> Matching:
        constraints = Constraints(self.compared.records, answers or PairAnswers.none())
        learning = self._unanswered
        if len(constraints.answers):
            learning = with_answers(self.compared, learning, constraints)
        model = model_of(self.compared, learning)
        # Rounded as it is printed, so that giving it back repeats the run.
        own = float(f"{np.log(model.density.rivals / model.density.links):.4g}")
        shift = 0.0 if threshold is None else threshold - own
        linking = Linking(self.compared, learning.curves, learning.paired, constraints, shift)
        unchanged = None if len(constraints.answers) else self._model
        return Matching(linking, unchanged or model, own)

    @cached_property
    def _unanswered(self) -> Learning:
        if self._model is None:
            # Rivals tie a pair to records outside its neighbourhood, so they need all the pairs.
            paired = is_paired(self.compared)
            return from_records(self.compared if paired else self.compared.sample())
        return _adapted(self._model, self.compared)


def model_of(compared: ComparedPairs, learning: Learning) -> MatchModel:
    odds = compared.scored(learning.curves)
    density = Density(
        rivals=_rivals(compared),
        links=_for_each_record(compared, expit(odds).sum()),
        near_misses=_near_misses(compared, odds),
    )
    return MatchModel.of(compared.comparer, learning.curves, density, learning.paired)


def _adapted(model: MatchModel, compared: ComparedPairs) -> Learning:
    """The odds on a match fall as a record's rivals grow, and as its matches thin out."""
    curves, learned, links = model.curves(), model.density, compared.records.links
    odds = compared.scored(curves)
    # Strangers grow with the data, but relatives do not. The near misses show which there are.
    growth = np.log(_rivals(compared) / learned.rivals)
    crowding = UNSEEN_MISSES * np.log(_near_misses(compared, odds) / learned.near_misses)
    for_size = shift = np.clip(crowding, *sorted((LEAST_SIZE_EFFECT * growth, growth)))
    odds = odds[odds > shift - 30]
    for _ in range(SETTLING_ROUNDS):
        thinning = learned.links / _for_each_record(compared, expit(odds - shift).sum())
        shift = for_size + max(np.log(thinning), 0)
    paired = links == "one-to-one" or (links == "across" and (model.paired or is_paired(compared)))
    return Learning(curves.shifted(-shift), paired)


def _rivals(compared: ComparedPairs) -> float:
    return 2 * max(compared.records.possible_pairs(), 1) / len(compared.records)


def _near_misses(compared: ComparedPairs, odds: Floats) -> float:
    return _for_each_record(compared, ((odds > NEAR_MISSES[0]) & (odds < NEAR_MISSES[1])).sum())


def _for_each_record(compared: ComparedPairs, pairs: float) -> float:
    """One pair is added, so that it is never 0."""
    return float(2 * (pairs + 1) / len(compared.records))
