"""The name that --limit gives in, that confidence limit out."""

from typing import Protocol

from numpy.typing import ArrayLike

from pattern_bounds.stats.betting_limit import betting_limit
from pattern_bounds.stats.upper_limit import upper_limit


class Limit(Protocol):
    """An upper limit on Σwx/Σw at level δ. It ignores order, and grows with each x."""

    def __call__(
        self, values: ArrayLike, delta: float, weights: ArrayLike | None = None
    ) -> float: ...


LIMITS: dict[str, Limit] = {"gaffke": upper_limit, "betting": betting_limit}
