"""Risk and complexity in, the bounds of Huggins and Rudin's section 5 out, term by term.

Theorem 5.2 is false for rich classes. A row counts as proven only where it is at least the
bound that McDiarmid's inequality gives for K fixed candidates; see docs/theory/corrections.md.
"""

import math

from pattern_bounds.patterns.engines.bounds.block_theorems import confidence_term
from pattern_bounds.patterns.engines.bounds.individual_certified import Tail, tail_chance
from pattern_bounds.selection.theorem import Theorem

BOUNDED_SIZE_IDS = ("theorem-5.2", "theorem-5.6", "corollary-5.4")
FOR_FIXED_CANDIDATES = "False for rich classes, but proven for this many fixed candidates."
TOO_MANY = "Not guaranteed: false for rich classes, and not proven for this many candidates."
SAMPLED = "Not guaranteed: the empirical risk is estimated by sampling (see --exact)."


def influence(alpha: float, max_size: int) -> float:
    """Bα of Lemma 5.1: one pattern moves the empirical risk by at most Bα/n."""
    return 1 + 2 * (1 - alpha) * max_size


def published(
    n: float,
    delta: float,
    alpha: float,
    *,
    max_size: int | None = None,
    tail: Tail | None = None,
    observations: float | None = None,
    empirical: float = 0.0,
    quasi_rademacher: float = 0.0,
    candidates: int = 1,
    exact: bool = True,
) -> list[Theorem]:
    """All four rows, for a `max_size` or a `tail`. `observations` is n·B if not given."""
    known = {"empirical": empirical, "complexity": 2 * quasi_rademacher}
    if tail is not None:
        skipped = "Needs a largest size (--max-size); a tail was given."
        return [
            *(Theorem(name, note=skipped) for name in BOUNDED_SIZE_IDS),
            _theorem_5_3(known, n, delta, alpha, tail, candidates, exact),
        ]
    assert max_size is not None
    b_alpha = influence(alpha, max_size)
    m = n * max_size if observations is None else observations
    at_half_delta = b_alpha * confidence_term(n, delta / 2)
    further_terms = (
        {"confidence": b_alpha * confidence_term(n, delta)},
        {"confidence": at_half_delta, "estimation": 2 * at_half_delta},
        {"confidence": b_alpha * confidence_term(m / max_size, delta)},
    )
    few_enough = math.log(candidates / delta) <= 16 * math.log(2 / delta)
    return [
        *(
            _row(name, known | terms, few_enough, exact)
            for name, terms in zip(BOUNDED_SIZE_IDS, further_terms, strict=True)
        ),
        Theorem("theorem-5.3", note="Needs a geometric tail (--tail-c and --tail-rate)."),
    ]


def for_unlisted_class() -> list[Theorem]:
    note = "Proven only for candidates that are listed beforehand."
    return [Theorem(name, note=note) for name in (*BOUNDED_SIZE_IDS, "theorem-5.3")]


def _row(name: str, terms: dict[str, float], covered: bool, exact: bool) -> Theorem:
    note = SAMPLED if not exact else FOR_FIXED_CANDIDATES if covered else TOO_MANY
    return Theorem(name, terms, proven=covered and exact, note=note)


def _theorem_5_3(
    known: dict[str, float],
    n: float,
    delta: float,
    alpha: float,
    tail: Tail,
    candidates: int,
    exact: bool,
) -> Theorem:
    size = math.ceil((math.log(tail.c) + math.log(2 * n / delta)) / -math.log(tail.rate))
    if size < max(tail.start, 1):
        note = f"Needs Bₙ ≥ {max(tail.start, 1)} (--tail-from), and this tail gives Bₙ = {size}."
        return Theorem("theorem-5.3", note=note)
    b_alpha = influence(alpha, size)
    terms = known | {"confidence": b_alpha * confidence_term(n, delta / 2)}
    provable_gap = b_alpha * math.sqrt(math.log(2 * candidates / delta) / (2 * n))
    provable_gap += tail_chance(n, tail.c, tail.rate, size)
    covered = terms["complexity"] + terms["confidence"] >= provable_gap
    return _row("theorem-5.3", terms, covered, exact)
