"""A transition matrix in; the β-mixing coefficients of its stationary chain out."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError

ROW_SUM_TOLERANCE = 1e-6
MOST_STATES = 500
# Covers the rounding of the matrix products.
ROUNDING_MARGIN = 1 + 1e-9


class Chain:
    def __init__(self, matrix: Floats) -> None:
        transitions = _checked(np.asarray(matrix, dtype=np.float64))
        self.states = len(transitions)
        self._stationary = _stationary_law(transitions)
        # Pᵏ − Π = (P − Π)ᵏ. Powers of the difference stay accurate long after Pᵏ has rounded to Π.
        self._squares = [transitions - self._stationary]
        self._known: dict[int, float] = {}

    def betas(self, ascending_lags: Sequence[int]) -> Floats:
        """β(k) = Σₓ π(x)·½‖Pᵏ(x,·) − π‖₁."""
        deviation: Floats = np.eye(self.states)
        reached = 0
        for lag in ascending_lags:
            if lag not in self._known:
                deviation = self._advance(deviation, lag - reached)
                reached = lag
                distance = float(self._stationary @ np.abs(deviation).sum(axis=1)) / 2
                self._known[lag] = distance * ROUNDING_MARGIN
        return np.array([self._known[lag] for lag in ascending_lags])

    def _advance(self, deviation: Floats, steps: int) -> Floats:
        for bit in range(steps.bit_length()):
            if bit == len(self._squares):
                self._squares.append(self._squares[-1] @ self._squares[-1])
            if steps >> bit & 1 and deviation.any():
                deviation = deviation @ self._squares[bit]
        return deviation


def _checked(matrix: Floats) -> Floats:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.size == 0:
        raise InputError("The --markov matrix is not square. Give a row and a column per state.")
    if len(matrix) > MOST_STATES:
        raise InputError(
            f"The --markov matrix has {len(matrix)} states and the limit is {MOST_STATES}. "
            "Describe its β with --beta0 and --beta1."
        )
    for row, probabilities in enumerate(matrix, start=1):
        if not (probabilities >= 0).all():
            raise InputError(
                f"Row {row} of the --markov matrix has a negative entry. Give probabilities."
            )
        if not abs(probabilities.sum() - 1) <= ROW_SUM_TOLERANCE:
            raise InputError(
                f"Row {row} of the --markov matrix sums to {probabilities.sum():.8g}. Each row "
                "holds the probabilities of the next state, so make it sum to 1."
            )
    _require_mixing(matrix)
    return matrix / matrix.sum(axis=1, keepdims=True)


def _require_mixing(matrix: Floats) -> None:
    from scipy.sparse.csgraph import connected_components, shortest_path

    moves = matrix > 0
    if connected_components(moves, connection="strong")[0] > 1:
        raise InputError(
            "The --markov chain is reducible: some state cannot be reached from another. "
            "Give the matrix of the states that the series keeps returning to."
        )
    # The period is the gcd, over all moves, of how far each departs from breadth-first order.
    depth = shortest_path(moves, unweighted=True, indices=0).astype(int)
    origins, targets = np.nonzero(moves)
    period = int(np.gcd.reduce(depth[origins] + 1 - depth[targets]))
    if period > 1:
        raise InputError(
            f"The --markov chain is periodic, with period {period}, so it never mixes. "
            "Give an aperiodic chain, such as that of one step per period."
        )


def _stationary_law(transitions: Floats) -> Floats:
    """Grassmann–Taksar–Heyman elimination: it never subtracts, so slow chains keep their digits."""
    reduced = transitions.copy()
    for last in range(len(reduced) - 1, 0, -1):
        reduced[:last, last] /= reduced[last, :last].sum()
        reduced[:last, :last] += np.outer(reduced[:last, last], reduced[last, :last])
    law = np.ones(len(reduced))
    for state in range(1, len(reduced)):
        law[state] = law[:state] @ reduced[:state, state]
    return law / law.sum()
