"""Two tables in, the columns that hold the same thing out, whatever they are called.

Whole records are matched first, and two columns pair if they agree on those matches more than by
chance, as in DUMAS (Bilke and Naumann, 2005). That tells a phone from a fax, which look alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse

from pattern_bounds.arrays import Floats, Texts
from pattern_bounds.patterns.discover.tables.likely_matches import likely_matches, plain, unit_rows
from pattern_bounds.patterns.matching.features import text
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.table import Table

LEAST_AGREEMENT = 0.12
# How much of another part a split column must hold, beside the parts that it has already.
LEAST_HELD = 0.5
# Where few matches fill both columns, the likeness of all their values counts as this many, for
# as much as it exceeds that of unrelated text.
PRIOR_MATCHES, UNRELATED = 3, 0.55
# Like names break ties.
NAME_WEIGHT = 0.05
# With it, two constant columns agree although chance would do as well.
SMOOTHING = 0.02
# The 3-grams are counted in so many buckets.
BUCKETS = 2**13


@dataclass(frozen=True)
class MatchedCells:
    """A column on the likely matches: its words, their 3-grams, and the 3-grams of other rows."""

    words: Texts
    grams: sparse.csr_matrix
    numbers: Floats | None
    profile: Floats

    @classmethod
    def of(cls, matched: Texts, others: Texts) -> "MatchedCells":
        words = plain(matched)
        numbers = pd.to_numeric(matched, errors="coerce").astype(float)
        is_numeric = np.isfinite(numbers).sum() >= 0.9 * (matched != "").sum()
        counts = np.asarray(_counted_grams(plain(others)).sum(axis=0)).ravel()
        profile = np.sqrt(counts / max(counts.sum(), 1))
        return cls(words, _counted_grams(words), numbers if is_numeric else None, profile)


def pair_by_content(
    ours: Table,
    theirs: Table,
    columns: Sequence[Sequence[str]],
    named: Sequence[tuple[str, str]],
    free: Sequence[Sequence[str]],
) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Pairs among the `free` columns of each side, and `named` pairs that lack a free part."""
    if not all(columns):
        return []
    left, right = (
        {name: MatchedCells.of(table.text(name, rows), table.text(name, others)) for name in names}
        for table, names, (rows, others) in zip(
            (ours, theirs), columns, likely_matches(ours, theirs, columns), strict=True
        )
    )
    scores = {(a, b): _score(left[a], right[b]) for a, b in product(*free)}
    unpaired = set(free[0]), set(free[1])
    pairs = list(named)
    for a, b in sorted(scores, key=lambda two: (-scores[two] - _name_bonus(*two), two)):
        if scores[a, b] >= LEAST_AGREEMENT and a in unpaired[0] and b in unpaired[1]:
            pairs.append((a, b))
            unpaired[0].remove(a)
            unpaired[1].remove(b)
    found = []
    for a, b in sorted(pairs):
        others = _parts(left[a], b, right, unpaired[1])
        own = _parts(right[b], a, left, unpaired[0]) if len(others) == 1 else (a,)
        if len(own + others) > 2 or (a, b) not in named:
            found.append((own, others))
    return found


def _counted_grams(texts: Texts) -> sparse.csr_matrix:
    tokens = text.grams(texts)
    places = tokens.texts, (pd.util.hash_array(tokens.hashes) % BUCKETS).astype(int)
    return sparse.csr_matrix((np.ones(len(places[1])), places), (len(texts), BUCKETS))


def _name_bonus(one: str, other: str) -> float:
    return NAME_WEIGHT * SequenceMatcher(None, loose(one), loose(other)).ratio()


def _score(left: MatchedCells, right: MatchedCells) -> float:
    agreement, count = _agreement(left.grams, right.grams)
    if left.numbers is not None and right.numbers is not None:
        agreement = max(agreement, _closeness(left.numbers, right.numbers))
    # The Bhattacharyya coefficient of the two columns' 3-grams.
    prior = max(0.0, float(left.profile @ right.profile) - UNRELATED)
    return (count * agreement + PRIOR_MATCHES * prior) / (count + PRIOR_MATCHES)


def _agreement(left: sparse.csr_matrix, right: sparse.csr_matrix) -> tuple[float, int]:
    """Cohen's kappa of the cells' cosines, and how many matches fill both columns."""
    filled = (np.diff(left.indptr) > 0) & (np.diff(right.indptr) > 0)
    if not (count := int(filled.sum())):
        return 0.0, 0
    left, right = unit_rows(left[filled]), unit_rows(right[filled])
    own = left.multiply(right).sum()
    crossed = float(np.asarray(left.sum(axis=0)).ravel() @ np.asarray(right.sum(axis=0)).ravel())
    return _kappa(own / count, (crossed - own) / max(count * (count - 1), 1)), count


def _closeness(left: Floats, right: Floats) -> float:
    """The same for numbers, by their ranks in both columns together."""
    filled = np.isfinite(left) & np.isfinite(right)
    if filled.sum() < 2:
        return 0.0
    first, second = np.split(
        pd.Series(np.r_[left[filled], right[filled]]).rank(pct=True).to_numpy(), 2
    )
    near = 1 - np.abs(first[:, None] - second)
    return _kappa(near.diagonal().mean(), near.mean())


def _kappa(observed: float, chance: float) -> float:
    return float((observed - chance + SMOOTHING * observed) / (1 - chance + SMOOTHING))


def _held(part: sparse.csr_matrix, whole: sparse.csr_matrix) -> float:
    """The share of the part's 3-grams that its own match holds, beyond those that the next does."""
    filled = np.flatnonzero(np.diff(part.indptr))
    if len(filled) < PRIOR_MATCHES:
        return 0.0
    own, other = (part[filled].minimum(whole[rows]).sum() for rows in (filled, np.roll(filled, 1)))
    return _kappa(own / part.sum(), other / part.sum())


def _parts(
    whole: MatchedCells, first: str, cells: dict[str, MatchedCells], unpaired: set[str]
) -> tuple[str, ...]:
    """`first` and the unpaired columns that `whole` also holds, in the order in which it does."""
    parts, grams = [first], cells[first].grams
    while unpaired:
        rest = (whole.grams - grams).maximum(0)
        filled = np.diff(whole.grams.indptr) > 0
        tried = {name: _held(cells[name].grams[filled], rest[filled]) for name in unpaired}
        best = max(sorted(tried), key=tried.__getitem__)
        if tried[best] < LEAST_HELD:
            break
        unpaired.remove(best)
        parts.append(best)
        grams = grams + cells[best].grams

    def place(name: str) -> float:
        pairs = zip(whole.words, cells[name].words, strict=True)
        return float(np.mean([all_.find(own) for all_, own in pairs if own and own in all_] or [0]))

    return tuple(sorted(parts, key=place))
