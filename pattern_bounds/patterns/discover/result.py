"""The frozen result of `discover`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from pydantic import PrivateAttr

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.model.file import Certificate
from pattern_bounds.reading.guess import Guess
from pattern_bounds.record import Config, Record
from pattern_bounds.report.result import Assumption, Notice, Result

if TYPE_CHECKING:
    import pandas as pd

    from pattern_bounds.patterns.discover.rows import Rows


class DiscoveryData(Record):
    sha256: str
    rows: int
    guesses: tuple[Guess, ...]


class Size(Record):
    """So many `patterns` have `size` rows each. `doubtful` of their rows may be misplaced."""

    size: int
    patterns: int
    doubtful: int


class HeldOut(Record):
    """Seen on the labelled records that the score did not learn from, at their own threshold."""

    records: int
    threshold: float
    bcubed_f1: float
    true_pairs_found: float | None
    true_pairs_reached: float | None


class Discovery(Result):
    """The patterns that were found. `to_frame()` gives the rows, and `to_dict()` the report.

    `certificate` speaks of the model on a new pattern, and not of this partition.
    """

    schema_version: Literal[1]
    engine: Literal["discover"]
    delta: float
    data: DiscoveryData
    patterns: int
    sizes: tuple[Size, ...]
    confidence_tenths: tuple[int, ...]
    score: Literal["learned", "distance"]
    columns: tuple[str, ...]
    threshold: float
    own_threshold: float
    pairs_scored: int
    held_out: HeldOut
    certificate: Certificate | None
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
