"""Options of the mixing engine."""

from typing import ClassVar, Literal, Self

from pydantic import model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import SIMULATED, InputFile, SeedOptions
from pattern_bounds.options.declare import (
    Alternatives,
    Name,
    Names,
    Number,
    Options,
    Whole,
    flag,
    option,
)
from pattern_bounds.selection.options import EngineOptions, PlanOptions
from pattern_bounds.series.data.losses import OF_PROBABILITIES, OF_QUANTILES
from pattern_bounds.series.input_options import (
    CANDIDATES,
    SCALE,
    ColumnOptions,
    LossName,
    refuse_cap_on_labels,
)

KERNEL = "Kernel models (chosen on the fit split when not given)"
BETA = "Dependence (default: β is estimated)"

KernelName = Literal["rbf", "linear", "poly"]

KERNEL_SETTINGS = ("features", "kernel", "gamma", "degree", "margin", "norm")
SOURCES: Alternatives = (
    frozenset({"losses"}),
    frozenset({"predictions", "target", "loss", "quantile", "level", "actuals"}),
    frozenset({"target", "loss", *KERNEL_SETTINGS}),
)
BETA_MODELS: Alternatives = (
    frozenset({"beta0", "beta1", "r"}),
    frozenset({"independent"}),
    frozenset({"markov"}),
    frozenset({"ar1"}),
)


class BetaOptions(Options):
    """What the mixing engine and its planning share."""

    beta0: Number | None = option(
        None, BETA, "β(k) ≤ β₀/k^r, or β₀·exp(−β₁·k^r) with --beta1.", metavar="X", gt=0
    )
    beta1: Number | None = option(None, BETA, "Rate of exponential mixing.", metavar="X", gt=0)
    r: Number | None = option(None, BETA, "The power r; 1 with --beta1.", metavar="X", gt=0)
    independent: bool = option(False, BETA, "The rows are independent.")
    markov: InputFile | None = option(
        None, BETA, "Square CSV of a Markov chain's transition probabilities.", metavar="FILE"
    )
    ar1: Number | None = option(
        None, BETA, "Coefficient of a Gaussian AR(1).", metavar="PHI", gt=-1, lt=1
    )
    lags: Whole | None = option(
        None, CANDIDATES, "How many steps back the candidates look.", metavar="D", ge=0, le=10**9
    )

    @model_validator(mode="after")
    def _one_beta_model(self) -> Self:
        formula = self.given("beta0", "beta1", "r")
        models = formula[:1] + self.given("independent", "markov", "ar1")
        if len(models) > 1:
            raise InputError(f"{models[0]} and {models[1]} are two models of β. Give one.")
        if formula and (self.beta0 is None or len(formula) == 1):
            raise InputError(
                f"{' with '.join(formula)} is not a whole model of β. Give --beta0 and --r for "
                "algebraic mixing, or --beta0 and --beta1 for exponential mixing."
            )
        return self


class MixingOptions(BetaOptions, ColumnOptions, EngineOptions):
    alternatives: ClassVar = (SOURCES, BETA_MODELS)
    essentials: ClassVar = ("predictions", "target", "max_loss", "beta0", "r", "max_risk")

    target: Name | None = option(
        None,
        CANDIDATES,
        "Column of outcomes (y); alone, it trains a model.",
        metavar="COL",
    )
    baseline: Name | None = option(
        None, CANDIDATES, "Also bound the ten best's long-run leads over this one.", metavar="NAME"
    )
    features: Names | None = option(None, CANDIDATES, "Inputs of kernel models.", metavar="A,B")
    kernel: KernelName | None = option(None, KERNEL, "rbf by default.")
    gamma: Number | None = option(None, KERNEL, "The kernel's γ.", metavar="X", **SCALE)
    degree: Whole | None = option(
        None, KERNEL, "Degree of poly; 3 by default.", metavar="N", ge=1, le=10
    )
    margin: Number | None = option(None, KERNEL, "A classifier's margin ρ.", metavar="X", **SCALE)
    norm: Number | None = option(None, KERNEL, "A regression's norm limit Λ.", metavar="X", **SCALE)

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        kernel = self.given(*KERNEL_SETTINGS)
        others = (
            self.given("predictions", "target", "loss", "quantile", "level", "actuals") + kernel
        )
        if self.losses and others:
            raise InputError(
                f"{others[0]} has no effect with --losses, where the columns are already losses. "
                "Give one or the other."
            )
        if self.predictions and kernel:
            raise InputError(
                f"{kernel[0]} is for kernel models, and --predictions names your own. "
                "Give one or the other."
            )
        if kernel and self.target is None:
            raise InputError(f"{kernel[0]} is for kernel models. Name their target with --target.")
        if self.losses or self.predictions:
            self.refuse_zero_fit_share()
        if self.loss == "zero-one":
            refuse_cap_on_labels(self.max_loss)
        return self

    @model_validator(mode="after")
    def _loss_fits_the_source(self) -> Self:
        loss, kernel = self.loss_of_distributions(), self.given(*KERNEL_SETTINGS)
        if (ends := self.given("quantile", "level")) and loss not in OF_QUANTILES:
            raise InputError(f"{ends[0]} is for --loss pinball or --loss interval. Give one.")
        if loss and kernel:
            raise InputError(
                f"{kernel[0]} is for kernel models, which have no {loss} loss. Name your own "
                "forecasts with --predictions, or give --loss absolute, squared or zero-one."
            )
        if loss:
            self.refuse_zero_fit_share()
        return self

    def loss_of_distributions(self) -> LossName | None:
        """The loss, if it scores probabilities or quantiles."""
        if self.loss is None and self.quantile is not None:
            return "pinball"
        return self.loss if self.loss in (*OF_PROBABILITIES, *OF_QUANTILES) else None

    @model_validator(mode="after")
    def _coherent_kernel(self) -> Self:
        if self.degree is not None and self.kernel != "poly":
            raise InputError("--degree is for --kernel poly. Give that, or leave it out.")
        if self.gamma is not None and self.kernel == "linear":
            raise InputError("--kernel linear has no γ. Leave out --gamma.")
        if self.margin is not None and self.norm is not None:
            raise InputError("--margin is for a classifier and --norm for a regression. Give one.")
        return self

    @model_validator(mode="after")
    def _fixed_without_fit_split(self) -> Self:
        if self.fit_share > 0 or self.target is None:
            return self
        needed = {"rbf": ("gamma",), "linear": (), "poly": ("gamma", "degree")}
        absent = [flag(name) for name in needed[self.kernel or "rbf"] if not self.given(name)]
        if not self.given("margin", "norm"):
            absent.append("--margin (for a classifier) or --norm (for a regression)")
        if absent:
            raise InputError(
                "--fit-share 0 is for kernel models whose settings are all fixed beforehand. "
                f"Give {' and '.join(absent)}."
            )
        if self.loss == "squared":
            raise InputError(
                "With --fit-share 0 a regression has a bound for --loss absolute only. "
                "Use that loss, or keep a fit split."
            )
        return self

    def refuse_zero_fit_share(self) -> None:
        """For runs in which nothing is learned."""
        if self.fit_share == 0:
            raise InputError(
                "--fit-share 0 is for kernel models: nothing is learned from given losses or "
                "predictions. Leave it out."
            )


class MixingPlanOptions(BetaOptions, PlanOptions):
    @model_validator(mode="after")
    def _beta_is_declared(self) -> Self:
        if not self.given("beta0", "beta1", "r", "independent", "markov", "ar1"):
            raise InputError(
                "A plan has no data to estimate β from. Give --beta0 with --r or --beta1, or "
                "--independent, --markov or --ar1."
            )
        return self


class MarkovOptions(SeedOptions):
    steps: Whole = option(20_000, SIMULATED, "Number of time steps.", metavar="N", ge=1, le=10**8)
    candidates: Whole = option(5, SIMULATED, "Number of loss columns.", metavar="K", ge=1, le=1000)
    risk: Number = option(0.1, SIMULATED, "True risk of every candidate.", metavar="X", ge=0, le=1)
    correlation: Number = option(
        0.5,
        SIMULATED,
        "Chance ρ that a row repeats the last, so β(k) ≤ ρ^k.",
        metavar="X",
        ge=0,
        lt=1,
    )
