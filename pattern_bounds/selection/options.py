"""Options that the three engines share, and those of their plans."""

from pattern_bounds.options.common import RUN, ConfidenceOptions, LimitOptions, RunOptions
from pattern_bounds.options.declare import Number, Whole, option


class EngineOptions(LimitOptions, RunOptions):
    fit_share: Number = option(
        0.3, RUN, "Share of the data set aside when something is learned.", metavar="X", ge=0, lt=1
    )
    max_risk: Number | None = option(
        None,
        RUN,
        "Exit 1 if the bound is above this or an assumption is contradicted.",
        metavar="X",
        recorded=False,
        ge=0,
    )

    def without_effect(self) -> dict[str, str]:
        """The options that the others leave nothing to do, each with the reason."""
        return {}


TARGET = "Target"


class PlanOptions(ConfidenceOptions):
    gap: Number = option(
        ...,
        TARGET,
        "How far above the empirical risk the bound may be. Required.",
        metavar="G",
        gt=0,
    )
    candidates: Whole = option(1, TARGET, "Number of candidates.", metavar="K", ge=1, le=10**9)
    risk: Number = option(0.1, TARGET, "Expected mean of the 0/1 losses.", metavar="X", ge=0, lt=1)
    complexity: Number = option(
        0.0, TARGET, "A theorem's complexity term, where it needs data.", metavar="X", ge=0
    )
