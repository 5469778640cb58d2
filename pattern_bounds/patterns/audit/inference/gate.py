"""Limits and demands in, the chosen candidate and the gate out: Theorem 4 of the proofs."""

from collections.abc import Mapping
from dataclasses import dataclass

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.inference.evidence import Ratio
from pattern_bounds.patterns.audit.result import AuditGate
from pattern_bounds.patterns.audit.words import METRICS, down, near

Judged = Mapping[Clustering, Mapping[str, Ratio]]


@dataclass(frozen=True)
class Demands:
    metric: str
    min_precision: float | None
    min_recall: float | None

    @property
    def count(self) -> int:
        return (self.min_precision is not None) + (self.min_recall is not None)

    def check(self, candidates: int, knows_pair_recall: bool) -> None:
        if self.min_recall is None:
            return
        if self.min_precision is None and candidates > 1:
            raise InputError(
                f"--min-recall judges one candidate, and there are {candidates}. Add "
                "--min-precision to choose among them."
            )
        if self.metric == "pair" and not knows_pair_recall:
            raise InputError(
                "Pair recall has no bound unless --max-size is declared before the review. Declare "
                "it with the draw, or use --metric bcubed."
            )


def judge(
    judged: Judged, demands: Demands, delta: float, places: int, exact: bool
) -> tuple[Clustering | None, AuditGate]:
    """The candidate that reaches --min-precision, and the gate. `places` is K."""
    precision, recall = f"{demands.metric}_precision", f"{demands.metric}_recall"
    level = delta / demands.count
    chosen: Clustering | None = next(iter(judged))
    has, sentences = "has" if exact else "is certified for", []
    if (least := demands.min_precision) is not None:
        if all(candidate.threshold is not None for candidate in judged):
            # The places reserved for later candidates keep their shares.
            tested_at = level * len(judged) / places
            chosen, stop = _walk(judged, precision, least, tested_at, exact)
        else:
            tested_at = level / places
            chosen, stop = _best(judged, precision, recall, least, tested_at)
        goal = f"{has} a {METRICS[precision]} of {least:g}"
        if chosen is None:
            why = "none links anything"
            if stop is not None:
                why = f"{stop.name!r} {_tested(judged[stop][precision], tested_at)}"
            sentences.append(f"No candidate {goal}: {why}.")
        elif _reaches(judged[chosen][precision], least, delta / places):
            sentences.append(f"{chosen.name!r} {goal}.")
        else:
            sentences.append(f"{chosen.name!r} {goal}, by a sharper test than the table's.")
    passed = chosen is not None
    if chosen is not None and (least := demands.min_recall) is not None:
        ratio = judged[chosen][recall]
        passed = _reaches(ratio, least, level / places)
        outcome = "reaches" if passed else "falls short of"
        sentences.append(
            f"The {METRICS[recall]} {outcome} {least:g}: it {_tested(ratio, level / places)}."
        )
    return chosen, AuditGate(**vars(demands), passed=passed, text=" ".join(sentences))


def _reaches(ratio: Ratio, least: float, level: float) -> bool:
    lower = ratio.lower(level)
    # An exact 9/10 may have been summed to just under 0.9.
    return lower is not None and lower >= least - 1e-12


def _walk(
    judged: Judged, metric: str, least: float, level: float, exact: bool
) -> tuple[Clustering | None, Clustering | None]:
    """The last threshold to pass, from the strictest on, and the one that ended the walk."""
    chosen = stop = None
    for candidate in sorted(judged, key=lambda candidate: -(candidate.threshold or 0)):
        if candidate.links_nothing:
            continue
        if _reaches(judged[candidate][metric], least, level):
            chosen = candidate
            continue
        stop = stop or candidate
        # Testing on past a failure would spend the level again. Exact values spend none.
        if not exact:
            break
    return chosen, stop


def _best(
    judged: Judged, precision: str, recall: str, least: float, level: float
) -> tuple[Clustering | None, Clustering]:
    """Columns have no order, so each is tested at its share, and the best recall is chosen."""

    def standing(candidate: Clustering, metric: str) -> tuple[float, float]:
        ratio = judged[candidate][metric]
        return ratio.lower(level) or 0, ratio.estimate or 0

    passing = [one for one in judged if _reaches(judged[one][precision], least, level)]
    nearest = max(judged, key=lambda one: standing(one, precision))
    return max(passing, key=lambda one: standing(one, recall), default=None), nearest


def _tested(ratio: Ratio, level: float) -> str:
    if (lower := ratio.lower(level)) is None:
        return "has no bound"
    if lower == ratio.upper(level):
        return f"is at {down(lower)}"
    return f"has a lower bound of {down(lower)}, with an estimate of {near(ratio.estimate)}"
