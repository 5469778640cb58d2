"""The parts of a report that only the mixing engine gives."""

from typing import Literal

from pattern_bounds.record import Record


class Layout(Record):
    """The certified bound's blocks. With a `spacing`, block means are clipped at `ceiling`.

    `floor` is set if the blocks gave less, and the bound was raised to it for slow swings.
    """

    blocks: int
    length: int
    gap: int
    coupling: float
    spacing: int | None
    allowance: float
    ceiling: float
    floor: float | None = None


class Lead(Record):
    """The long-run mean loss of `over`, the baseline, less that of `model`.

    It is `contradicted` if either's losses or their difference drift, or refute a declared β.
    """

    model: str
    over: str
    estimate: float
    lower: float
    upper: float
    contradicted: bool


class Sensitivity(Record):
    """The selected candidate's bound if dependence lasted `factor` times as long."""

    factor: float
    bound: float


class Approximate(Record):
    """A block bootstrap's bound over all candidates at once."""

    bound: float
    method: str
    block_length: int
    draws: int
    guaranteed: Literal[False]


class Lag(Record):
    """The dependence seen at one lag, the part of it that noise explains, and the assumed β."""

    lag: int
    observed: float
    noise: float
    assumed: float


class Window(Record):
    """The selected candidate's mean loss from `step` up to the next window; null if no row is."""

    step: int
    time: str | None
    mean_loss: float | None


class Diagnostics(Record):
    dependence: tuple[Lag, ...]
    loss_over_time: tuple[Window, ...]
