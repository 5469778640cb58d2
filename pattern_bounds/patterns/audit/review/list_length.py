"""A record's shortlist, with how alike each is, in; the rows that a reviewer should see out."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints

# The record this far down a shortlist is taken for a stranger.
BACKGROUND_RANK = 130
# Likeness runs from 0 at the background to 1. A list takes all above LIKELY. Where several are
# above CLOSE, the cluster is large and its outliers are many, so it goes on down to POSSIBLE.
CLOSE, LIKELY, POSSIBLE = 0.55, 0.35, 0.15
SEVERAL = 5
# Rows past the cut, which show whether matches go on beyond it.
SPARE = 3
MOST_TIMES_USUAL = 10


@dataclass(frozen=True)
class Shortlist:
    """Best first. `by_one_column` is above 0 for a record that some column alone singles out.

    `unrelated` counts the records left out because they have nothing in common with this one.
    """

    likeness: Floats
    tables: Ints
    by_one_column: Floats
    unrelated: int


def chosen(shortlist: Shortlist, own_table: int, usual: int) -> tuple[Bools, dict[int, float]]:
    """Which to list, and for each table the likeness at which its list ends."""
    likeness, tables = shortlist.likeness, shortlist.tables
    listed, ends = np.zeros(len(likeness), dtype=bool), {}
    background = _background(np.pad(likeness, (0, min(shortlist.unrelated, BACKGROUND_RANK + 1))))
    above = (likeness - background) / max(1 - background, 1e-9)
    # Where all are alike, nothing says that the matches end.
    above[likeness > 0.99] = 1
    level = POSSIBLE if (above > CLOSE).sum() >= SEVERAL else LIKELY
    few = usual // 5
    least = max(usual - 1 - few, 1)
    order = list(dict.fromkeys(tables.tolist()))
    for place, table in enumerate(order):
        members = np.flatnonzero(tables == table)
        count = int((above[members] > level).sum())
        if len(order) == 1:
            count = max(count + min(SPARE, usual), least)
        elif count or place <= usual:
            # Records of one table look alike by their style alone, so it gets the shorter list.
            share = few if table == own_table else (least - few) // (len(order) - 1)
            count = max(count + 1, share)
        if count:
            taken = members[: min(count, MOST_TIMES_USUAL * usual)]
            listed[taken], ends[table] = True, float(likeness[taken[-1]])
    extra = np.flatnonzero(~listed & (shortlist.by_one_column > 0))
    # The best always has a place, and the next only in a list that is still short.
    room = min(few, max(usual - 1 - int(listed.sum()), 1))
    listed[extra[np.argsort(-shortlist.by_one_column[extra], kind="stable")[:room]]] = True
    return listed, ends


def _background(likeness: Floats) -> float:
    if len(likeness) > BACKGROUND_RANK:
        return float(likeness[BACKGROUND_RANK])
    return float(np.quantile(likeness, 0.25)) if len(likeness) else 0.0
