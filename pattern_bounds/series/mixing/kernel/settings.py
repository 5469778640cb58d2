"""What the user fixed about a kernel model. None leaves a setting to the fit split."""

from dataclasses import dataclass

from pattern_bounds.series.input_options import LossName
from pattern_bounds.series.mixing.options import KernelName


@dataclass(frozen=True, kw_only=True)
class KernelSettings:
    features: tuple[str, ...] | None
    lags: int | None
    kernel: KernelName | None
    gamma: float | None
    degree: int | None
    margin: float | None
    norm: float | None
    loss: LossName | None
    max_loss: float | None
    fit_share: float
    delta: float
    seed: int
