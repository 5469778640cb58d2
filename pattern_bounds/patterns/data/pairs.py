"""A matcher's file of scored pairs in, distinct pairs of records with their scores out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import Keys
from pattern_bounds.patterns.data.pair_ends import Ends, pair_ends
from pattern_bounds.patterns.data.scores import are_probabilities, read_scores
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import PairCounts


@dataclass(frozen=True)
class ScoredPairs:
    """Distinct pairs of records, left < right, each at its highest score, which may be infinite."""

    left: Ints
    right: Ints
    scores: Floats
    in_unit_range: bool
    counts: PairCounts

    @property
    def score_column(self) -> str:
        return self.counts.score

    @property
    def warnings(self) -> list[Notice]:
        counts = self.counts
        unused = {
            "name an id that the data lacks (check --id)": counts.unknown_ids - counts.to_dropped,
            "join two collections": counts.across_collections,
            "pair a record with itself": counts.self_pairs,
            "repeat a pair, which takes its highest score": counts.repeated,
        }
        cases = "; ".join(f"{count:,} {what}" for what, count in unused.items() if count)
        text = f"Of the {counts.rows:,} rows of --pairs, {cases}."
        return [Notice(id="unused-pairs", text=text)] if cases else []


def read_pairs(
    pairs: Table,
    keys: Keys,
    score: str | None = None,
    thresholds: Sequence[float] | None = None,
    rows: Ints | None = None,
) -> ScoredPairs:
    """The pairs as rows of the data, or as positions in `rows` if only those are in use."""
    ends = pair_ends(pairs, keys, "--pairs", rows)
    column, scores = read_scores(pairs, score, thresholds or ())
    known = (ends.left >= 0) & (ends.right >= 0)
    same = known & (ends.left == ends.right)
    across = known & crossing(ends, keys, rows)
    usable = known & ~same & ~across
    if not usable.any():
        raise nothing_joined(pairs, ends, keys)
    left, right, records = ends.left[usable], ends.right[usable], keys.table.rows
    codes = np.minimum(left, right) * records + np.maximum(left, right)
    order = np.argsort(codes)
    starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
    forward = (left < right)[order]
    both_ways = np.logical_or.reduceat(forward, starts) & ~np.logical_and.reduceat(forward, starts)
    counts = PairCounts(
        sha256=pairs.sha256,
        score=column,
        rows=pairs.rows,
        used=len(starts),
        reversed=int(both_ways.sum()),
        repeated=len(codes) - len(starts),
        self_pairs=int(same.sum()),
        unknown_ids=int((~known).sum()),
        across_collections=int(across.sum()),
        **_to_dropped(pairs, keys, ends, known, rows),
    )
    first, second = np.divmod(codes[order[starts]], records)
    highest = np.maximum.reduceat(scores[usable][order], starts)
    return ScoredPairs(first, second, highest, are_probabilities(pairs, column, scores), counts)


def crossing(ends: Ends, keys: Keys, rows: Ints | None = None) -> Bools:
    """Which pairs have their ends in two collections. It means nothing for an unknown end."""
    if keys.collection_column is None:
        return np.zeros(len(ends.left), dtype=bool)
    home = keys.table.codes(keys.collection_column).of_row[slice(None) if rows is None else rows]
    crosses: Bools = home[ends.left] != home[ends.right]
    return crosses


def nothing_joined(pairs: Table, ends: Ends, keys: Keys) -> InputError:
    unknown = int(((ends.left < 0) | (ends.right < 0)).sum())
    within = "" if keys.collection_column is None else " of one collection"
    return InputError(
        f"No row of {pairs.name} joins two records{within}: {unknown:,} of its {pairs.rows:,} rows "
        f"name an id that is not in the column {ends.id_column!r}. Ids are text, so 7, 7.0 and 007 "
        "differ. Check --id."
    )


def _to_dropped(
    pairs: Table, keys: Keys, ends: Ends, known: Bools, rows: Ints | None
) -> dict[str, Any]:
    if rows is None or len(rows) == keys.table.rows:
        return {}
    in_file = (keys.locate(pairs, dict(ends.spelled)) >= 0).reshape(2, -1).all(axis=0)
    count = int((in_file & ~known).sum())
    return {"to_dropped": count} if count else {}
