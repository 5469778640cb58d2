"""Training rows in; one kernel model out."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.progress import tracked
from pattern_bounds.series.input_options import LossName
from pattern_bounds.series.mixing.kernel.functions import Expansion, Kernel, Nystrom
from pattern_bounds.series.mixing.options import KernelName

LANDMARKS = 256
SEARCH_ROWS = 6000
FINAL_ROWS = 30_000
VALIDATION_SHARE = 0.25
REWEIGHTINGS = 3
SMALLEST_RESIDUAL_SHARE = 0.1
# Smooth and strongly penalised models come first, so they win ties.
GAMMAS_PER_INPUT = {"rbf": (1 / 64, 1 / 16, 1 / 4, 1.0, 4.0), "poly": (1 / 16, 1.0)}
PENALTIES = (1e-2, 1e-4, 1e-6, 1e-8)
PENALTIES_IN_BALL = (1e1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8)


@dataclass(frozen=True)
class Goal:
    """`risk(h, inputs, targets)` judges a function. `confine` moves one into the allowed ball."""

    loss: LossName
    risk: Callable[[Expansion, Floats, Floats], float]
    confine: Callable[[Expansion], Expansion]


def kernel_grid(name: KernelName, gamma: float | None, degree: int, width: int) -> list[Kernel]:
    """The kernels to choose from, for `width` inputs of unit scale."""
    if name == "linear":
        return [Kernel(name)]
    gammas = [gamma] if gamma else [share / width for share in GAMMAS_PER_INPUT[name]]
    return [Kernel(name, value, degree) for value in gammas]


def train_by_validation(
    kernels: Sequence[Kernel], inputs: Floats, targets: Floats, goal: Goal, rng: np.random.Generator
) -> Expansion:
    """Choose the kernel and the penalty on the latest rows, then train on all of them."""
    split = len(inputs) - max(1, int(VALIDATION_SHARE * len(inputs)))
    early = _sample(split, SEARCH_ROWS, rng)
    late = split + _sample(len(inputs) - split, SEARCH_ROWS, rng)
    trials = []
    for kernel in tracked(kernels, "Choosing the kernel"):
        models = _trained(kernel, inputs[early], targets[early], PENALTIES, goal, rng)
        for penalty, model in zip(PENALTIES, models, strict=True):
            trials.append((goal.risk(model, inputs[late], targets[late]), kernel, penalty))
    _, kernel, penalty = min(trials, key=lambda trial: trial[0])
    rows = _sample(len(inputs), FINAL_ROWS, rng)
    return next(_trained(kernel, inputs[rows], targets[rows], [penalty], goal, rng))


def train_in_ball(
    kernel: Kernel, inputs: Floats, targets: Floats, goal: Goal, rng: np.random.Generator
) -> Expansion:
    """Choose the penalty on the training rows themselves: the ball is what limits overfitting."""
    rows = _sample(len(inputs), FINAL_ROWS, rng)
    inputs, targets = inputs[rows], targets[rows]
    models = _trained(kernel, inputs, targets, PENALTIES_IN_BALL, goal, rng)
    return min(models, key=lambda model: goal.risk(model, inputs, targets))


def _sample(count: int, most: int, rng: np.random.Generator) -> Ints:
    return np.arange(count) if count <= most else np.sort(rng.choice(count, most, replace=False))


def _trained(
    kernel: Kernel,
    inputs: Floats,
    targets: Floats,
    penalties: Sequence[float],
    goal: Goal,
    rng: np.random.Generator,
) -> Iterator[Expansion]:
    nystrom = Nystrom(kernel, inputs[_sample(len(inputs), LANDMARKS, rng)])
    features = nystrom.features(inputs)
    for penalty in penalties:
        # A fit that is ill-conditioned or stops early is still a function, judged like any other.
        with warnings.catch_warnings(action="ignore"):
            coefficients = _fit(features, targets, penalty * len(targets), goal.loss)
        yield goal.confine(nystrom.expansion(coefficients))


def _fit(features: Floats, targets: Floats, penalty: float, loss: LossName) -> Floats:
    from sklearn.linear_model import LogisticRegression, Ridge

    if loss == "zero-one" and np.ptp(targets) > 0:
        classifier = LogisticRegression(
            C=1 / penalty, fit_intercept=False, solver="newton-cholesky", max_iter=20
        )
        return classifier.fit(features, targets).coef_[0]
    ridge = Ridge(alpha=penalty, fit_intercept=False).fit(features, targets)
    for _ in range(REWEIGHTINGS if loss == "absolute" else 0):
        # Least squares weighted by 1/|residual| tends to least absolute error.
        residuals = np.abs(targets - features @ ridge.coef_)
        if not residuals.mean() > 0:
            break
        weights = 1 / np.maximum(residuals / residuals.mean(), SMALLEST_RESIDUAL_SHARE)
        ridge.fit(features, targets, sample_weight=weights / weights.mean())
    return ridge.coef_
