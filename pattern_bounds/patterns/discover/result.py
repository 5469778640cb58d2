"""The frozen result of `discover`: the report's fields, and the rows behind them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pydantic import PrivateAttr

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.model.evidence import Certificate, HeldOut
from pattern_bounds.reading.guess import Guess
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Result

if TYPE_CHECKING:
    import pandas as pd

    from pattern_bounds.patterns.discover.output.rows import Rows

LearnedFrom = Literal["records", "answers", "labels", "model"]
# A row with a lower confidence may well be misplaced.
DOUBTFUL = 0.8


class NamedTable(Record):
    name: str
    rows: int
    sha256: str


class DiscoveryData(Record):
    sha256: str
    rows: int
    guesses: tuple[Guess, ...]
    tables: tuple[NamedTable, ...] = ()


class Size(Record):
    """So many `patterns` have `size` rows each. `doubtful` of their rows may be misplaced."""

    size: int
    patterns: int
    doubtful: int


class AlignedColumn(Record):
    """`sources` has each table's own columns, by its name. `by` is None if only one has any."""

    column: str
    by: Literal["hand", "name", "content"] | None
    sources: Config


class AnswerCounts(Record):
    same: int
    different: int
    unknown_ids: int
    contradictory: int


class ChangeCounts(Record):
    kept: int
    grown: int
    shrunk: int
    new: int
    merged: int
    split: int
    gone: int


class Weight(Record):
    """What a column adds to a pair's score, beside its two cells. Other terms have no cells."""

    name: str
    left: str | None
    right: str | None
    weight: float | None


class Link(Record):
    left: str
    right: str
    score: float
    answered: bool


class Explanation(Record):
    """The `weights` add up to the `score`. The `chain` leads from one record to the other."""

    left: str
    right: str
    linked: bool
    weights: tuple[Weight, ...]
    score: float
    reason: str
    chain: tuple[Link, ...]


class Discovery(Result):
    """The patterns that were found. `to_frame()` gives the rows, and `to_dict()` the report.

    `certificate` speaks of a score on a new pattern, and not of this partition. The fields with
    defaults are absent from older reports.
    """

    schema_version: Literal[1]
    engine: Literal["discover"]
    delta: float
    data: DiscoveryData
    learned_from: LearnedFrom | None = None
    links: Literal["all", "across", "one-to-one"] = "all"
    alignment: tuple[AlignedColumn, ...] = ()
    answers: AnswerCounts | None = None
    patterns: int
    sizes: tuple[Size, ...]
    confidence_tenths: tuple[int, ...]
    score: Literal["learned", "distance"]
    columns: tuple[str, ...]
    left_out: Config | None = None
    threshold: float
    own_threshold: float
    pairs_scored: int
    held_out: HeldOut | None
    certificate: Certificate | None
    score_is_certified: bool = True
    changes: ChangeCounts | None = None
    questions: int | None = None
    why: Explanation | None = None
    next_command: str | None = None
    audit_command: str
    assumptions: tuple[Assumption, ...]
    warnings: tuple[Notice, ...]
    config: Config

    _rows: Rows | None = PrivateAttr(None)

    def _held_rows(self) -> Rows:
        if self._rows is None:
            raise InputError("A saved report holds no rows. Read the file that --into wrote.")
        return self._rows

    def to_frame(self) -> pd.DataFrame:
        """The rows in their order, with `discovered` and `confidence` added."""
        return self._held_rows().frame()
