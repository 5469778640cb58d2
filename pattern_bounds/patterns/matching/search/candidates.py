"""Prepared records in, candidate pairs out: each record with its nearest in each table."""

from collections.abc import Iterator

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.batches import pairs_within
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords
from pattern_bounds.patterns.matching.search.keys import BlockingKeys
from pattern_bounds.patterns.matching.search.points import near_points

# Small tables can afford more neighbours.
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS, PAIRS_AFFORDED = 5, 24, 120_000
# The keys rank neighbours roughly, so this many times more are ranked by the whole record.
SHORTLIST = 2


def candidate_pairs(records: PreparedRecords, comparer: Comparer) -> tuple[Ints, Ints]:
    """Sorted and distinct, with left < right. Each pair may be linked."""
    count = int(np.clip(PAIRS_AFFORDED // len(records), FEWEST_NEIGHBOURS, MOST_NEIGHBOURS))
    sizes = np.bincount(records.collections)
    collections = Runs(np.cumsum(sizes) - sizes, sizes)
    found = list(pairs_within(collections[sizes <= 2 * count]))
    searched = np.flatnonzero(sizes[records.collections] > 2 * count)
    if len(searched):
        found += _searched(records, comparer, searched, count)
    left, right = (
        np.concatenate([np.zeros(0, dtype=np.int64), *(pairs[end] for pairs in found)])
        for end in (0, 1)
    )
    allowed = records.may_link(left, right)
    return distinct_pairs(left[allowed], right[allowed], len(records))


def distinct_pairs(left: Ints, right: Ints, records: int) -> tuple[Ints, Ints]:
    keys = np.minimum(left, right).astype(np.int64) * records + np.maximum(left, right)
    keys.sort()
    return np.divmod(keys[np.diff(keys, prepend=-1) != 0], records)


def _searched(
    records: PreparedRecords, comparer: Comparer, members: Ints, count: int
) -> Iterator[tuple[Ints, Ints]]:
    """Of identical records only the first is searched, and its copies take its neighbours."""
    alike = [codes[members] for codes in (records.contents, records.tables, records.collections)]
    starts = np.flatnonzero(np.r_[True, np.any([np.diff(codes) != 0 for codes in alike], axis=0)])
    firsts, copies = members[starts], np.ones(len(records), dtype=np.int64)
    copies[firsts] = np.diff(starts, append=len(members))
    keys = BlockingKeys(records, comparer)
    for left, right in _neighbours(records, comparer, keys, firsts, count):
        pair, copy = Runs(left, copies[left]).members()
        yield copy, right[pair] + (copy - left[pair]) % copies[right[pair]]
    first, copy = Runs(firsts + 1, copies[firsts] - 1).members()
    yield firsts[first], copy


def _neighbours(
    records: PreparedRecords, comparer: Comparer, keys: BlockingKeys, members: Ints, count: int
) -> Iterator[tuple[Ints, Ints]]:
    if records.links != "all":
        tables = records.tables[members]
        for table in np.unique(tables):
            asking, among = members[tables != table], members[tables == table]
            yield _best(comparer, *keys.nearest(asking, among, SHORTLIST * count), count)
            yield from near_points(records, asking, among, count)
        return
    yield from near_points(records, members, members, count)
    while len(members) > 1:
        left, right = keys.nearest(members, members, SHORTLIST * count + 1)
        left, right = _best(comparer, left[left != right], right[left != right], count)
        yield left, right
        # A tight clump fills its members' lists, and so is cut off from the rest of its cluster.
        # Its first member is before all its neighbours: such records meet in a further turn.
        full = np.bincount(left[left < right], minlength=len(records))[members] == count
        members = members[full] if full.mean() < 0.5 else members[:0]


def _best(comparer: Comparer, left: Ints, right: Ints, count: int) -> tuple[Ints, Ints]:
    order = np.lexsort((right, -comparer.cosines(left, right), left))
    left, right = left[order], right[order]
    kept = np.arange(len(left)) - np.searchsorted(left, left) < count
    return left[kept], right[kept]
