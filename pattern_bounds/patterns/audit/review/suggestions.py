"""Records in, their possible matches out, in an order that owes nothing to the matcher."""

import threading
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Self

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.plan import AuditPlan, Draw
from pattern_bounds.patterns.audit.folder.store import Store
from pattern_bounds.patterns.audit.inference.candidates import ScoredLinks
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.limits import MAX_WORKSHEET_ROWS
from pattern_bounds.patterns.audit.review.look_alikes import LookAlikeSearch
from pattern_bounds.reading.table import Table

WHOLE_CLUSTER = 100
SCORED_NEIGHBOURS = 5
# Where a cluster is too large to list, the scores and the search each go this deep instead.
IN_PLACE_OF_A_CLUSTER = 20


class Suggester:
    """Lists every candidate's cluster, the best scored pairs, and what the search finds."""

    def __init__(
        self,
        plan: AuditPlan,
        records: Table | Store,
        clusterings: Sequence[Clustering],
        links: ScoredLinks | None,
    ) -> None:
        self._plan, self._records = plan, records
        self._clusterings, self._links = clusterings, links
        self._neighbours: dict[int, list[int]] = {}
        self._threads = threading.RLock()

    @classmethod
    def of(cls, folder: Folder) -> Self:
        candidates, against = folder.store.clusterings
        clusterings = candidates + ([] if against is None else [against])
        return cls(folder.plan, folder.store, clusterings, folder.store.links())

    def draws(self, drawn: Ints, chance: Floats, earlier: Sequence[Draw] = ()) -> list[Draw]:
        lists, cuts = self._lists(np.unique(drawn), self._plan.config.look_alikes)
        check_rows(sum(1 + len(lists[row]) for row in drawn.tolist()))
        asked = {frozenset((one.record, row)) for one in earlier for row in one.suggested}
        draws = []
        for record in drawn.tolist():
            pairs = {row: frozenset((record, row)) for row in lists[record]}
            draws.append(
                Draw(
                    record=record,
                    chance=float(chance[record]),
                    suggested=tuple(pairs),
                    asked_before=tuple(row for row, pair in pairs.items() if pair in asked),
                    cut=cuts.get(record),
                )
            )
            asked.update(pairs.values())
        return draws

    def neighbours(self, matches: Ints) -> dict[int, list[int]]:
        """Shorter lists than a drawn record's, since a cluster's members share their neighbours."""
        with self._threads:
            if new := sorted(set(matches.tolist()) - self._neighbours.keys()):
                depth = (self._plan.config.look_alikes + 1) // 2
                self._neighbours |= self._lists(np.array(new), depth)[0]
            return {row: self._neighbours[row] for row in matches.tolist()}

    @staticmethod
    def merged(lists: Iterable[Sequence[int]], without: Collection[int]) -> list[int]:
        """The first of each list, then the second of each, and so on."""
        rows = dict.fromkeys(row for place in zip_longest(*lists) for row in place)
        return [row for row in rows if row is not None and row not in without]

    def find(self, text: str, most: int) -> list[int]:
        with self._threads:
            return self._search.find(text, most)

    def warm_up(self) -> None:
        if self._plan.config.look_alikes:
            self.find("", 1)

    @cached_property
    def _search(self) -> LookAlikeSearch:
        return LookAlikeSearch(self._plan, self._records)

    def _lists(self, rows: Ints, depth: int) -> tuple[dict[int, list[int]], dict[int, int]]:
        """Each row's list, and how many of it come from a cluster that was too large, if any."""
        found: dict[int, set[int]] = {row: set() for row in rows.tolist()}
        cut: dict[int, list[Clustering]] = {}
        for clustering in self._clusterings:
            whole = clustering.size_at(rows) <= self._plan.config.list_up_to
            check_rows(int(clustering.size_at(rows[whole]).sum()))
            for row, members in zip(
                rows[whole].tolist(), clustering.around(rows[whole]), strict=True
            ):
                found[row].update(members.tolist())
            for row in rows[~whole].tolist():
                cut.setdefault(row, []).append(clustering)
        if self._links is not None:
            for row, others in _by_score(self._links, rows, self._records.rows).items():
                found[row].update(
                    others[: IN_PLACE_OF_A_CLUSTER if row in cut else SCORED_NEIGHBOURS].tolist()
                )
        depths = {
            row: max(depth, IN_PLACE_OF_A_CLUSTER) if depth and row in cut else depth
            for row in found
        }
        lists = self._search.lists(found, depths)
        return lists, {row: _inside(ones, row, lists[row]) for row, ones in cut.items()}


def _inside(clusterings: Sequence[Clustering], row: int, others: list[int]) -> int:
    return min(int((one.of_record[others] == one.of_record[row]).sum()) for one in clusterings)


def check_rows(count: int) -> None:
    if count > MAX_WORKSHEET_ROWS:
        raise InputError(
            f"The worksheet would have more than {MAX_WORKSHEET_ROWS:,} rows, the limit. Lower "
            "--size, --look-alikes or --list-up-to."
        )


def _by_score(links: ScoredLinks, rows: Ints, records: int) -> dict[int, Ints]:
    """Each row's scored neighbours, best first."""
    is_drawn = np.zeros(records, dtype=bool)
    is_drawn[rows] = True
    left, right = is_drawn[links.left], is_drawn[links.right]
    own = np.append(links.left[left], links.right[right])
    other = np.append(links.right[left], links.left[right])
    order = np.lexsort((other, -np.append(links.scores[left], links.scores[right]), own))
    groups = np.split(other[order], np.searchsorted(own[order], rows[1:]))
    return dict(zip(rows.tolist(), groups, strict=True))
