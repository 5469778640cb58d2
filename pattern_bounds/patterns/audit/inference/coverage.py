"""Settled clusters in; how many of their matches the lists barely reached, or did not, out.

No proof covers a match that nobody saw. But if matches still turn up where the lists end, more
probably lie beyond.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pattern_bounds.patterns.audit.inference.components import Component

END_OF_A_LIST = 2
# Fewer may be chance, and a smaller share moves recall by less than a bound's margin.
LEAST_COUNT = 4
LEAST_SHARE = 0.04


@dataclass(frozen=True)
class ListCoverage:
    """`at_the_end` of the `matches` were among the last rows of their lists, or in none."""

    matches: int
    at_the_end: int

    @property
    def is_short(self) -> bool:
        return self.at_the_end >= max(LEAST_COUNT, LEAST_SHARE * self.matches)


def list_coverage(components: Sequence[Component]) -> ListCoverage:
    matches = at_the_end = 0
    for component in components:
        if not component.is_whole:
            continue
        done = [review for review in component.reviews if review.done]
        found = component.members - {review.record for review in done[:1]}
        within = {row for review in done for row in review.listed[:-END_OF_A_LIST]}
        matches += len(found)
        at_the_end += len(found - within)
    return ListCoverage(matches, at_the_end)
