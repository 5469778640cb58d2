"""Prepared records in, candidate pairs out: each record with its nearest in each table."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, starmap

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.data.batches import pairs_within
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords
from pattern_bounds.patterns.matching.search.keys import BlockingKeys
from pattern_bounds.patterns.matching.search.points import near_points
from pattern_bounds.patterns.matching.search.term_pairs import TermPairs
from pattern_bounds.patterns.matching.workers import THREADS, Workers
from pattern_bounds.threads import slices

# From the records that ask and those that they search among, the pairs found.
Search = Callable[[Ints, Ints], tuple[Ints, Ints]]

# Small tables can afford more neighbours.
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS, PAIRS_AFFORDED = 5, 24, 120_000
# The keys rank neighbours roughly, so this many times more are ranked by the whole record.
SHORTLIST = 2
# Above this many records, pairs of words are the keys.
LARGE = 30_000
# Cells of up to this many words each hold one fact, and then those keys rank well enough.
FEW_WORDS = 4
PAIRS_AT_ONCE = 2**18


def candidate_pairs(
    records: PreparedRecords, comparer: Comparer, workers: Workers = THREADS
) -> Ints:
    """Sorted, distinct keys: left × records + right, with left < right. Each may be linked."""
    count = int(np.clip(PAIRS_AFFORDED // len(records), FEWEST_NEIGHBOURS, MOST_NEIGHBOURS))
    sizes = np.bincount(records.collections)
    collections = Runs(np.cumsum(sizes) - sizes, sizes)
    found = pairs_within(collections[sizes <= 2 * count])
    if len(searched := np.flatnonzero(sizes[records.collections] > 2 * count)):
        found = chain(found, _searched(records, comparer, workers, searched, count))

    def keys_of(left: Ints, right: Ints) -> Ints:
        keys = np.minimum(left, right).astype(np.int64) * len(records) + np.maximum(left, right)
        # The search itself keeps within collections, but for a clash of hashes.
        return keys[records.may_link(left, right)]

    keys = np.concatenate([np.zeros(0, dtype=np.int64), *starmap(keys_of, found)])
    keys.sort()
    return keys[np.diff(keys, prepend=-1) != 0]


def _searched(
    records: PreparedRecords, comparer: Comparer, workers: Workers, members: Ints, count: int
) -> Iterator[tuple[Ints, Ints]]:
    """Of identical records only the first is searched, and its copies take its neighbours."""
    alike = (codes[members] for codes in (records.contents, records.tables, records.collections))
    starts = np.flatnonzero(np.r_[True, np.any([np.diff(codes) != 0 for codes in alike], axis=0)])
    firsts, copies = members[starts], np.ones(len(records), dtype=np.int32)
    copies[firsts] = np.diff(starts, append=len(members))
    nearest = _search(records, comparer, workers, firsts, count)

    def of_copies(left: Ints, right: Ints) -> tuple[Ints, Ints]:
        pair, copy = Runs(left, copies[left]).members()
        return copy, right[pair] + (copy - left[pair]) % copies[right[pair]]

    for left, right in _neighbours(records, nearest, firsts, count):
        for some in slices(len(left), PAIRS_AT_ONCE):
            yield of_copies(left[some], right[some])
    first, copy = Runs(firsts + 1, copies[firsts] - 1).members()
    yield firsts[first], copy


def _search(
    records: PreparedRecords, comparer: Comparer, workers: Workers, members: Ints, count: int
) -> Search:
    keys: BlockingKeys | TermPairs
    if len(records) <= LARGE:
        keys = BlockingKeys(records, comparer)
    else:
        has_prose = any(field.mean_words > FEW_WORDS for field in records.fields)
        keys = TermPairs(records, comparer, members, thorough=has_prose)
        if not has_prose:
            return partial(keys.nearest, count=count, workers=workers)

    def nearest(asking: Ints, among: Ints) -> tuple[Ints, Ints]:
        shortlist = SHORTLIST * count + (records.links == "all")
        left, right = keys.nearest(asking, among, shortlist, workers)
        left, right = left[left != right], right[left != right]
        return _best(left, right, comparer.cosines(left, right, workers), count)

    return nearest


def _neighbours(
    records: PreparedRecords, nearest: Search, members: Ints, count: int
) -> Iterator[tuple[Ints, Ints]]:
    if records.links != "all":
        tables = records.tables[members]
        for table in np.unique(tables):
            asking, among = members[tables != table], members[tables == table]
            yield nearest(asking, among)
            yield from near_points(records, asking, among, count)
        return
    yield from near_points(records, members, members, count)
    while len(members) > 1:
        left, right = nearest(members, members)
        yield left, right
        # A tight clump fills its members' lists, and so is cut off from the rest of its cluster.
        # Its first member is before all its neighbours: such records meet in a further turn.
        full = np.bincount(left[left < right], minlength=len(records))[members] == count
        members = members[full] if full.mean() < 0.5 else members[:0]


def _best(left: Ints, right: Ints, cosines: Floats, count: int) -> tuple[Ints, Ints]:
    order = np.lexsort((right, -cosines, left))
    left, right = left[order], right[order]
    kept = np.arange(len(left)) - np.searchsorted(left, left) < count
    return left[kept], right[kept]
