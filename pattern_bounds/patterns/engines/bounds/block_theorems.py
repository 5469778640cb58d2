"""Risk and complexity in, the bounds of Huggins and Rudin's section 3 out, term by term."""

import math

from pattern_bounds.selection.theorem import Theorem

DUDLEY_CONSTANT = 24


def confidence_term(n: float, delta: float) -> float:
    """The last term of Theorems A.1, 3.1 and 3.2."""
    return math.sqrt(8 * math.log(2 / delta) / n)


def published(
    empirical: float,
    n: int,
    delta: float,
    *,
    rademacher: float,
    loss_entropy: float,
    score_entropy: float | None,
) -> list[Theorem]:
    """The entropies are ∫ √ln N(ε) dε for the distances between losses and between scores."""

    def theorem(name: str, complexity: float, note: str) -> Theorem:
        terms = {
            "empirical": empirical,
            "complexity": complexity,
            "confidence": confidence_term(n, delta),
        }
        return Theorem(name, terms, proven=True, note=note)

    dudley = DUDLEY_CONSTANT / math.sqrt(n)
    return [
        theorem("theorem-a.1", 2 * rademacher, "Rademacher average of the losses."),
        theorem("theorem-3.1", dudley * loss_entropy, "Covering numbers of the losses."),
        Theorem("theorem-3.2", note="Needs the candidates' scores and the subset loss.")
        if score_entropy is None
        else theorem("theorem-3.2", dudley * score_entropy, "Covering numbers of the scores."),
    ]
