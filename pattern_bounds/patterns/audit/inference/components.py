"""Partial reviews in, the true clusters that they settle out: Theorem 6 of docs/theory/audit.md."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from pattern_bounds.patterns.audit.inference.clustering import ClusterSample

Rows = frozenset[int]


@dataclass(frozen=True)
class Review:
    """What one file says of one draw. A `listed` row that has no mark is unknown.

    `followed` are the records whose own neighbours are among those listed.
    """

    draw: int
    record: int
    file: str
    listed: tuple[int, ...] = ()
    same: Rows = frozenset()
    different: Rows = frozenset()
    unsure: Rows = frozenset()
    done: bool = False
    followed: Rows = frozenset()

    @property
    def is_blank(self) -> bool:
        return not (self.done or self.same or self.different or self.unsure)


@dataclass(frozen=True, eq=False)
class Component:
    """Records that confirmed matches join, with the reviews of draws among them.

    `rejected` were told apart from some member. A member among them is a disagreement.
    """

    members: Rows
    reviews: tuple[Review, ...]
    rejected: Rows
    unresolved: Rows

    @property
    def is_done(self) -> bool:
        return any(review.done for review in self.reviews)

    @property
    def is_unsure(self) -> bool:
        return any(review.unsure for review in self.reviews)

    @property
    def disputed(self) -> Rows:
        return self.members & self.rejected

    @property
    def is_whole(self) -> bool:
        """Whether it is taken for a true cluster. If not, its draws count as skipped."""
        return self.is_done and not self.disputed and not self.unresolved

    @property
    def followed(self) -> Rows:
        own = (one.followed | ({one.record} if one.done else set()) for one in self.reviews)
        return frozenset().union(*own)


class JoinedReviews:
    def __init__(self, reviews: Iterable[Review]) -> None:
        self.reviews = sorted((one for one in reviews if not one.is_blank), key=lambda r: r.draw)
        joined = DisjointSet()
        self._rejected_by: dict[int, set[int]] = defaultdict(set)
        for review in self.reviews:
            for row in (review.record, *review.same):
                joined.add(row)
                joined.merge(review.record, row)
            for row in review.different:
                self._rejected_by[row].add(review.record)
        groups = defaultdict(list)
        for review in self.reviews:
            groups[joined[review.record]].append(review)
        self.components = [
            self._component(frozenset(joined.subset(root)), group) for root, group in groups.items()
        ]
        self._of_record = {row: one for one in self.components for row in one.members}

    def around(self, record: int) -> Component:
        return self._of_record.get(record) or self._component(frozenset([record]), [])

    def is_known(self, record: int) -> bool:
        return record in self._of_record and self._of_record[record].is_whole

    @property
    def largest(self) -> int:
        """The most records that undisputed marks put in one cluster, be it finished or not."""
        return max((len(one.members) for one in self.components if not one.disputed), default=0)

    def standing(self, max_size: int | None) -> int | None:
        """B, unless the marks refute it."""
        return None if max_size is None or self.largest > max_size else max_size

    def _component(self, members: Rows, reviews: Sequence[Review]) -> Component:
        rejected = frozenset().union(
            *(review.different for review in reviews),
            *(self._rejected_by.get(row, ()) for row in members),
        )
        begun = (one for one in reviews if one.done or one.same or one.followed)
        listed = frozenset().union(*(one.listed for one in begun))
        # A doubt stands though another copy has an answer: nothing says which is the later.
        unsure = frozenset().union(*(review.unsure for review in reviews))
        return Component(members, tuple(reviews), rejected, listed - members - rejected | unsure)

    def sample(self, drawn: Sequence[int], open_ended: bool) -> ClusterSample:
        """A draw counts as reviewed if its record is in a whole component, and else as skipped."""
        whole = (one for one in self.components if one.is_whole)
        cluster: Mapping[int, int] = {r: at for at, one in enumerate(whole) for r in one.members}
        of_draw = [cluster.get(record, -1) for record in drawn]
        if open_ended:
            # The sample ends where the reviewer stopped. A far later draw that happens to be known
            # must not turn all those before it into skipped ones.
            end = max((review.draw for review in self.reviews if review.done), default=0)
            while end < len(of_draw) and of_draw[end] >= 0:
                end += 1
            del of_draw[end:]
        members = sorted(cluster)
        arrays = members, [cluster[row] for row in members], of_draw
        return ClusterSample(*(np.array(values, dtype=np.intp) for values in arrays))
