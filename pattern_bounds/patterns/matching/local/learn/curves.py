"""Compared pairs in, the plain learner's match weight for each comparison level out."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.local.features.saved import EMPTY, POINTS_PER_UNIT

KNOT_QUANTILES = (0.002, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 0.998)
RANDOM_NEGATIVES = 8000
HARD_NEGATIVES = 6000
# False pairs far outnumber true ones, so the fit must be best where few of them pass.
NEGATIVE_WEIGHT = 20.0


@dataclass(frozen=True)
class Examples:
    """Compared pairs: one row of `levels` per comparison, and the share each pair stands for."""

    levels: Ints
    shares: Floats

    def points(self, curves: Ints | Floats) -> Iterator[Floats]:
        """What each comparison in turn adds to each pair's score."""
        for curve, levels in zip(curves.astype(float), self.levels, strict=True):
            yield curve[levels]

    def scores(self, curves: Ints | Floats) -> Floats:
        return sum(self.points(curves), np.zeros(len(self.shares))) / POINTS_PER_UNIT

    def quantiles(self, values: Floats, at: tuple[float, ...]) -> Floats:
        return np.quantile(values, at, weights=self.shares, method="inverted_cdf")


def learn_curves(true: Examples, false: Examples, rng: np.random.Generator) -> Ints:
    """Points for every level of every comparison, trained in two rounds.

    The first round sees random false pairs. The second also sees those that the first scored
    highest, since links are decided among them.
    """
    bases = [basis_of(true, false, row) for row in range(len(true.levels))]
    nothing = np.zeros(0, dtype=int)
    curves = _train(bases, true, negatives(false, nothing, rng))
    hardest = np.argsort(-false.scores(curves), kind="stable")[:HARD_NEGATIVES]
    return _train(bases, true, negatives(false, hardest, rng))


def negatives(false: Examples, hard: Ints, rng: np.random.Generator) -> Examples:
    """The hard pairs, and a random few that stand for all the others."""
    others = np.delete(np.arange(len(false.shares)), hard)
    drawn = rng.permutation(others)[:RANDOM_NEGATIVES]
    stand_for = len(others) / max(len(drawn), 1)
    shares = np.concatenate([false.shares[hard], stand_for * false.shares[drawn]])
    return Examples(false.levels[:, np.concatenate([hard, drawn])], shares / shares.sum())


def basis_of(true: Examples, false: Examples, row: int) -> Floats:
    """Ramps between the levels that occur, and a mark for empty cells: one row per level."""
    counts = [
        np.bincount(pairs.levels[row], pairs.shares, EMPTY + 1)[:EMPTY] for pairs in (true, false)
    ]
    levels = np.arange(EMPTY)
    quantiles = [
        np.quantile(levels, KNOT_QUANTILES, weights=count, method="inverted_cdf")
        for count in counts
        if count.any()
    ]
    knots = np.unique(quantiles)
    ramps = np.clip((levels[:, None] - knots[:-1]) / np.diff(knots), 0, 1)
    basis = np.zeros((EMPTY + 1, ramps.shape[1] + 1))
    # Centred, so that an empty cell is neutral unless the fit split shows otherwise.
    seen = counts[0] + counts[1]
    basis[:EMPTY, :-1] = ramps - (seen @ ramps / seen.sum() if seen.any() else 0)
    basis[EMPTY, -1] = 1
    return basis


def _train(bases: list[Floats], true: Examples, false: Examples) -> Ints:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    levels = np.hstack([true.levels, false.levels])
    design = np.hstack([basis[row] for basis, row in zip(bases, levels, strict=True)])
    is_true = np.arange(len(design)) < len(true.shares)
    # The penalty is weighed against the number of true pairs, which are the scarce evidence.
    weights = len(true.shares) * np.concatenate([true.shares, NEGATIVE_WEIGHT * false.shares])
    # One thread keeps the last digits the same. A fit that stops early is still a valid score.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = LogisticRegression(max_iter=200).fit(design, is_true, weights)
    slopes = np.split(model.coef_[0], np.cumsum([basis.shape[1] for basis in bases])[:-1])
    curves = np.array([basis @ slope for basis, slope in zip(bases, slopes, strict=True)])
    curves += (model.intercept_[0] + np.log(NEGATIVE_WEIGHT)) / len(curves)
    return np.rint(POINTS_PER_UNIT * curves).astype(np.int32)
