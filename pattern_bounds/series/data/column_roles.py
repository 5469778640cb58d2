"""Column names as forecasting tools write them in; each one's model and role out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pattern_bounds.series.data.losses import interval_ends
from pattern_bounds.series.input_options import HIGHEST_LEVEL

# What pandas leaves behind after reset_index(), or after to_csv() with the index.
ROW_NUMBER = re.compile(r"index|level_\d|unnamed: ?\d+", re.I)
NO_FORECAST = re.compile(rf"{ROW_NUMBER.pattern}|horizon", re.I)
NUMBER = r"(\d+(?:\.\d+)?)"
# ETS-lo-90 (the Nixtla tools) and yhat_lower (Prophet, which leaves the level unsaid).
INTERVAL_END = re.compile(rf"(.+)(?:-(lo|hi)-{NUMBER}|_(lower|upper))", re.I)
# ETS-q-10 (statsforecast, in percent) and NHITS_ql0.1 (neuralforecast).
QUANTILE = re.compile(rf"(.+)(?:-q-{NUMBER}|_ql{NUMBER})", re.I)
# AutoGluon writes mean, 0.1, …, 0.9, and leaves the model unsaid.
BARE_QUANTILE = re.compile(r"0[.,]\d*[1-9]\d*")
MEDIAN = re.compile(r"(.+)-median", re.I)
# neuralforecast's distribution losses write these with return_params=True.
PARAMETER = re.compile(
    r"(.+)-(?:loc|scale|df|logits|total_count|log_mu|(?:mu|std|lambda|probs|total_count|weight)-\d+)",
    re.I,
)
# Prophet's forecast is yhat. These are its parts and inputs.
PROPHET_PART = re.compile(
    r"trend|cap|floor|daily|weekly|yearly|holidays"
    r"|(additive|multiplicative)_terms|extra_regressors_(additive|multiplicative)",
    re.I,
)

Role = Literal["point", "lower", "upper", "quantile", "parameter"]


@dataclass(frozen=True)
class Output:
    """One column of a model. `value` is an interval's level in percent, or a quantile in (0, 1)."""

    column: str
    model: str
    role: Role
    value: float | None = None


def model_outputs(columns: Sequence[str]) -> list[Output]:
    """What each column holds, leaving out row numbers and the parts of a Prophet forecast."""
    bare = _bare_quantiles(columns)
    outputs = [
        bare.get(column) or _output(column)
        for column in columns
        if not NO_FORECAST.fullmatch(column)
    ]
    models = {output.model.lower() for output in outputs}
    if "yhat" in models:
        parts = {model for model in models if PROPHET_PART.fullmatch(model)}
        if "trend" in parts:
            # From predict(), each holiday and regressor has an interval, like the trend.
            parts |= {o.model.lower() for o in outputs if o.role == "lower" and o.value is None}
        outputs = [output for output in outputs if output.model.lower() not in parts - {"yhat"}]
    sizes = Counter(output.model for output in outputs)
    # With no other column of its model, "log-scale" is a model's own name.
    return [
        Output(o.column, o.column, "point") if o.role == "parameter" and sizes[o.model] == 1 else o
        for o in outputs
    ]


def point_forecasts(columns: Sequence[str]) -> list[str]:
    """A model that has no point forecast stands by its median, or by its only quantile."""
    outputs = model_outputs(columns)
    sizes = Counter(output.model for output in outputs)
    with_point = {output.model for output in outputs if output.role == "point"}

    def stands_for_its_model(output: Output) -> bool:
        if output.role != "quantile":
            return output.role == "point"
        if MEDIAN.fullmatch(output.column):
            return True
        return output.model not in with_point and (output.value == 0.5 or sizes[output.model] == 1)

    return [output.column for output in outputs if stands_for_its_model(output)]


def _bare_quantiles(columns: Sequence[str]) -> dict[str, Output]:
    """Models may be named by a setting, so 0.1 is a quantile only beside a mean, or beside 0.9."""
    levels = {c: float(c.replace(",", ".")) for c in columns if BARE_QUANTILE.fullmatch(c)}
    mean = next((column for column in columns if column.lower() == "mean"), None)
    if mean is None and {round(1 - q, 12) for q in levels.values()} != set(levels.values()):
        return {}
    return {c: Output(c, mean or "forecast", "quantile", q) for c, q in levels.items()}


def _output(column: str) -> Output:
    if found := INTERVAL_END.fullmatch(column):
        model, end, level, word = found.groups()
        role: Role = "lower" if (end or word).lower().startswith("lo") else "upper"
        return Output(column, model, role, float(level) if level else None)
    if found := QUANTILE.fullmatch(column):
        model, percent, share = found.groups()
        return Output(column, model, "quantile", float(percent) / 100 if percent else float(share))
    if found := MEDIAN.fullmatch(column):
        return Output(column, found[1], "quantile", 0.5)
    if found := PARAMETER.fullmatch(column):
        return Output(column, found[1], "parameter")
    return Output(column, column, "point")


@dataclass
class ModelColumns:
    """`ends` are those of an interval whose level is not known."""

    point: str | None = None
    quantiles: dict[float, str] = field(default_factory=dict)
    ends: dict[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        return [*filter(None, [self.point]), *self.quantiles.values(), *self.ends.values()]

    def prefixed(self, prefix: str) -> "ModelColumns":
        return ModelColumns(
            self.point and prefix + self.point,
            {level: prefix + column for level, column in self.quantiles.items()},
            {end: prefix + column for end, column in self.ends.items()},
        )

    def intervals(self) -> dict[float | None, tuple[str, str]]:
        """The lower and upper column at each level, in percent, from the narrowest up."""
        found: dict[float | None, tuple[str, str]] = {}
        for quantile in sorted(self.quantiles, reverse=True):
            level = round(100 - 200 * quantile, 8)
            upper = self.quantiles.get(interval_ends(level)[1])
            if level > 0 and upper:
                found[level] = (self.quantiles[quantile], upper)
        if len(self.ends) == 2:
            found[None] = (self.ends["lower"], self.ends["upper"])
        return found


def columns_by_model(columns: Sequence[str], level: float | None) -> dict[str, ModelColumns]:
    """`level` is that of the intervals whose names give none."""
    models: dict[str, ModelColumns] = {}
    for output in model_outputs(columns):
        model = models.setdefault(output.model, ModelColumns())
        if output.role == "point":
            model.point = output.column
        elif output.role == "quantile" and output.value and output.value < 1:
            model.quantiles[round(output.value, 12)] = output.column
        elif output.role in ("lower", "upper"):
            percent = output.value or level
            if percent is None:
                model.ends[output.role] = output.column
            elif percent <= HIGHEST_LEVEL:
                model.quantiles[interval_ends(percent)[output.role == "upper"]] = output.column
    return models
