"""What a source gives an engine: named candidates, and the observations that certify them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.candidates.partitions import Partitions
from pattern_bounds.patterns.engines.candidates.scorer import Scorer
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.matching.local.features.saved import PairModel
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.limits import MAX_CANDIDATES
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import Column, PairCounts

Origin = Literal["predicted", "distance", "scorer", "pairs", "learned"]

# Beyond this, sums of squares or of scores could overflow.
LARGEST_MAGNITUDE = 1e150


class Defaults(TypedDict, total=False):
    """Options that the run settled, for the report's config."""

    fit_share: float
    linkage: str
    learner: str
    score: str
    thresholds: Sequence[float]
    tail_from: int


@dataclass(frozen=True)
class Naming:
    """For each candidate: the name that scripts rely on, a label for people, and any threshold."""

    names: list[str]
    labels: list[str]
    thresholds: Sequence[float] | None = None
    score: str = ""  # what the thresholds of a pair score apply to

    @classmethod
    def of_cuts(
        cls, score: str, relation: Literal["<=", ">="], thresholds: Sequence[float], linkage: str
    ) -> "Naming":
        sign = "≤" if relation == "<=" else "≥"
        # The usual linkage goes without saying.
        aside = "" if linkage == "complete" else f" ({linkage})"
        return cls(
            [f"{linkage} {relation} {spelled(cut)}" for cut in thresholds],
            [f"{score} {sign} {spelled(cut)}{aside}" for cut in thresholds],
            thresholds,
            score,
        )


@dataclass(frozen=True, kw_only=True)
class Problem:
    """`candidates` index the `certified` observations; `whole` includes the fit split."""

    origin: Origin
    labels: Labels
    whole: Patterns
    certified: Patterns
    candidates: Thresholded | Partitions | Scorer
    naming: Naming
    model: PairModel | None = None
    defaults: Defaults = field(default_factory=lambda: Defaults())
    pairs: PairCounts | None = None
    columns: tuple[Column, ...] | None = None
    warnings: Sequence[Notice] = ()
    side_guesses: Sequence[Guess] = ()
    # What to do if no threshold can link anything.
    unreached: str | None = None

    def cut_at(self, cuts: Floats) -> "Problem":
        """The same pair score at other thresholds. A distance's score is its negative."""
        assert isinstance(self.candidates, Thresholded)
        score, linkage = self.naming.score, self.candidates.linkage
        if self.origin == "distance":
            naming = Naming.of_cuts(score, "<=", (0.0 - cuts).tolist(), linkage)
        else:
            naming = Naming.of_cuts(score, ">=", cuts.tolist(), linkage)
        return replace(self, candidates=replace(self.candidates, thresholds=cuts), naming=naming)


def spelled(threshold: float) -> str:
    return repr(threshold + 0.0).removesuffix(".0")


def check_candidate_count(count: int, most: int = MAX_CANDIDATES) -> None:
    if count > most:
        raise InputError(
            f"{count:,} candidates are more than the limit of {most:,}. Give fewer thresholds, "
            "columns or functions."
        )


def check_magnitude(values: Floats, where: str) -> None:
    if np.abs(values).max(initial=0) > LARGEST_MAGNITUDE:
        raise InputError(f"{where} has a value beyond ±{LARGEST_MAGNITUDE:g}. Rescale the column.")
