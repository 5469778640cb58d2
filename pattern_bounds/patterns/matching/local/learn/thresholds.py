"""Training pairs' scores in, a grid of thresholds that suits every loss out."""

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.learn.curves import Examples

MOST_THRESHOLDS = 32
# A small α, or a transitive closure, wants few false links even if most true pairs are missed.
TRUE_QUANTILES = (0, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97)
# A large α wants every true pair even if many false ones pass.
FALSE_QUANTILES = (0.02, 0.3, 0.6, 0.8, 0.9, 0.97)
STEPS_PER_UNIT = 100
NARROWEST_GAP = 10
# The best threshold is near the log of how much more false links cost than misses, in all.
USUAL_BEST, USUAL_SPREAD = 2.0, 3.0


def choose_thresholds(true: Examples, false: Examples, curves: Ints) -> tuple[float, ...]:
    """Ascending thresholds, from linking nearly every fit pair to linking none."""
    true_scores, false_scores = true.scores(curves), false.scores(curves)
    anchors = np.concatenate(
        [
            true.quantiles(true_scores, TRUE_QUANTILES),
            false.quantiles(false_scores, FALSE_QUANTILES),
        ]
    )
    above_all = max(true_scores.max(), false_scores.max()) + 2 * NARROWEST_GAP / STEPS_PER_UNIT
    steps = _thinned(np.append(anchors, above_all))
    while len(steps) < MOST_THRESHOLDS and (gaps := _gaps_worth_halving(steps)).any():
        widest = int(gaps.argmax())
        steps.insert(widest + 1, (steps[widest] + steps[widest + 1]) // 2)
    return tuple(step / STEPS_PER_UNIT for step in steps)


def _thinned(anchors: Floats) -> list[int]:
    """Whole steps, rounded down so that each anchor passes, and none close to the one before."""
    kept: list[int] = []
    for step in np.floor(np.sort(anchors) * STEPS_PER_UNIT).astype(int).tolist():
        if not kept or step - kept[-1] >= NARROWEST_GAP:
            kept.append(step)
    return kept


def _gaps_worth_halving(steps: list[int]) -> Floats:
    """The gaps' widths, magnified near the usual best threshold; 0 for those narrow enough."""
    magnified = np.arcsinh((np.array(steps) / STEPS_PER_UNIT - USUAL_BEST) / USUAL_SPREAD)
    return np.diff(magnified) * (np.diff(steps) >= 2 * NARROWEST_GAP)
