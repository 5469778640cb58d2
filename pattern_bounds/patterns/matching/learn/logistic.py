"""A design matrix and labels in, the slopes of a ridge logistic regression out, within bounds.

scikit-learn's solvers take no bounds, no offsets and no prior mean.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit
from threadpoolctl import ThreadpoolController

from pattern_bounds.arrays import Floats

MOST_STEPS, MOST_GUESSES, SETTLED = 25, 12, 0.02
INTERCEPT_PENALTY = 0.01
_THREADS = ThreadpoolController()


@dataclass(frozen=True)
class Regression:
    """The design's last column is the intercept. The penalty draws the slopes toward `prior`."""

    design: Floats
    labels: Floats
    weights: Floats
    offsets: Floats
    prior: Floats
    penalty: float

    def solved(self, slopes: Floats, lowest: Floats) -> Floats:
        """By Newton steps from these slopes, halved until the loss falls."""
        penalties = np.append(np.full(len(lowest) - 1, self.penalty), INTERCEPT_PENALTY)
        # One thread keeps the last digits the same.
        with _THREADS.limit(limits=1):
            loss, chances = self._loss(slopes, penalties)
            for _ in range(MOST_STEPS):
                step = _bounded_step(
                    *self._derivatives(slopes, chances, penalties), lowest - slopes
                )
                while (tried := self._loss(slopes + step, penalties))[0] > loss and _is_long(step):
                    step /= 2
                slopes, (loss, chances) = slopes + step, tried
                if not _is_long(step):
                    break
        return np.maximum(slopes, lowest)

    def _loss(self, slopes: Floats, penalties: Floats) -> tuple[float, Floats]:
        odds = self.design @ slopes.astype(np.float32) + self.offsets
        misfit = self.weights @ (np.logaddexp(0, odds) - self.labels * odds)
        return float(misfit + penalties @ (slopes - self.prior) ** 2 / 2), expit(odds)

    def _derivatives(
        self, slopes: Floats, chances: Floats, penalties: Floats
    ) -> tuple[Floats, Floats]:
        pulls = (self.weights * (chances - self.labels)).astype(np.float32)
        spreads = self.weights * chances * (1 - chances)
        telling = spreads > 1e-4
        scaled = self.design[telling] * np.sqrt(spreads[telling], dtype=np.float32)[:, None]
        hessian = (scaled.T @ scaled).astype(float)
        # The small addition covers the rounding of single precision.
        hessian += np.diag(penalties + 1e-5 * np.diag(hessian))
        return pulls @ self.design + penalties * (slopes - self.prior), hessian


def _bounded_step(gradient: Floats, hessian: Floats, lowest: Floats) -> Floats:
    """The quadratic's minimum, by the primal-dual active set method."""
    held = (lowest >= 0) & (gradient > 0)
    for _ in range(MOST_GUESSES):
        step, free = np.where(held, lowest, 0), ~held
        factor = cho_factor(hessian[np.ix_(free, free)], check_finite=False)
        step[free] = cho_solve(factor, -(gradient + hessian @ step)[free], check_finite=False)
        before, held = held, np.where(held, gradient + hessian @ step > 0, step < lowest)
        if np.array_equal(before, held):
            break
    return np.maximum(step, lowest)


def _is_long(step: Floats) -> bool:
    return bool(np.abs(step).max() > SETTLED)
