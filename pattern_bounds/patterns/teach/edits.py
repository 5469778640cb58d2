"""A wish to split a group or to join two in, the answers that bring it about out."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.answers.read import JudgedPairs
from pattern_bounds.patterns.discover.linker import Linker
from pattern_bounds.patterns.teach.answer_file import Pair

MOST_PAIRS = 5000


def splitting(leaving: Sequence[int], members: Sequence[int]) -> list[Pair]:
    """A no for every pair across the cut. It says nothing of the pairs on either side."""
    staying = [row for row in members if row not in leaving]
    if not leaving or not staying:
        raise InputError("Tick the records that do not belong, and leave at least one unticked.")
    if len(leaving) * len(staying) > MOST_PAIRS:
        raise InputError(f"That takes over {MOST_PAIRS:,} answers. Split off fewer at once.")
    return list(product(leaving, staying))


def joining(
    first: Sequence[int], second: Sequence[int], linker: Linker, judged: JudgedPairs
) -> list[Pair]:
    """A yes in place of each no among these rows, and the fewest others that tie them all."""
    rows = list(dict.fromkeys((*first, *second)))
    check_may_join(rows, linker)
    left, right, same = judged.decided()
    inside = np.isin(left, rows) & np.isin(right, rows)
    pairs = list(zip(left[inside & ~same].tolist(), right[inside & ~same].tolist(), strict=True))
    tied = DisjointSet(rows)
    for pair in zip(left[inside].tolist(), right[inside].tolist(), strict=True):
        tied.merge(*pair)
    tables = None if linker.links == "all" else linker.sources
    for one, other in product([second[0], *rows], rows):
        if tied.n_subsets == 1:
            break
        if (tables is None or tables[one] != tables[other]) and tied.merge(one, other):
            pairs.append((one, other))
    return pairs


def check_may_join(rows: Sequence[int], linker: Linker) -> None:
    if len(set(linker.collections[rows])) > 1:
        raise InputError("These records are in different collections, which no link crosses.")
    if linker.links == "all" or linker.sources is None:
        return
    tables = len(set(linker.sources[rows]))
    if tables == 1:
        raise InputError(f"These records are in one table, and --links is {linker.links}.")
    if linker.links == "one-to-one" and tables < len(rows):
        raise InputError(
            "With --links one-to-one, a group holds one record of each table. Split off the wrong "
            "partner first."
        )
