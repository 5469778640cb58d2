"""The frozen result of `compare`. Older reports lack the fields that have defaults."""

from functools import singledispatch
from typing import Any, Literal

import pandas as pd
from pydantic import Field

from pattern_bounds.reading.guess import Guess
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Result

Verdict = Literal["proven", "wins", "likely", "undecided"]


class ForecastData(Record):
    """`missing_outcomes` are among the `scored_rows`. No pair has the `dropped_rows`."""

    sha256: str
    rows: int
    scored_rows: int
    missing_outcomes: int
    dropped_rows: int
    guesses: tuple[Guess, ...]


class OriginLayout(Record):
    """`overlap` is h, which exceeds `streams` while there are fewer origins than that."""

    origins: int
    streams: int
    overlap: int
    units: int
    series: int
    pending_origins: int
    first: str | None
    last: str | None
    horizon: int | None = None


class ModelScore(Record):
    """`mean_loss` is a mean over origins, and `metric` is over all the model's `rows` at once.

    `skipped` counts the outcomes that another model forecast and this one did not.
    """

    name: str
    mean_loss: float
    contender: bool
    skipped: int
    metric: float | None = None
    rank: int | None = None
    rows: int | None = None


class Share(Record):
    estimate: float
    lower: float
    upper: float


class DieboldMariano(Record):
    statistic: float
    p_value: float
    lower: float
    upper: float


class Wins(Record):
    """A tie is half `won`. The limits are those of the win share."""

    won: float
    origins: int
    lower: float
    upper: float


class Likely(Record):
    """An approximate test of the difference in score. `p_value` is after Holm's correction."""

    lower: float
    upper: float
    p_value: float


class PairLead(Record):
    """How much less `model` lost than `over`. `share` is that over the mean loss of `over`."""

    model: str
    over: str
    estimate: float
    lower: float
    upper: float
    share: Share | None
    origins_needed: int | None
    approximate: DieboldMariano | None
    wins: Wins | None = None
    likely: Likely | None = None
    verdict: Verdict | None = None
    favours: str | None = None


class GroupComparison(Record):
    """The comparison on the rows that have one `value` of --by."""

    value: str
    origins: int
    streams: int
    models: tuple[ModelScore, ...]
    leads: tuple[PairLead, ...]


class WinsOverTime(Record):
    """The share of origins that `model` `won` in each stretch, which ends at one of the `times`."""

    model: str
    over: str
    dated: bool
    times: tuple[float, ...]
    won: tuple[float, ...]


class Coverage(Record):
    """`level` is in percent, and the rest are shares. A lone `quantile` covers what is below it."""

    model: str
    level: float | None
    estimate: float
    lower: float
    upper: float
    origins_needed: int | None
    quantile: float | None = None


class LeadGate(Record):
    """`model` passed every gate, or came nearest. `min_lead` is in the loss's units."""

    min_lead: float | None
    passed: bool
    model: str
    origins_needed: int | None
    text: str
    min_wins: float | None = None


class Band(Record):
    """A lead, or a coverage with no `over`, as it stood at some of the origins."""

    model: str
    over: str | None
    level: float | None
    dated: bool
    times: tuple[float, ...]
    estimate: tuple[float, ...]
    lower: tuple[float, ...]
    upper: tuple[float, ...]


class Comparison(Result):
    """What `compare` found. `to_dict()` is the JSON report, and `from_dict()` opens a saved one."""

    schema_version: Literal[1]
    engine: Literal["compare"]
    delta: float
    data: ForecastData
    layout: OriginLayout
    models: tuple[ModelScore, ...]
    leads: tuple[PairLead, ...]
    coverage: tuple[Coverage, ...]
    assumptions: tuple[Assumption, ...]
    warnings: tuple[Notice, ...]
    config: Config
    gate: LeadGate | None = None
    groups: tuple[GroupComparison, ...] = ()
    wins_over_time: tuple[WinsOverTime, ...] = ()
    # Worked out for --plot only, and no part of the report.
    bands: tuple[Band, ...] = Field(default=(), exclude=True)

    def to_frame(self) -> pd.DataFrame:
        """A row for each pair. With --by, `group` is empty on the overall rows."""
        parts = [(None, self.leads), *((group.value, group.leads) for group in self.groups)]
        rows = [_flat(lead) | {"group": value} for value, leads in parts for lead in leads]
        return pd.DataFrame(rows, columns=[*(["group"] if self.groups else []), *FRAME_COLUMNS])

    def plot(self) -> Any:
        """A matplotlib figure of the ranking, the wins origin by origin, and any breakdown."""
        return figure_of(self)


FRAME_COLUMNS = (
    *("model", "over", "verdict", "favours", "estimate", "lower", "upper", "share_estimate"),
    *(f"wins_{name}" for name in Wins.model_fields),
    *(f"likely_{name}" for name in Likely.model_fields),
)


def _flat(lead: PairLead) -> dict[str, Any]:
    fields = lead.model_dump()
    parts = {name: part for name, part in fields.items() if isinstance(part, dict)}
    return fields | {f"{name}_{key}": part[key] for name, part in parts.items() for key in part}


@singledispatch
def figure_of(result: Record) -> Any:
    """text.py registers the drawing, so that a result imports no printer."""
    raise TypeError(f"Nothing draws a {type(result).__name__}.")
