"""The bounds of Mohri and Rostamizadeh for stationary β-mixing series, term by term.

`largest` is M, the length of the loss's range. Every argument is in the loss's units.
"""

import math
from dataclasses import replace

from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.series.mixing.dependence.published_layout import PublishedLayout

FINITE_CLASS_IDS = ("theorem-1", "theorem-2")
MARGIN_IDS = ("theorem-3", "theorem-3-subsample", "corollary-2")
REGRESSION_ID = "regression"


def theorem_1(
    empirical: float, candidates: int, layout: PublishedLayout, largest: float = 1.0
) -> Theorem:
    """Massart's lemma bounds the expected Rademacher complexity for every distribution."""
    return _theorem(
        "theorem-1",
        layout,
        empirical=empirical,
        complexity=2 * largest * math.sqrt(2 * math.log(2 * candidates) / layout.blocks),
        confidence=largest * math.sqrt(math.log(2 / layout.level) / (2 * layout.blocks)),
    )


def theorem_2(
    empirical: float,
    complexity: float,
    layout: PublishedLayout,
    delta: float,
    largest: float = 1.0,
    draws: int = 0,
) -> Theorem:
    """`complexity` is R̂ over S_μ, with its factor 2. `draws` is 0 if it is exact."""
    terms = {"empirical": empirical, "complexity": complexity}
    terms["confidence"] = confidence_term(layout, largest)
    if draws:
        # McDiarmid over the μT signs, at the δ/4 that the paper's proof leaves unspent.
        spread = 2 * math.log(4 / delta) / (layout.blocks * draws)
        terms["monte_carlo"] = 2 * largest * math.sqrt(spread)
    return _theorem("theorem-2", layout, **terms)


def confidence_term(layout: PublishedLayout, largest: float = 1.0) -> float:
    """That of Theorem 2, and of every bound derived from it."""
    return 3 * largest * math.sqrt(math.log(4 / layout.level) / (2 * layout.blocks))


def theorem_3(hinge: float, trace: float, rho: float, layout: PublishedLayout) -> Theorem:
    """`trace` is over all 2μa rows."""
    return _theorem(
        "theorem-3",
        layout,
        empirical=hinge,
        complexity=4 * math.sqrt(trace) / (layout.blocks * rho),
        confidence=confidence_term(layout),
    )


def theorem_3_subsample(ramp: float, trace: float, rho: float, layout: PublishedLayout) -> Theorem:
    """What the proof of Theorem 3 gives before it is loosened. `trace` is over S_μ."""
    return _theorem(
        "theorem-3-subsample",
        layout,
        empirical=ramp,
        complexity=2 * math.sqrt(trace) / (layout.blocks * rho),
        confidence=confidence_term(layout),
    )


def regression(
    empirical: float, trace: float, norm: float, layout: PublishedLayout, largest: float
) -> Theorem:
    """Theorem 2 for the capped absolute loss over the ball ‖h‖ ≤ `norm`. `trace` is over S_μ."""
    return _theorem(
        REGRESSION_ID,
        layout,
        empirical=empirical,
        complexity=2 * norm * math.sqrt(trace) / layout.blocks,
        confidence=confidence_term(layout, largest),
    )


def corollary_2(
    hinge: float,
    radius: float,
    rho: float,
    layout: PublishedLayout,
    delta: float,
    beta0: float,
    r: float,
) -> Theorem:
    """For β(k) ≤ β₀/kʳ and K(x, x) ≤ radius², with m the 2μa rows of `layout`."""
    if r <= 1:
        return Theorem("corollary-2", note="It needs r > 1.")
    m = layout.rows
    gamma1, gamma2 = (3 / (r + 2) - 1) / 2, (3 / (2 * r + 4) - 1) / 2
    level = delta - 2 * beta0 * m**gamma1
    if level <= 0:
        return Theorem("corollary-2", note=f"It needs δ > 2β₀·m^γ₁, and m = {m:,} is too small.")
    complexity = 8 * radius * m**gamma1 / rho
    confidence = 3 * m**gamma2 * math.sqrt(math.log(4 / level))
    row = _theorem(
        "corollary-2", layout, empirical=hinge, complexity=complexity, confidence=confidence
    )
    # The paper substitutes a μ and an a that are not whole numbers. The row holds all the same
    # when it is no tighter than the subsample form at this layout and the largest possible trace.
    proven = theorem_3_subsample(0.0, layout.blocks * radius**2, rho, layout)
    if complexity + confidence >= sum(proven.terms.values()):
        return row
    return replace(row, proven=False, note="The paper's μ and a are not whole numbers.")


def _theorem(name: str, layout: PublishedLayout, **terms: float) -> Theorem:
    if not math.isfinite(sum(terms.values())):
        return Theorem(name, note="Its terms are too large to compute.")
    return Theorem(name, terms, proven=True, blocks=layout.blocks, length=layout.length)
