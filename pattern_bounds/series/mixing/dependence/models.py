"""Models of the β-mixing coefficients. Each gives an upper bound on β(k), capped at 1."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from dataclasses import dataclass
from typing import overload

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.series.mixing.dependence.markov_chain import Chain


class Beta(ABC):
    """Call it with lags of 1 or more. It never increases with the lag."""

    @overload
    def __call__(self, lags: int) -> float: ...
    @overload
    def __call__(self, lags: Ints) -> Floats: ...
    def __call__(self, lags: int | Ints) -> float | Floats:
        with np.errstate(over="ignore", under="ignore", divide="ignore"):
            values = np.minimum(1.0, self.at(np.atleast_1d(np.asarray(lags, dtype=np.float64))))
        return float(values[0]) if np.ndim(lags) == 0 else values

    @abstractmethod
    def at(self, lags: Floats) -> Floats:
        """The formula before the cap."""

    @abstractmethod
    def describe(self) -> str: ...


@dataclass(frozen=True)
class Independent(Beta):
    def at(self, lags: Floats) -> Floats:
        return np.zeros_like(lags)

    def describe(self) -> str:
        return "β(k) = 0 (independent)"


@dataclass(frozen=True)
class Algebraic(Beta):
    beta0: float
    r: float

    def at(self, lags: Floats) -> Floats:
        return self.beta0 / lags**self.r

    def describe(self) -> str:
        return f"β(k) ≤ {self.beta0:g}/k^{self.r:g}"


@dataclass(frozen=True)
class Exponential(Beta):
    beta0: float
    beta1: float
    r: float = 1.0

    def at(self, lags: Floats) -> Floats:
        return np.exp(np.log(self.beta0) - self.beta1 * lags**self.r)

    def describe(self) -> str:
        power = "" if self.r == 1 else f"^{self.r:g}"
        return f"β(k) ≤ {self.beta0:g}·exp(−{self.beta1:g}·k{power})"


@dataclass(frozen=True)
class GaussianAR1(Beta):
    phi: float

    def at(self, lags: Floats) -> Floats:
        # Pinsker's inequality, with the mutual information −½ ln(1 − φ²ᵏ).
        return np.sqrt(np.abs(np.log1p(-(abs(self.phi) ** (2 * lags))))) / 2

    def describe(self) -> str:
        return f"β(k) is at most that of a Gaussian AR(1) with coefficient {self.phi:g}"


class Markov(Beta):
    def __init__(self, matrix: Floats) -> None:
        self._chain = Chain(matrix)

    def at(self, lags: Floats) -> Floats:
        distinct, position = np.unique(lags, return_inverse=True)
        return self._chain.betas([int(lag) for lag in distinct])[position].reshape(lags.shape)

    def describe(self) -> str:
        return f"β(k) is at most that of the given {self._chain.states}-state Markov chain"


@dataclass(frozen=True)
class Lagged(Beta):
    """The coefficients of anything computed from the last `reach` + 1 steps of a process."""

    beta: Beta
    reach: int

    def at(self, lags: Floats) -> Floats:
        return np.where(lags > self.reach, self.beta.at(np.maximum(lags - self.reach, 1)), 1.0)

    def describe(self) -> str:
        return f"{self.beta.describe()}, shifted by {self.reach} for the steps looked back"


@dataclass(frozen=True)
class Stretched(Beta):
    """Dependence that lasts `factor` times as long: β(k/factor), with the lag rounded down."""

    beta: Beta
    factor: float

    def at(self, lags: Floats) -> Floats:
        shrunk = np.floor(lags / self.factor)
        return np.where(shrunk >= 1, self.beta.at(np.maximum(shrunk, 1)), 1.0)

    def describe(self) -> str:
        return f"{self.beta.describe()}, lasting {self.factor:g} times as long"


def first_lag_below(beta: Beta, level: float, most: int) -> int | None:
    """The smallest lag up to `most` with β(lag) ≤ level."""
    lag = 1 + bisect_left(range(1, most + 1), True, key=lambda k: beta(k) <= level)
    return lag if lag <= most else None


def lagged(beta: Beta | None, lags: int | None) -> Beta | None:
    return Lagged(beta, lags) if beta is not None and lags else beta
