"""Evidence and candidates in, the parts of a report that hold its numbers out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.inference.evidence import Evidence
from pattern_bounds.patterns.audit.inference.gate import Demands, judge
from pattern_bounds.patterns.audit.inference.intervals import gains, intervals
from pattern_bounds.patterns.audit.result import AuditedClustering, Chosen
from pattern_bounds.progress import tracked


@dataclass(frozen=True)
class Family:
    """Candidates that share one δ, divided into `places`."""

    candidates: Sequence[Clustering]
    places: int
    later: bool = False


def findings(
    evidence: Evidence,
    families: Sequence[Family],
    against: Clustering | None,
    demands: Demands,
    delta: float,
) -> dict[str, Any]:
    """`candidates`, and if asked for, `gains`, `chosen` and `gate`, which judge the last family."""
    placed = [(one, family) for family in families for one in family.candidates]
    ratios, rows, gained = {}, [], []
    for candidate, family in tracked(placed, "Bounding"):
        level = delta / family.places
        ratios[candidate] = evidence.metrics(candidate)
        extra = {"threshold": candidate.threshold, "later": family.later or None}
        rows.append(
            AuditedClustering(
                name=candidate.name,
                metrics=intervals(ratios[candidate], level),
                **{key: value for key, value in extra.items() if value is not None},  # type: ignore[arg-type]
            )
        )
        gained += [] if against is None else gains(evidence, candidate, against, level)
    parts: dict[str, Any] = {"candidates": rows} | ({} if against is None else {"gains": gained})
    if demands.count:
        judged = {candidate: ratios[candidate] for candidate in families[-1].candidates}
        chosen, parts["gate"] = judge(judged, demands, delta, families[-1].places, evidence.exact)
        if demands.min_precision is not None:
            parts["chosen"] = chosen and Chosen(name=chosen.name, threshold=chosen.threshold)
    return parts
