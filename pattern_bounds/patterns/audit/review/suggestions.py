"""Drawn records in, their possible matches out, in an order that owes nothing to the matcher."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process, utils

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.audit.folder.plan import Draw
from pattern_bounds.patterns.audit.folder.store import Store
from pattern_bounds.patterns.audit.inference.candidates import Links
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.limits import MAX_WORKSHEET_ROWS
from pattern_bounds.patterns.matching.local.search.look_alikes import LookAlikes
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import Table

Records: TypeAlias = Table | Store

WHOLE_CLUSTER = 100
SCORED_NEIGHBOURS = 5
# Where a cluster is too large to list, the scores and the search each go this deep instead.
IN_PLACE_OF_A_CLUSTER = 20
CHARACTERS_COMPARED = 200


@dataclass(frozen=True)
class MatchSources:
    """Where possible matches come from."""

    clusterings: Sequence[Clustering]
    links: Links | None
    search: LookAlikes | None
    look_alikes: int
    list_up_to: int


def text_search(records: Records, features: Sequence[str]) -> LookAlikes:
    from pattern_bounds.patterns.matching.local.search.columns import searched_columns

    if isinstance(records, Store):
        frame = pd.DataFrame({name: records.text(name) for name in features}, dtype=object)
        records = read_table(frame, ReadingOptions(index_column="keep", extra_rows="keep"))
    return LookAlikes(*searched_columns(records, features))


def suggest(
    drawn: Ints, leads: MatchSources, records: Records, features: Sequence[str]
) -> list[Draw]:
    rows = np.unique(drawn)
    found: dict[int, set[int]] = {row: set() for row in rows.tolist()}
    cut: dict[int, list[Clustering]] = {}
    times = dict(zip(found, np.bincount(np.searchsorted(rows, drawn)).tolist(), strict=True))
    for clustering in leads.clusterings:
        whole = clustering.size_at(rows) <= leads.list_up_to
        _check_rows(int(clustering.size_at(rows[whole]).sum()))
        for row, members in zip(rows[whole].tolist(), clustering.around(rows[whole]), strict=True):
            found[row].update(members.tolist())
        for row in rows[~whole].tolist():
            cut.setdefault(row, []).append(clustering)
    if leads.links is not None:
        for row, others in _by_score(leads.links, rows, records.rows).items():
            depth = IN_PLACE_OF_A_CLUSTER if row in cut else SCORED_NEIGHBOURS
            found[row].update(others[:depth].tolist())
    if leads.search is not None:
        deep = max(leads.look_alikes, IN_PLACE_OF_A_CLUSTER)
        for some, depth in ((sorted(found.keys() - cut), leads.look_alikes), (sorted(cut), deep)):
            alike = leads.search.of(np.array(some), usual=depth) if some else []
            for row, others in zip(some, alike, strict=True):
                found[row].update(others.tolist())
    _check_rows(sum(times[row] * len(others | {row}) for row, others in found.items()))
    ordered = _by_likeness(found, records, features)
    draws = {
        row: Draw(
            record=row,
            suggested=tuple(others.tolist()),
            cut=_inside(cut[row], row, others) if row in cut else None,
        )
        for row, others in ordered.items()
    }
    return [draws[row] for row in drawn.tolist()]


def _inside(clusterings: Sequence[Clustering], row: int, others: Ints) -> int:
    return min(int((one.of_record[others] == one.of_record[row]).sum()) for one in clusterings)


def _check_rows(count: int) -> None:
    if count > MAX_WORKSHEET_ROWS:
        raise InputError(
            f"The worksheet would have more than {MAX_WORKSHEET_ROWS:,} rows, the limit. Lower "
            "--size, --look-alikes or --list-up-to."
        )


def _by_score(links: Links, rows: Ints, records: int) -> dict[int, Ints]:
    """Each row's scored neighbours, best first."""
    is_drawn = np.zeros(records, dtype=bool)
    is_drawn[rows] = True
    left, right = is_drawn[links.left], is_drawn[links.right]
    own = np.append(links.left[left], links.right[right])
    other = np.append(links.right[left], links.left[right])
    order = np.lexsort((other, -np.append(links.scores[left], links.scores[right]), own))
    groups = np.split(other[order], np.searchsorted(own[order], rows[1:]))
    return dict(zip(rows.tolist(), groups, strict=True))


def _by_likeness(
    found: Mapping[int, set[int]], records: Records, features: Sequence[str]
) -> dict[int, Ints]:
    """Ties are shuffled, since a file is often sorted by the matcher's clusters."""
    pairs = [(row, other) for row, others in found.items() for other in others - {row}]
    own, other = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    needed, places = np.unique(np.append(own, other), return_inverse=True)
    likeness = np.zeros(len(pairs))
    for name in features if pairs else ():
        likeness += _likeness(records.text(name, needed), *np.split(places, 2))
    shuffled = np.array([zlib.crc32(repr(pair).encode()) for pair in pairs])
    order = np.lexsort((other, shuffled, -likeness, own))
    groups = np.split(other[order], np.searchsorted(own[order], list(found)[1:]))
    return dict(zip(found, groups, strict=True))


def _likeness(cells: Texts, first: Ints, second: Ints) -> Floats:
    """From 0 to 1, and a half where a cell is empty."""
    plain = np.array([utils.default_process(cell[:CHARACTERS_COMPARED]) for cell in cells], object)
    scores = process.cpdist(plain[first], plain[second], scorer=fuzz.token_sort_ratio) / 100
    return np.where((plain[first] == "") | (plain[second] == ""), 0.5, scores)
