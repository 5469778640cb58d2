"""A declared β or the losses in; the β in use out, with the steps and the δ that it leaves."""

import functools
from dataclasses import dataclass, replace
from typing import Self

from pattern_bounds.arrays import Floats
from pattern_bounds.series.mixing.dependence.estimate import Estimate, estimate_beta
from pattern_bounds.series.mixing.dependence.layout import BlockLayout, choose_layout, one_block
from pattern_bounds.series.mixing.dependence.models import (
    Algebraic,
    Beta,
    Lagged,
    Stretched,
    first_lag_below,
    lagged,
)

GAP_SHARE_OF_DELTA = 0.01
# An estimated β has two digits, so runs on many like series keep asking for the same layouts.
_remembered_layout = functools.lru_cache(maxsize=256)(choose_layout)


@dataclass(frozen=True)
class Certifiable:
    """`gap` steps are skipped after a fit split, and bounds on the rest are taken at `delta`."""

    gap: int
    delta: float


@dataclass(frozen=True)
class Dependence:
    """`beta` includes any lags. It is None when the series is too short to show its decay."""

    beta: Beta | None
    estimate: Estimate | None = None

    @property
    def declared(self) -> Beta | None:
        return self.beta if self.estimate is None else None

    @property
    def is_estimated(self) -> bool:
        return self.estimate is not None and self.beta is not None

    def stretched(self, factor: float) -> Self:
        """How far the candidates look back is known, so the lags are not stretched."""
        if self.beta is None or factor == 1:
            return self
        if isinstance(self.beta, Lagged):
            return replace(self, beta=Lagged(Stretched(self.beta.beta, factor), self.beta.reach))
        return replace(self, beta=Stretched(self.beta, factor))

    def layout(self, steps: int, delta: float, candidates: int) -> BlockLayout:
        if self.beta is None:
            return one_block(steps, delta, candidates)
        return _remembered_layout(steps, delta, candidates, self.beta, self.estimate is not None)

    def after_fit(self, steps: int, delta: float) -> Certifiable | None:
        """The gap h with β(h + 1) ≤ δ/100, or None if it would take all the `steps` left."""
        price = GAP_SHARE_OF_DELTA * delta
        if self.beta is None:
            return Certifiable(steps // 2, delta - price)
        lag = first_lag_below(self.beta, price, steps)
        return None if lag is None else Certifiable(lag - 1, delta - self.beta(lag))


def estimated_dependence(losses: Floats, lags: int | None) -> Dependence:
    estimate = estimate_beta(losses)
    return Dependence(lagged(estimate.beta, lags), estimate)


def algebraic_envelope(beta: Beta | None) -> Algebraic | None:
    """β₀/kʳ above `beta`, if that is algebraic. With d lags, β₀ becomes max(β₀, 1)·(d + 1)ʳ."""
    if isinstance(beta, Lagged) and isinstance(beta.beta, Algebraic):
        beta0, r = beta.beta.beta0, beta.beta.r
        try:
            return Algebraic(max(beta0, 1) * (beta.reach + 1.0) ** r, r)
        except OverflowError:
            return Algebraic(float("inf"), r)
    return beta if isinstance(beta, Algebraic) else None
