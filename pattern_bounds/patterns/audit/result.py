"""The frozen results of the audit commands."""

from typing import Literal

from pattern_bounds.reading.guess import Guess
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Result

# What the numbers rest on: pbound's draw, the user's own, a label on every record, or on some.
Basis = Literal["review", "own-sample", "all-labels", "some-labels"]


class AuditedRecords(Record):
    sha256: str
    rows: int
    guesses: tuple[Guess, ...] = ()


class DrawCounts(Record):
    size: int
    reviewed: int
    open_ended: bool


class ReviewCounts(Record):
    """The draws that count as skipped though they were answered, and how well the lists did."""

    disputed: tuple[int, ...]
    unresolved: tuple[int, ...]
    matches: int
    matches_at_the_end: int


class Interval(Record):
    estimate: float | None
    lower: float | None
    upper: float | None


class Metrics(Record):
    bcubed_precision: Interval
    bcubed_recall: Interval
    bcubed_f1: Interval
    pair_precision: Interval
    pair_recall: Interval
    pair_f1: Interval


class AuditedClustering(Record):
    name: str
    threshold: float | None = None
    later: bool = False
    metrics: Metrics


class Chosen(Record):
    name: str
    threshold: float | None


class Gain(Record):
    name: str
    metric: str
    estimate: float | None
    lower: float | None
    upper: float | None
    changed_share: float


class Mistake(Record):
    """What one candidate got wrong about one record. The lists may be cut; the counts are whole."""

    candidate: str
    draw: int | None
    id: str
    wrongly_merged: tuple[str, ...]
    missed: tuple[str, ...]
    wrongly_merged_count: int
    missed_count: int


class AuditGate(Record):
    metric: str
    min_precision: float | None
    min_recall: float | None
    passed: bool
    text: str


class Outlook(Record):
    """The lower bound to expect from a sample of `size`. It is a projection, and no promise."""

    metric: str
    size: int
    if_perfect: float
    if_nine_tenths: float


class AuditDraw(Result):
    """What `audit draw` wrote, and what reviewing it can show."""

    schema_version: Literal[1]
    engine: Literal["audit draw"]
    delta: float
    data: AuditedRecords
    folder: str
    draws: DrawCounts
    candidates: tuple[Chosen, ...]
    added_draws: int
    added_rows: int
    outlook: tuple[Outlook, ...]
    assumptions: tuple[Assumption, ...]
    warnings: tuple[Notice, ...]
    config: Config


class AuditReport(Result):
    """Precision and recall. `to_dict()` is the JSON report, and `from_dict()` opens a saved one."""

    schema_version: Literal[1]
    engine: Literal["audit report", "audit labels"]
    delta: float
    data: AuditedRecords
    basis: Basis
    draws: DrawCounts
    candidates: tuple[AuditedClustering, ...]
    chosen: Chosen | None = None
    gains: tuple[Gain, ...] | None = None
    errors: tuple[Mistake, ...]
    reviews: ReviewCounts | None = None
    later_tries: int | None = None
    assumptions: tuple[Assumption, ...]
    warnings: tuple[Notice, ...]
    config: Config
    gate: AuditGate | None = None
