"""Matching pairs in, cluster labels out. A record in no pair is a cluster of one."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.data.pair_ends import Ends, end_codes, pair_ends
from pattern_bounds.patterns.data.pairs import crossing, nothing_joined
from pattern_bounds.patterns.data.verdicts import UNSURE, read_verdicts
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice

FLAG = "--true-pairs"


def close_pairs(pairs: Table, keys: Keys) -> tuple[Ints, list[Notice]]:
    """A pattern code for each row of the data. A record in no match is a pattern of one."""
    ends = pair_ends(pairs, keys, FLAG)
    verdicts = read_verdicts(pairs, {c for sides in ends.spelled.values() for c in sides}, FLAG)
    known, matches = (ends.left >= 0) & (ends.right >= 0), verdicts > UNSURE
    if not known.any():
        raise nothing_joined(pairs, ends, keys)
    if (across := known & matches & crossing(ends, keys)).any():
        raise InputError(
            f"{_pair(pairs, keys, ends, int(across.argmax()))} are a match, but lie in two "
            "collections. Correct the pair, or use 'pbound individual' on the whole file."
        )
    left, right = _with_strangers(pairs, ends, keys.table.rows)
    nodes = max(keys.table.rows, int(left.max()) + 1, int(right.max()) + 1)
    links = coo_array((np.ones(matches.sum(), bool), (left[matches], right[matches])), (nodes,) * 2)
    pattern = connected_components(links, directed=False)[1].astype(np.intp)
    if (denied := known & (verdicts < UNSURE) & (pattern[left] == pattern[right])).any():
        raise InputError(
            f"{_pair(pairs, keys, ends, int(denied.argmax()))} are marked as a non-match, but "
            f"the matches put them in one pattern ({denied.sum():,} such in all). Correct this "
            "pair, or a match that joins them."
        )
    text = (
        f"Of the {pairs.rows:,} rows of {FLAG}, {(~known).sum():,} name an id that the data lacks. "
        "If it should have them, check --id: 7, 7.0 and 007 differ."
    )
    warnings = [] if known.all() else [Notice(id="unused-true-pairs", text=text)]
    return pattern[: keys.table.rows], warnings


def _pair(pairs: Table, keys: Keys, ends: Ends, row: int) -> str:
    return f"{pairs.place(row)}: {keys.named(ends.left[row])} and {keys.named(ends.right[row])}"


def _with_strangers(pairs: Table, ends: Ends, records: int) -> list[Ints]:
    """The ends, with numbers of their own for records that the data lacks: they still join two."""
    nodes = np.concatenate([ends.left, ends.right])
    if (nodes < 0).any():
        for column in ends.spelled[ends.id_column]:
            if (empty := pairs.text(column) == "").any():
                place = pairs.place(int(empty.argmax()), column)
                raise InputError(f"{place}: the id is empty. Fill it in, or remove the row.")
        nodes = np.where(nodes < 0, records + end_codes(pairs, list(ends.spelled.values())), nodes)
    return np.split(nodes, 2)
