"""The report that an engine returns, as frozen data."""

from typing import Literal

from pattern_bounds.reading.guess import Guess
from pattern_bounds.record import Config, Record, Terms
from pattern_bounds.report.result import Assumption, Notice, Result, Status
from pattern_bounds.selection.pattern_sections import Column, Observed, PairCounts, Parts, Sampling
from pattern_bounds.selection.series_sections import (
    Approximate,
    Diagnostics,
    Layout,
    Lead,
    Sensitivity,
)

Engine = Literal["block", "individual", "mixing"]
UNITS = {"block": "collections", "individual": "patterns", "mixing": "time steps"}


class Data(Record):
    sha256: str
    rows: int
    units: int
    fit_units: int
    certified_units: int
    exact: bool
    guesses: tuple[Guess, ...] = ()


class Selected(Record):
    name: str
    empirical_risk: float
    bound: float
    standing: Status
    informative: bool
    label: str | None = None
    parts: Parts | None = None
    observed: Observed | None = None
    capped_share: float | None = None


class Candidate(Record):
    name: str
    empirical_risk: float
    bound: float | None
    threshold: float | None = None
    label: str | None = None


class Published(Record):
    id: str
    value: float | None
    vacuous: bool
    guaranteed: bool
    note: str
    terms: Terms
    blocks: int | None = None
    length: int | None = None


class Gate(Record):
    """The outcome of --max-risk. `units_needed` is a projection, null when no number would pass."""

    max_risk: float
    passed: bool
    units_needed: int | None
    text: str


class Report(Result):
    """What an engine found. `to_dict()` is the JSON report, and `from_dict()` opens a saved one."""

    schema_version: Literal[1]
    engine: Engine
    delta: float
    data: Data
    selected: Selected
    baseline_risk: float | None
    largest_loss: float
    candidates: tuple[Candidate, ...]
    published: tuple[Published, ...]
    assumptions: tuple[Assumption, ...]
    warnings: tuple[Notice, ...]
    config: Config
    gate: Gate | None = None

    sampling: Sampling | None = None
    columns: tuple[Column, ...] | None = None
    pairs: PairCounts | None = None

    naive_risk: float | None = None
    leads: tuple[Lead, ...] | None = None
    layout: Layout | None = None
    sensitivity: tuple[Sensitivity, ...] | None = None
    approximate: Approximate | None = None
    diagnostics: Diagnostics | None = None
