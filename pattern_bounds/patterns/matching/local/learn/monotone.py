"""Compared pairs in, the thorough learner's match weights out, which rise with likeness."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.local.features.saved import EMPTY, POINTS_PER_UNIT
from pattern_bounds.patterns.matching.local.learn.curves import Examples, basis_of, negatives

HARD_NEGATIVES = 4000
ROUNDS = 2
# Links are decided where a false pair passes once in hundreds, so the fit must be best there.
NEGATIVE_WEIGHT = 300.0
PENALTY = 5.0
# The same two, for a comparison that is fitted by itself.
NEGATIVE_WEIGHT_ALONE = 20.0
PENALTY_ALONE = 0.3
# A slope of 1 takes this share of the curve that a comparison has by itself.
SHARE_OF_ALONE = 0.6
MOST_STEPS = 600


def learn_rising_curves(true: Examples, false: Examples, rng: np.random.Generator) -> Ints:
    """Points for every level of every comparison.

    A few labels are soon separated, and then say little of a curve's shape. So each curve may
    cheaply take the shape that it has alone, which every pair informs.
    """
    # One thread keeps the last digits the same.
    with threadpool_limits(1):
        bases = [_with_own_curve(true, false, row) for row in range(len(true.levels))]
        curves = np.array([basis[:, 0] for basis in bases])
        for _ in range(ROUNDS):
            hardest = np.argsort(-false.scores(curves), kind="stable")[:HARD_NEGATIVES]
            curves = _together(bases, true, negatives(false, hardest, rng))
    return np.rint(POINTS_PER_UNIT * curves).astype(np.int32)


def _with_own_curve(true: Examples, false: Examples, row: int) -> Floats:
    basis = basis_of(true, false, row)
    on_true, on_false = (
        np.bincount(pairs.levels[row], pairs.shares, EMPTY + 1) for pairs in (true, false)
    )
    weights = len(true.shares) * np.concatenate([on_true, NEGATIVE_WEIGHT_ALONE * on_false])
    is_true = np.arange(len(weights)) < len(on_true)
    slopes = _fit(np.vstack([basis, basis]), is_true, weights, PENALTY_ALONE, _rises(basis))[0]
    return np.column_stack([SHARE_OF_ALONE * basis @ slopes, basis])


def _together(bases: list[Floats], true: Examples, false: Examples) -> Floats:
    levels = np.hstack([true.levels, false.levels])
    design = np.hstack([basis[row] for basis, row in zip(bases, levels, strict=True)])
    is_true = np.arange(len(design)) < len(true.shares)
    # The penalty is weighed against the number of true pairs, which are the scarce evidence.
    weights = len(true.shares) * np.concatenate([true.shares, NEGATIVE_WEIGHT * false.shares])
    rises = np.concatenate([_rises(basis) for basis in bases])
    slopes, intercept = _fit(design, is_true, weights, PENALTY, rises)
    own = np.split(slopes, np.cumsum([basis.shape[1] for basis in bases])[:-1])
    curves = np.array([basis @ slope for basis, slope in zip(bases, own, strict=True)])
    return curves + (intercept + np.log(NEGATIVE_WEIGHT)) / len(curves)


def _rises(basis: Floats) -> Bools:
    """All but the last column, which marks an empty cell."""
    return np.arange(basis.shape[1]) < basis.shape[1] - 1


def _fit(
    design: Floats, is_true: Bools, weights: Floats, penalty: float, rises: Bools
) -> tuple[Floats, float]:
    """Ridge logistic regression in which some slopes are at least 0, which scikit-learn lacks."""
    signs = np.where(is_true, 1.0, -1.0)

    def loss(point: Floats) -> tuple[float, Floats]:
        slopes = point[:-1]
        margins = signs * (design @ slopes + point[-1])
        pulls = -weights * signs * expit(-margins)
        value = weights @ np.logaddexp(0, -margins) + penalty * slopes @ slopes / 2
        return value, np.append(pulls @ design + penalty * slopes, pulls.sum())

    bounds = [(0 if rising else None, None) for rising in (*rises, False)]
    # Any fit is a valid score, but one that stops early differs from one processor to the next.
    limits = {"maxiter": MOST_STEPS, "ftol": 1e-12, "maxcor": 30}
    start = np.zeros(len(bounds))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=limits).x
    return best[:-1], float(best[-1])
