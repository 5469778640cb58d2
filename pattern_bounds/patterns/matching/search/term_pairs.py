"""A large table's records in, those that share pairs of their rarest words out.

Among a million records every 3-gram is common, and so are most words, but two words together are
rare. Each record visits a fixed number of holders, so a common value costs no more than another.
"""

from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.matching.features.comparisons import Comparer
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords
from pattern_bounds.patterns.matching.workers import Workers
from pattern_bounds.threads import as_ready, slices

# This many of a record's terms are paired. With no more than a few words, 3-grams fill the rest.
PAIRED_TERMS, FEW_WORDS = 7, 3
# A record starts on no further key after this many visits.
VISITS, THOROUGH_VISITS = 40, 200
# A word with more holders is no key. Of a common key's, a record visits those in a window round it.
MOST_HOLDERS, WINDOW = 127, 15
# A shared key is worth the base and 1/sqrt(the other holders visited). Any neighbour but the best
# needs the least: two keys, or one with at most three holders.
BASE_WORTH, LEAST_WORTH = 0.15, 0.8
# An entry packs a record, the size of one of its keys, and where its window of holders begins.
SIZE_BITS, START_BITS = 7, 31
RECORD_BITS = 63 - SIZE_BITS - START_BITS
WORTH_BITS, WORTH_UNIT = 16, 64
RECORDS_AT_ONCE, KEYS_AT_ONCE = 2**12, 2**17


class TermPairs:
    """An inverted index of the keys that two or more `members` hold."""

    def __init__(
        self, records: PreparedRecords, comparer: Comparer, members: Ints, thorough: bool
    ) -> None:
        self._records = len(records)
        self._budget = THOROUGH_VISITS if thorough else VISITS
        # Across tables, a window would hold a record's own table, and runners-up are learned from.
        is_wide = thorough or records.links != "all"
        self._least = 0.0 if is_wide else LEAST_WORTH
        self._window = MOST_HOLDERS if is_wide else WINDOW
        most = len(members) * PAIRED_TERMS * (PAIRED_TERMS - 1) // 2 + comparer.words.holds.nnz
        keys, end = np.empty(most, dtype=np.int64), 0
        sizes, chunks = np.bincount(records.collections), slices(len(members), RECORDS_AT_ONCE)
        for part in as_ready(lambda some: _keys(records, comparer, sizes, members[some]), chunks):
            keys[end : end + len(part)], end = part, end + len(part)
        keys[:end].sort()
        cuts = np.unique(keys[:end].searchsorted(keys[:end:KEYS_AT_ONCE] & -1 << RECORD_BITS))
        holders, end, parts = np.empty(end, dtype=np.int32), 0, np.split(keys[:end], cuts[1:])
        # The entries take the place of keys that have been read, which halves the memory.
        for own, entries in as_ready(lambda part: _entries(part, self._window), parts):
            holders[end : end + len(own)], keys[end : end + len(own)] = own, entries + end
            end += len(own)
        self._holders, self._entries = holders[:end], keys[:end]
        self._entries.sort()

    def nearest(self, asking: Ints, among: Ints, count: int, workers: Workers) -> tuple[Ints, Ints]:
        """Up to `count` of `among` for each of `asking`, and never itself."""
        allowed = np.zeros(self._records, dtype=bool)
        allowed[among] = True
        parts = [asking[some] for some in slices(len(asking), RECORDS_AT_ONCE)]
        found = workers.map(TermPairs._nearest, self, parts, allowed, count)
        left, right = zip((self._holders[:0],) * 2, *found, strict=True)
        return np.concatenate(left), np.concatenate(right)

    def _nearest(self, allowed: Bools, count: int, asking: Ints) -> tuple[Ints, Ints]:
        visits = self._visits(asking)
        visits.sort()
        firsts = _firsts(visits >> WORTH_BITS)
        worth = np.add.reduceat(visits & (1 << WORTH_BITS) - 1, firsts)
        asker, other = _split(visits[firsts] >> WORTH_BITS, RECORD_BITS)
        top = (1 << WORTH_BITS) - 1
        ranked = (asker << WORTH_BITS | top - np.minimum(worth, top)) << RECORD_BITS | other
        is_other = allowed[other] & (other != asking[asker])
        ranked, kept = ranked[is_other], worth[is_other] >= self._least * WORTH_UNIT
        firsts = _firsts(ranked >> WORTH_BITS + RECORD_BITS)
        ranked = np.sort(np.r_[ranked[kept], np.minimum.reduceat(ranked, firsts)])
        ranked = ranked[_firsts(ranked)]
        firsts = _firsts(ranked >> WORTH_BITS + RECORD_BITS)
        best = Runs(firsts, np.minimum(np.diff(firsts, append=len(ranked)), count)).members()[1]
        rest, other = _split(ranked[best], RECORD_BITS)
        return asking[rest >> WORTH_BITS].astype(np.int32), other.astype(np.int32)

    def _visits(self, asking: Ints) -> Ints:
        """For each visit, packed: the asker's position, the holder, and what their key is worth."""
        first, last = (
            self._entries.searchsorted(end << SIZE_BITS + START_BITS)
            for end in (asking, asking + 1)
        )
        own = Runs(first, last - first)
        asker, places = own.members()
        rest, starts = _split(self._entries[places], START_BITS)
        sizes = np.minimum(rest & (1 << SIZE_BITS) - 1, self._window)
        # A record's entries are in order of size, so it spends its visits on the rarest keys.
        spent = np.r_[0, np.cumsum(sizes - 1)]
        before = spent[np.cumsum(own.sizes) - own.sizes]
        kept = np.flatnonzero(spent[:-1] - before[asker] < self._budget)
        asker, starts, sizes = asker[kept], starts[kept], sizes[kept]
        worth = (WORTH_UNIT * (BASE_WORTH + np.maximum(sizes - 1, 1) ** -0.5)).astype(np.int64)
        places = (starts - np.cumsum(sizes) + sizes).repeat(sizes) + np.arange(sizes.sum())
        holders = self._holders.take(places).astype(np.int64) << WORTH_BITS
        return holders | (asker << RECORD_BITS + WORTH_BITS | worth).repeat(sizes)


def _keys(records: PreparedRecords, comparer: Comparer, sizes: Ints, some: Ints) -> Ints:
    """A hash of each key and its collection, with the record in place of the low bits."""
    grid = np.zeros((PAIRED_TERMS, len(some)), dtype=np.int64)
    row, rank, counts, hashes = _rarest(comparer.words, some)
    paired = rank < PAIRED_TERMS
    grid[rank[paired], row[paired]] = hashes[paired]
    known = np.bincount(row, minlength=len(some))
    poor = np.flatnonzero(known <= FEW_WORDS)
    own, rank, _, grams = _rarest(comparer.grams, some[poor])
    rank += known[poor[own]]
    paired = rank < PAIRED_TERMS
    grid[rank[paired], poor[own[paired]]] = grams[paired]
    collections = records.collections[some]
    salts = _mixed(collections) & -1 << RECORD_BITS | some
    rare = counts * sizes[collections][row] <= MOST_HOLDERS * len(records)
    keys = [hashes[rare] + salts[row[rare]]]
    for later in range(1, PAIRED_TERMS):
        filled = np.flatnonzero(grid[later])
        keys.append((grid[:later, filled] + (grid[later] + salts)[filled]).ravel())
    return np.concatenate(keys)


def _rarest(index: Any, some: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """For the terms that others hold too: the record's position, the rank, holders and a hash."""
    held = index.holds[some]
    counts = index.counts.take(held.indices).astype(np.int64)
    rows: Ints = np.arange(len(some)).repeat(np.diff(held.indptr))
    packed = ((rows << 18 | np.minimum(counts, 2**18 - 1)) << 31 | held.indices)[counts > 1]
    packed.sort()
    rest, terms = _split(packed, 31)
    rows, counts = _split(rest, 18)
    lengths = np.bincount(rows)
    ranks = np.arange(len(rows)) - (np.cumsum(lengths) - lengths).repeat(lengths)
    return rows, ranks, counts, _mixed(terms + (len(index.counts) << 31)) & -1 << RECORD_BITS


def _entries(keys: Ints, window: int) -> tuple[Ints, Ints]:
    """From sorted keys: the holders of those that are shared, and an entry for each."""
    same = keys[1:] ^ keys[:-1]
    same = (same >> RECORD_BITS) == 0
    keys = keys[(np.r_[False, same] | np.r_[same, False])[: len(keys)]]
    hashes, holders = _split(keys, RECORD_BITS)
    firsts = _firsts(hashes)
    sizes = np.diff(firsts, append=len(keys))
    firsts, sizes = firsts.repeat(sizes), sizes.repeat(sizes)
    last = firsts + np.maximum(sizes - window, 0)
    starts = np.clip(np.arange(len(keys)) - window // 2, firsts, last)
    entries = (holders << SIZE_BITS | np.minimum(sizes, MOST_HOLDERS)) << START_BITS | starts
    return holders, entries


def _mixed(numbers: Ints) -> Ints:
    return pd.util.hash_array(numbers).view(np.int64)


def _firsts(values: Ints) -> Ints:
    return np.flatnonzero(np.r_[True, values[1:] != values[:-1]][: len(values)])


def _split(packed: Ints, bits: int) -> tuple[Ints, Ints]:
    return packed >> bits, packed & (1 << bits) - 1
