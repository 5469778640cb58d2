"""Records in, their look-alikes out, by comparing every record: whole, and in each column."""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.audit.review.list_length import BACKGROUND_RANK, Shortlist, chosen
from pattern_bounds.patterns.matching.search.nearest import NearestRecords
from pattern_bounds.threads import FOR_TABLES, in_threads, slices

ROWS_AT_ONCE = 16
COLUMNS_SHARE = 0.25
# A record is also as alike as its likeness to one of these nearest, times theirs.
STEPPING_STONES = 8
LEAST_TO_STEP_ON = 0.4
# A column singles out the records that are this alike in it, and well ahead of the next few.
BY_COLUMN, LEAST_IN_COLUMN, LEAST_AHEAD = 6, 0.6, 0.15


class ExactSearch:
    """Searches these `rows` of the data, which rise."""

    def __init__(self, cells: Mapping[str, Texts], tables: Ints, rows: Ints) -> None:
        self._nearest, self._tables, self._rows = NearestRecords(cells, tables), tables, rows
        self._filled = np.array([column != "" for column in cells.values()]).sum(axis=0)
        self._deep = shortlist_length(tables)

    def find(self, text: str, most: int) -> list[int]:
        rows: list[int] = self._rows[self._nearest.find(text, most)].tolist()
        return rows

    def lists(
        self, given: Mapping[int, Collection[int]], depths: Mapping[int, int]
    ) -> Iterator[tuple[int, list[int]]]:
        asked = list(given)
        for part in slices(len(asked), ROWS_AT_ONCE):
            rows = np.searchsorted(self._rows, asked[part])
            hits = self._hits(rows, max(depths[row] for row in asked[part]))
            extras = [self._inside(given[row]) for row in asked[part]]
            others = [
                np.array([*{**one, **dict.fromkeys(more, 0)}], np.intp)
                for one, more in zip(hits, extras, strict=True)
            ]
            alike = self._likeness(rows, others, [len(one) for one in hits])
            for at, row in enumerate(asked[part]):
                scores, listed = self._listed(
                    rows[at], hits[at], others[at], alike[at], depths[row]
                )
                # A scored pair may cross collections, and is then listed last.
                yield (
                    row,
                    in_order(row, {one: scores.get(one, -1) for one in (*listed, *given[row])}),
                )

    def _inside(self, rows: Collection[int]) -> list[int]:
        """The places of those that this index holds."""
        wanted = np.array(sorted(rows), np.intp)
        places = np.minimum(np.searchsorted(self._rows, wanted), len(self._rows) - 1)
        found: list[int] = places[self._rows[places] == wanted].tolist()
        return found

    def _hits(self, rows: Ints, depth: int) -> list[dict[int, float]]:
        """Each row's shortlist, with how far some column alone puts each ahead of the rest."""
        hits: list[dict[int, float]] = [{} for _ in rows]
        if not depth:
            return hits
        positions, others, _ = self._nearest.of(rows, max(self._deep, 2 * depth))
        for position, other in zip(positions.tolist(), others.tolist(), strict=True):
            hits[position][other] = 0.0
        by_column = partial(self._nearest.of, rows, BY_COLUMN)
        for positions, others, alike in in_threads(by_column, self._nearest.names, FOR_TABLES):
            ranked = pd.Series(alike).groupby([positions, self._tables[others]])
            last = np.where(ranked.transform("size") < BY_COLUMN, 0, ranked.transform("min"))
            ahead = np.where(
                (alike > LEAST_IN_COLUMN) & (alike - last > LEAST_AHEAD), alike - last, 0
            )
            for position, other, lead in zip(
                *(a[ahead > 0].tolist() for a in (positions, others, ahead)), strict=True
            ):
                hits[position][other] = max(hits[position].get(other, 0.0), lead)
        return hits

    def _listed(
        self, own: int, hits: Mapping[int, float], others: Ints, likeness: Floats, depth: int
    ) -> tuple[dict[int, float], list[int]]:
        """A score to sort the `others` by, which begin with the `hits`, and the hits to list."""
        order = np.argsort(-likeness[: len(hits)], kind="stable")
        leads = np.array(list(hits.values()))[order]
        by_one_column = (leads + likeness[order]) * (leads > 0)
        unrelated = len(self._rows) - 1 - len(hits) if len(hits) < self._deep else 0
        shortlist = Shortlist(
            likeness[order], self._tables[others[order]], by_one_column, unrelated
        )
        listed, ends = chosen(shortlist, int(self._tables[own]), depth)
        # By the margin over its own table's last row, so that every table's best come early.
        margins = likeness - [ends.get(table, 0) for table in self._tables[others].tolist()]
        scores = dict(zip(self._rows[others].tolist(), margins.tolist(), strict=True))
        return scores, self._rows[others[order[listed]]].tolist()

    def _likeness(
        self, rows: Ints, others: Sequence[Ints], searched: Sequence[int]
    ) -> list[Floats]:
        """From 0 to 1. Only the first `searched`, which no candidate supplied, are stepped on."""
        similarity, counts = self._nearest.similarity, [len(some) for some in others]
        left, right = np.repeat(rows, counts), np.concatenate(others)
        columns = sum(similarity(left, right, name) ** 2 for name in self._nearest.names)
        direct = (1 - COLUMNS_SHARE) * similarity(left, right)
        direct += COLUMNS_SHARE * columns / np.maximum(self._filled[left], 1)
        starts, stones, targets = np.cumsum([0, *counts]), [left[:0]], [left[:0]]
        for start, count, usable in zip(starts, counts, searched, strict=False):
            best = (
                start + np.argsort(-direct[start : start + usable], kind="stable")[:STEPPING_STONES]
            )
            best = best[direct[best] >= LEAST_TO_STEP_ON]
            stones.append(np.repeat(best, count))
            targets.append(np.tile(start + np.arange(count), len(best)))
        stone, target = np.concatenate(stones), np.concatenate(targets)
        np.maximum.at(direct, target, direct[stone] * similarity(right[stone], right[target]))
        return np.split(direct, starts[1:-1])


def shortlist_length(tables: Ints) -> int:
    """In each table."""
    return BACKGROUND_RANK // min(len(np.unique(tables)), 10) + 10


def in_order(row: int, scores: Mapping[int, float]) -> list[int]:
    """Ties are shuffled, since a file is often sorted by the matcher's clusters."""
    return sorted(
        scores.keys() - {row},
        key=lambda other: (-round(scores[other], 5), zlib.crc32(f"{row} {other}".encode()), other),
    )
