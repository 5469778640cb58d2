"""Column names as forecasting tools write them in; each one's model and role out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# What pandas leaves behind after reset_index(), or after to_csv() with the index.
ROW_NUMBER = re.compile(r"index|level_\d|unnamed: ?\d+", re.I)
NUMBER = r"(\d+(?:\.\d+)?)"
# ETS-lo-90 (the Nixtla tools) and yhat_lower (Prophet, which leaves the level unsaid).
INTERVAL_END = re.compile(rf"(.+)(?:-(lo|hi)-{NUMBER}|_(lower|upper))", re.I)
# ETS-q-10 (statsforecast, in percent) and NHITS_ql0.1 (neuralforecast).
QUANTILE = re.compile(rf"(.+)(?:-q-{NUMBER}|_ql{NUMBER})", re.I)
MEDIAN = re.compile(r"(.+)-median", re.I)
# neuralforecast's distribution losses write these with return_params=True.
PARAMETER = re.compile(
    r"(.+)-(?:loc|scale|df|logits|total_count|log_mu|(?:mu|std|lambda|probs|total_count|weight)-\d+)",
    re.I,
)
# Prophet's forecast is yhat. These are its parts and inputs.
PROPHET_PART = re.compile(
    r"trend|cap|floor|daily|weekly|yearly|holidays|horizon"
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
    outputs = [_output(column) for column in columns if not ROW_NUMBER.fullmatch(column)]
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
