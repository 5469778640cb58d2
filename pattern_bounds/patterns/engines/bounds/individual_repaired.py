"""Two classes' means and complexities in, the repaired Theorem 5.2 out, term by term.

docs/theory/any-class.md has the proof.
"""

from dataclasses import dataclass

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.engines.bounds.block_theorems import confidence_term
from pattern_bounds.patterns.engines.bounds.individual_certified import link_scale
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.stats.limits import Limit


@dataclass(frozen=True)
class ClassMean:
    """The selected candidate's mean over independent units, and its class's Rademacher average."""

    empirical: float
    rademacher: float

    def terms(self, units: int, delta: float) -> dict[str, float]:
        """Theorem A.1."""
        return {
            "empirical": self.empirical,
            "complexity": 2 * self.rademacher,
            "confidence": confidence_term(units, delta),
        }


def repaired(
    misses: ClassMean,
    links: ClassMean,
    sizes: Ints,
    *,
    max_size: int,
    alpha: float,
    delta: float,
    eta: float,
    limit: Limit,
) -> Theorem:
    """α·M + (1 − α)·min(1, κBH/μ) + η. `links` is of h, over the pairs of one pairing."""
    n, level = len(sizes), (delta - eta) / 3
    scale = link_scale(sizes, max_size, level, limit)
    terms, room = {}, 1.0
    for name, link in links.terms(n // 2, level).items():
        # The cap at 1 is taken from the last terms.
        capped = min(room, scale * link)
        terms[name] = alpha * misses.terms(n, level)[name] + (1 - alpha) * capped
        room -= capped
    if eta:
        terms["tail"] = eta
    note = "Proven for any class: misses and false links are symmetrised apart."
    return Theorem("theorem-5.2-repaired", terms, proven=True, note=note)
