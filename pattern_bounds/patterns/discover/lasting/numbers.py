"""Today's clusters and their rows' earlier numbers in, lasting numbers and their changes out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.patterns.data.batches import common_refinement
from pattern_bounds.patterns.discover.lasting.previous import Previous
from pattern_bounds.patterns.discover.output.formats import ROWS_AT_ONCE, Sheet
from pattern_bounds.threads import slices

CHANGES = ("kept", "grown", "shrunk", "new", "merged", "split", "gone")
KEPT, GROWN, SHRUNK, NEW, MERGED, SPLIT, GONE = range(len(CHANGES))


@dataclass(frozen=True)
class Changes:
    """A line for each pattern and each earlier one that it shares rows with. -1 stands for none."""

    discovered: Ints
    previous: Ints
    change: Ints
    rows: Ints

    def counts(self) -> dict[str, int]:
        """Of today's patterns, or of the earlier ones for `split` and `gone`."""
        numbers = np.where(np.isin(self.change, (SPLIT, GONE)), self.previous, self.discovered)
        return {name: len(pd.unique(numbers[self.change == k])) for k, name in enumerate(CHANGES)}

    def sheet(self) -> Sheet:
        order = np.lexsort((self.previous, self.discovered, self.discovered < 0))
        batches = (
            [
                np.ma.masked_less(self.discovered[lines], 0),
                np.ma.masked_less(self.previous[lines], 0),
                np.array(CHANGES, dtype=object)[self.change[lines]],
                self.rows[lines],
            ]
            for lines in (order[some] for some in slices(len(order), ROWS_AT_ONCE))
        )
        return Sheet(["discovered", "previous", "change", "rows"], batches)


def lasting_numbers(clusters: Ints, previous: Previous) -> tuple[Ints, int, Changes]:
    """Each row's number, the highest ever given, and what changed. Clusters count from 0."""
    old_numbers, was = np.unique(previous.numbers, return_inverse=True)
    old_sizes, sizes = np.bincount(was), np.bincount(clusters)
    present = previous.rows >= 0
    was, now = was[present], clusters[previous.rows[present]]
    _, first, overlaps = np.unique(
        common_refinement(was, now), return_index=True, return_counts=True
    )
    # On a tie the older number lasts, and stays with the row that the earlier file lists first.
    order = np.lexsort((first, was[first], -overlaps))
    old, new, overlaps = was[first[order]], now[first[order]], overlaps[order]
    heirs = _greedy_matching(old, new)
    numbers = np.full(len(sizes), -1)
    numbers[new[heirs]] = old_numbers[old[heirs]]
    fresh = np.flatnonzero(numbers < 0)
    numbers[fresh] = previous.highest + 1 + np.arange(len(fresh))

    ancestors = np.bincount(new, minlength=len(sizes))
    successors = np.bincount(old, minlength=len(old_sizes))
    same = (overlaps == sizes[new]) & (overlaps == old_sizes[old])
    change = np.select(
        [ancestors[new] > 1, successors[old] > 1, same, sizes[new] < old_sizes[old]],
        [MERGED, SPLIT, KEPT, SHRUNK],
        GROWN,
    )
    born, gone = np.flatnonzero(ancestors == 0), np.flatnonzero(successors == 0)
    changes = Changes(
        np.r_[numbers[new], numbers[born], np.full(len(gone), -1)],
        np.r_[old_numbers[old], np.full(len(born), -1), old_numbers[gone]],
        np.r_[change, np.full(len(born), NEW), np.full(len(gone), GONE)],
        np.r_[sizes[new], sizes[born], old_sizes[gone]],
    )
    return numbers[clusters], previous.highest + len(fresh), changes


def _greedy_matching(old: Ints, new: Ints) -> Bools:
    """Takes each pair in turn unless an end is taken. Only the few contested ones need the loop."""
    taken = ~pd.Index(old).duplicated() & ~pd.Index(new).duplicated()
    contested = ~np.isin(old, old[taken]) & ~np.isin(new, new[taken])
    olds, news = set(), set()
    for pair in np.flatnonzero(contested).tolist():
        if old[pair] not in olds and new[pair] not in news:
            olds.add(old[pair])
            news.add(new[pair])
            taken[pair] = True
    return taken
