"""Scored rows in; the models out, best first."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.compare.scoring.scores import Scores

# Scores closer than this share may differ only by rounding, or hide a difference in it.
CLOSE = 1e-9


def ranking(
    sample: ScoredRows, models: Sequence[int], pairs: Sequence[tuple[int, int]]
) -> list[int]:
    """By the rivals that each model is ahead of on the rows of both, and then by how far.

    With no gaps, that is the order of the scores. With gaps, easy rows flatter no model.
    """
    advantages: dict[int, list[float]] = defaultdict(lambda: [0.0])
    for model, rival in pairs:
        if scores := sample.of(model, rival):
            ahead = _advantage(scores, model, rival)
            advantages[model].append(ahead)
            advantages[rival].append(-ahead)
    if len(pairs) == len(models) - 1 > 1:
        # A baseline met every model, and stands at 0 among them.
        advantages[pairs[0][1]] = [0.0]
    behind = {model: [-ahead for ahead in advantages[model]] for model in models}
    return sorted(models, key=lambda model: (fmean(np.sign(behind[model])), fmean(behind[model])))


def _advantage(scores: Scores, model: int, rival: int) -> float:
    own, other = map(scores.ranking_score, (model, rival))
    if own is None or other is None or own == other == 0:
        return 0.0
    if math.isclose(own, other, rel_tol=CLOSE):
        losses = scores.mean_loss(model) + scores.mean_loss(rival)
        return CLOSE * float(scores.difference(model, rival).values.mean()) / (losses or 1)
    return (other - own) / (own + other)
