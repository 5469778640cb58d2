"""The frozen result of `compare`."""

from typing import Literal

from pydantic import Field

from pattern_bounds.reading.guess import Guess
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Result


class ForecastData(Record):
    """`missing_outcomes` are among the `scored_rows`. The `dropped_rows` lack a forecast."""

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


class ModelScore(Record):
    """`skipped` counts the outcomes that another model forecast and this one did not."""

    name: str
    mean_loss: float
    contender: bool
    skipped: int


class Share(Record):
    estimate: float
    lower: float
    upper: float


class DieboldMariano(Record):
    statistic: float
    p_value: float
    lower: float
    upper: float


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


class Coverage(Record):
    """`level` is in percent, as in the columns' names. The rest are shares."""

    model: str
    level: float | None
    estimate: float
    lower: float
    upper: float
    origins_needed: int | None


class LeadGate(Record):
    """The outcome of --min-lead. `model` passed, or came nearest."""

    min_lead: float
    passed: bool
    model: str
    origins_needed: int | None
    text: str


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
    # Worked out for --plot only, and no part of the report.
    bands: tuple[Band, ...] = Field(default=(), exclude=True)
