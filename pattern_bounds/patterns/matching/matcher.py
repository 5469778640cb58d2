"""Records in, and then any answers; a matching out. It searches once, and learns again quickly."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.cluster.constraints import Constraints
from pattern_bounds.patterns.matching.cluster.linking import Linking
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.learning import (
    Learning,
    from_records,
    is_paired,
    with_answers,
)
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.matching.records import RecordSet
from pattern_bounds.patterns.matching.result import Matching

SETTLING_ROUNDS = 10
# Strangers grow with the size of the data but relatives do not, and rare values grow rarer.
SIZE_EFFECT = 0.5


class Matcher:
    """With a `model`, the records must have its columns. Without, it learns from the records."""

    def __init__(self, records: RecordSet, model: MatchModel | None = None) -> None:
        self._model = model
        if model is None:
            self.compared = ComparedPairs(records)
        else:
            kinds = {column.name: column.kind for column in model.columns}
            self.compared = ComparedPairs(records, kinds, [column.unit for column in model.columns])

    def match(self, answers: PairAnswers | None = None, threshold: float | None = None) -> Matching:
        constraints = Constraints(self.compared.records, answers or PairAnswers.none())
        learning = self._unanswered
        if len(constraints.answers):
            learning = with_answers(self.compared, learning, constraints)
        model = model_of(self.compared, learning)
        # Rounded as it is printed, so that giving it back repeats the run.
        own = float(f"{np.log(model.rivals / model.links):.4g}")
        shift = 0.0 if threshold is None else threshold - own
        linking = Linking(self.compared, learning.curves, learning.paired, constraints, shift)
        unchanged = None if len(constraints.answers) else self._model
        return Matching(linking, unchanged or model, own)

    @cached_property
    def _unanswered(self) -> Learning:
        if self._model is None:
            return from_records(self.compared)
        return _adapted(self._model, self.compared)


def model_of(compared: ComparedPairs, learning: Learning) -> MatchModel:
    links = _links(compared, float(expit(learning.curves(compared.levels)).sum()))
    return MatchModel.of(
        compared.comparer, learning.curves, _rivals(compared), links, learning.paired
    )


def _adapted(model: MatchModel, compared: ComparedPairs) -> Learning:
    """The odds on a match fall as a record's rivals grow, and as its matches thin out."""
    curves, links = model.curves(), compared.records.links
    odds = curves(compared.levels)
    for_size = shift = SIZE_EFFECT * np.log(_rivals(compared) / model.rivals)
    odds = odds[odds > shift - 30]
    for _ in range(SETTLING_ROUNDS):
        thinning = model.links / _links(compared, float(expit(odds - shift).sum()))
        shift = for_size + max(np.log(thinning), 0)
    paired = links == "one-to-one" or (links == "across" and (model.paired or is_paired(compared)))
    return Learning(replace(curves, base=round(curves.base - float(shift), 3)), paired)


def _rivals(compared: ComparedPairs) -> float:
    return 2 * max(compared.records.possible_pairs(), 1) / len(compared.records)


def _links(compared: ComparedPairs, matches: float) -> float:
    """For each record. One is added, so that it is never 0."""
    return 2 * (matches + 1) / len(compared.records)
