"""The parts of a report that only the block and individual engines give."""

from typing import Literal

from pattern_bounds.record import Record


class Part(Record):
    empirical_risk: float
    bound: float


class Parts(Record):
    miss: Part
    false_link: Part


class Observed(Record):
    """Pair precision and recall on the certified data. Null where no pair defines them.

    With `dropped_records`, the precision is too high: links to those records go uncounted.
    """

    pair_precision: float | None
    pair_recall: float | None
    exact: bool
    certified: Literal[False]
    dropped_records: int | None = None


class Sampling(Record):
    """`size` sets were drawn for each of `units` units. `floor` is their least possible loss."""

    size: int
    floor: float
    units: int


class Column(Record):
    """A column that the learned score used, with its weight, or left out, with the reason."""

    name: str
    kind: str
    used: bool
    weight: float | None
    reason: str | None


class PairCounts(Record):
    """What became of the rows of a --pairs file.

    Each row is used, repeated, a self pair, of an unknown id, or across two collections.
    `reversed` counts the used pairs that the file gives in both orders. `to_dropped` counts the
    rows of an unknown id whose record is in the data, but was dropped for having no label.
    """

    sha256: str
    score: str
    rows: int
    used: int
    reversed: int
    repeated: int
    self_pairs: int
    unknown_ids: int
    across_collections: int = 0
    to_dropped: int = 0
