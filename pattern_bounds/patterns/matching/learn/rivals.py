"""Candidate pairs' own log-odds in, what their rivals add out, at one match for each table."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.matching.compared import ComparedPairs

SWEEPS, SETTLING_ROUNDS = 12, 4
CERTAIN = 30.0
NEGLIGIBLE = -14.0
# At least this share of a table is taken to have no match.
FEWEST_UNMATCHED = 0.05
# A small table is taken to have this many more records, none of them matched.
UNSEEN_UNMATCHED = 10


@dataclass(frozen=True)
class Rivalry:
    """`of_pairs` is what the rivals add to each candidate pair, and `of_slots` to any other.

    A slot is a record's one place for a match in a given table.
    """

    of_pairs: Floats
    of_slots: Floats


def slots(compared: ComparedPairs, left: Ints, right: Ints) -> tuple[Ints, Ints]:
    tables = compared.records.tables
    count = int(tables.max()) + 1
    return left * count + tables[right], right * count + tables[left]


def margins(compared: ComparedPairs, scores: Floats) -> tuple[Floats, Floats]:
    """Each pair's lead over its best rival at either end, and that rival's score; 0 if none."""
    ends, both = np.concatenate(slots(compared, compared.left, compared.right)), np.tile(scores, 2)
    best, second = np.zeros((2, ends.max(initial=0) + 1))
    np.maximum.at(best, ends, both)
    top = both >= best[ends]
    np.maximum.at(second, ends[~top], both[~top])
    tied = np.bincount(ends[top], minlength=len(best)) > 1
    rival = np.where(top & ~tied[ends], second[ends], best[ends]).reshape(2, -1).max(axis=0)
    return scores - rival, rival


def rivalry(compared: ComparedPairs, odds: Floats, matched: Floats | None = None) -> Rivalry:
    """Belief propagation for a matching (Williams and Lau, 2014).

    The curves' odds allow for both records being taken already. Here that is known, so a pair gains
    what was allowed, and loses what its own rivals claim. `matched` is a guess at the chances.
    """
    tables = compared.records.tables
    count, sizes = int(tables.max()) + 1, np.bincount(tables)
    live = np.flatnonzero(odds > NEGLIGIBLE)
    every = slots(compared, compared.left, compared.right)
    ends = every[0][live], every[1][live]
    side = np.repeat(tables * count, count) + np.tile(np.arange(count), len(tables))
    chances = (expit(odds) / 2 if matched is None else matched)[live]
    for _ in range(SETTLING_ROUNDS if matched is None else 1):
        taken = np.bincount(side[np.concatenate(ends)], np.tile(chances, 2), count**2)
        free = np.maximum(1 - taken / (sizes + UNSEEN_UNMATCHED).repeat(count), FEWEST_UNMATCHED)
        gains = -np.log(free)[side]
        gain = gains[ends[0]] + gains[ends[1]]
        losses, claims = _propagate(odds[live] + gain, ends, len(side))
        chances = expit(odds[live] + gain + losses)
    of_slots = gains - np.log1p(claims)
    of_pairs = of_slots[every[0]] + of_slots[every[1]]
    of_pairs[live] = gain + losses
    return Rivalry(of_pairs, of_slots)


def _propagate(odds: Floats, ends: tuple[Ints, Ints], count: int) -> tuple[Floats, Floats]:
    """What rivals take from each pair's log-odds, and the summed claims on each slot."""
    ratios = np.exp(np.minimum(odds, CERTAIN))
    free, totals = np.ones((2, len(odds))), np.zeros((2, count))
    for _ in range(SWEEPS):
        for side, end in enumerate(ends):
            claims = ratios * free[1 - side]
            totals[side] = np.bincount(end, claims, count)
            free[side] = 1 / (1 + np.maximum(totals[side][end] - claims, 0))
    return np.log(free).sum(axis=0), totals.sum(axis=0)
