"""Settled clusters in; how many of their matches the lists barely reached, or did not, out.

No proof covers a match that nobody saw. But if matches still turn up where the lists end, more
probably lie beyond.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pattern_bounds.patterns.audit.inference.components import Component

END_OF_A_LIST = 2
# Fewer may be chance. On the benchmarks' sets, lists that hold 99% stay below this share.
LEAST_COUNT = 5
LEAST_SHARE = 0.01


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
        within: dict[int, set[int]] = {}
        for review in component.reviews:
            if review.done:
                within.setdefault(review.record, {review.record}).update(
                    review.listed[:-END_OF_A_LIST]
                )
        lists = list(within.values())
        if component.members <= component.followed:
            # Every match's neighbours were listed, so one list may make up for another.
            lists = [set().union(*lists)]
        matches += len(lists) * (len(component.members) - 1)
        at_the_end += sum(len(component.members - rows) for rows in lists)
    return ListCoverage(matches, at_the_end)
