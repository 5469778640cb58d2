"""Kernels, and functions in their spaces."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.progress import tracked
from pattern_bounds.series.mixing.options import KernelName

CHUNK_ROWS = 8192
# Directions of the landmarks' Gram matrix this far below its largest are rounding noise.
SMALLEST_EIGENVALUE = 1e-10
LARGEST_DIAGONAL = 1e200


@dataclass(frozen=True)
class Kernel:
    """rbf is exp(−γ‖x − z‖²). The others are (γ⟨x, z⟩ + 1)^degree, whose 1 is the intercept."""

    name: KernelName
    gamma: float = 1.0
    degree: int = 1

    def gram(self, left: Floats, right: Floats) -> Floats:
        if self.name != "rbf":
            return (self.gamma * (left @ right.T) + 1) ** self.degree
        from scipy.spatial.distance import cdist

        # Differences taken directly: expanding the square loses them in unscaled inputs.
        exponents = cdist(left, right, "sqeuclidean")
        with np.errstate(over="ignore", under="ignore"):
            exponents *= -self.gamma
            return np.exp(exponents, out=exponents)

    def diagonal(self, inputs: Floats) -> Floats:
        """K(x, x) for each row. It bounds every K(x, z), so overflow is refused here."""
        if self.name == "rbf":
            return np.ones(len(inputs))
        with np.errstate(over="ignore"):
            values = (self.gamma * np.einsum("ij,ij->i", inputs, inputs) + 1) ** self.degree
        if (values > LARGEST_DIAGONAL).any():
            raise InputError(
                f"The {self.name} kernel overflows on these inputs. Rescale the columns, or use "
                "--kernel rbf."
            )
        return values

    @property
    def radius(self) -> float | None:
        """R with K(x, x) ≤ R² for every possible x, if there is one."""
        return 1.0 if self.name == "rbf" else None

    def describe(self) -> str:
        if self.name == "linear":
            return "linear"
        degree = f", degree {self.degree}" if self.name == "poly" else ""
        return f"{self.name} (gamma {self.gamma:.4g}{degree})"


@dataclass(frozen=True)
class Expansion:
    """h(x) = Σⱼ weights[j]·K(landmarks[j], x), with no separate intercept."""

    kernel: Kernel
    landmarks: Floats
    weights: Floats

    def __call__(self, inputs: Floats) -> Floats:
        values = np.empty(len(inputs))
        for start in tracked(range(0, len(inputs), CHUNK_ROWS), "Applying the kernel model"):
            rows = slice(start, start + CHUNK_ROWS)
            values[rows] = self.kernel.gram(inputs[rows], self.landmarks) @ self.weights
        return values

    def norm(self) -> float:
        """‖h‖ in the kernel's space, raised by the most that rounding could have taken off."""
        gram = self.kernel.gram(self.landmarks, self.landmarks)
        sizes = np.abs(self.weights)
        rounding = len(sizes) * float(np.finfo(float).eps) * (sizes @ np.abs(gram) @ sizes)
        return math.sqrt(max(self.weights @ gram @ self.weights, 0.0) + rounding)

    def times(self, factor: float) -> Self:
        return replace(self, weights=self.weights * factor)


class Nystrom:
    """Features whose inner products are the kernel's, projected on the span of the landmarks.

    scikit-learn's version keeps the null directions, and the norm of a function that uses them
    cannot be computed accurately. Here they are dropped.
    """

    def __init__(self, kernel: Kernel, landmarks: Floats) -> None:
        self._kernel, self._landmarks = kernel, landmarks
        typical = kernel.diagonal(landmarks).mean()
        values, vectors = np.linalg.eigh(kernel.gram(landmarks, landmarks) / typical)
        kept = values > SMALLEST_EIGENVALUE * values[-1]
        # Rows of about unit length let one grid of penalties serve every kernel.
        self._whitening = vectors[:, kept] / (np.sqrt(values[kept]) * typical)

    def features(self, inputs: Floats) -> Floats:
        return self._kernel.gram(inputs, self._landmarks) @ self._whitening

    def expansion(self, coefficients: Floats) -> Expansion:
        """The function x ↦ ⟨coefficients, features(x)⟩."""
        return Expansion(self._kernel, self._landmarks, self._whitening @ coefficients)
