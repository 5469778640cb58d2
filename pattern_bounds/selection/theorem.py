"""The value of a published theorem, term by term, as an engine hands it to its report."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Theorem:
    """A bound term by term. With no terms the theorem does not apply, and `note` says why.

    `proven` says that the mathematical conditions hold, given the run's assumptions.
    """

    id: str
    terms: Mapping[str, float] = field(default_factory=dict)
    proven: bool = False
    note: str = ""
    blocks: int | None = None
    length: int | None = None

    @property
    def value(self) -> float | None:
        return sum(self.terms.values()) if self.terms else None
