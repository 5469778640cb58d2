"""A grouping and two of its rows in, their weights and why they are linked or not out."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import breadth_first_order

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.linker import Grouping
from pattern_bounds.patterns.discover.local_models import LocalMatching
from pattern_bounds.patterns.discover.result import Explanation, Link, Weight
from pattern_bounds.patterns.discover.tables.records import KeyedTables
from pattern_bounds.reading.context import shown
from pattern_bounds.report.spreadsheet import guarded, unguarded

# Of a larger pattern, so many members are scored against the two records.
MOST_MEMBERS = 2000


def row_named(records: KeyedTables, label: str) -> int:
    """The row of an id, which may follow its table's name and a colon."""
    table, source, everywhere = (
        records.table,
        records.keys.source_column,
        np.arange(records.table.rows),
    )
    readings = [(label, everywhere)]
    if source is not None:
        codes = table.codes(source)
        for code, name in enumerate(table.text(source, codes.first_rows)):
            if label.startswith(f"{name}:"):
                readings.insert(0, (label[len(name) + 1 :], everywhere[codes.of_row == code]))
    for id, rows in readings:
        ids = records.ids(rows)
        found = rows[ids == id]
        found = found if len(found) else rows[(ids == unguarded(id)) | (ids == guarded(id))]
        if len(found) == 1:
            return int(found[0])
        if len(labels := sorted({records.label(row) for row in found[:2]})) > 1:
            raise InputError(f"--why {shown(label)} is ambiguous. Write {' or '.join(labels)}.")
        if labels:
            raise InputError(f"--why {shown(label)} names a record in several collections.")
    raise InputError(
        f"--why names {shown(label)}, which is no record's id. The first record is "
        f"{shown(records.label(0))}."
    )


def explain(grouping: Grouping, left: int, right: int) -> Explanation:
    records, matching = grouping.linker.records, grouping.matching
    both = np.array([left, right])
    if isinstance(matching, LocalMatching):
        score = float(matching.score(both[:1], both[1:])[0])
        columns = matching.weights(left, right)
        others = {} if columns else {"distance, negated": score}
    else:
        parts = matching.explain(left, right)
        score, columns, others = parts.score, parts.columns, parts.others
    columns = {records.tables.find(name) or name: one for name, one in columns.items()}
    weights = [
        *(
            Weight(name=name, left=one, right=other, weight=columns.get(name))
            for name in dict.fromkeys([*records.content, *columns])
            for one, other in [records.table.text(name, both)]
        ),
        *(Weight(name=name, left=None, right=None, weight=one) for name, one in others.items()),
    ]
    linked = bool(matching.clusters[left] == matching.clusters[right])
    chain = _chain(grouping, left, right) if linked else ()
    return Explanation(
        left=records.label(left),
        right=records.label(right),
        linked=linked,
        weights=tuple(weights),
        score=score,
        reason=_joined(chain) if linked else _apart(grouping, left, right, score),
        chain=chain,
    )


def _cut(grouping: Grouping) -> float:
    """The threshold on the scale of the scores."""
    matching = grouping.matching
    return matching.threshold * (matching.sign if isinstance(matching, LocalMatching) else 1)


def _chain(grouping: Grouping, start: int, end: int) -> tuple[Link, ...]:
    """The fewest answers, and allowed pairs that reach the threshold, that lead to `end`."""
    matching, linker = grouping.matching, grouping.linker
    inside = matching.clusters == matching.clusters[start]
    members = np.flatnonzero(inside)
    some = np.union1d(members[:MOST_MEMBERS], [start, end])
    pairs = [(np.full(len(some), row), some) for row in (start, end)]
    edges = [(a, b, matching.score(a, b)) for a, b in pairs]
    if edges[0][2][some == end] < _cut(grouping) or not _allowed(grouping, start, end):
        for a, b, scores in matching.pairs():
            edges.append((a[within := inside[a] & inside[b]], b[within], scores[within]))
    left, right, scores = map(np.concatenate, zip(*edges, strict=True))
    passing = (scores >= _cut(grouping)) & _allowed(grouping, left, right)
    one, other, same = grouping.answers.decided()
    answered = np.c_[one, other][same & inside[one] & inside[other]]
    ends = np.r_[np.c_[left, right][passing], answered]
    first, second = (np.searchsorted(members, ends[:, side]) for side in (0, 1))
    graph = coo_array((np.ones(len(ends)), (first, second)), shape=(len(members),) * 2).tocsr()
    before = breadth_first_order(graph, np.searchsorted(members, end), directed=False)[1]
    chain, row, yes = [], start, set(map(tuple, answered.tolist()))
    while (step := before[np.searchsorted(members, row)]) >= 0:
        two = row, (row := int(members[step]))
        chain.append(
            Link(
                left=linker.records.label(two[0]),
                right=linker.records.label(two[1]),
                score=float(matching.score(*np.array(two)[:, None])[0]),
                answered=tuple(sorted(two)) in yes,
            )
        )
    return tuple(chain)


def _allowed(grouping: Grouping, left: Ints | int, right: Ints | int) -> np.ndarray | bool:
    sources = grouping.linker.sources
    return sources is None or grouping.linker.links == "all" or sources[left] != sources[right]


def _joined(chain: tuple[Link, ...]) -> str:
    if len(chain) > 1:
        return "They are joined through other records."
    if not chain:
        return "No chain of pairs reaches the threshold, but their groups agree on the whole."
    return "An answer joins them." if chain[0].answered else "Their score reaches the threshold."


def _apart(grouping: Grouping, left: int, right: int, score: float) -> str:
    linker, clusters = grouping.linker, grouping.matching.clusters
    label, both = linker.records.label, clusters[[left, right]]
    if linker.collections[left] != linker.collections[right]:
        return "They are in different collections."
    one, other, same = grouping.answers.decided()
    between = (np.sort(np.c_[clusters[one], clusters[other]]) == np.sort(both)).all(axis=1)
    for pair in np.flatnonzero(between & ~same)[:1]:
        return f"An answer says that {label(one[pair])} and {label(other[pair])} differ."
    if not _allowed(grouping, left, right):
        return f"They are in one table, and --links is {linker.links}."
    rival = _rival(grouping, left, right) or _rival(grouping, right, left)
    if score < _cut(grouping):
        return f"Their score is under the threshold, and {rival or 'no other records join them'}."
    if rival and linker.links == "one-to-one":
        return f"Their score reaches the threshold, but {rival}, and --links is one-to-one."
    found = (
        ((a == left) & (b == right)) | ((a == right) & (b == left))
        for a, b, _ in grouping.matching.pairs()
    )
    if not any(map(np.any, found)):
        return "Their score reaches the threshold, but the search did not find this pair."
    return "Their score reaches the threshold, but the rest of their patterns disagree."


def _rival(grouping: Grouping, own: int, other: int) -> str | None:
    """Says which record of the other's table this one was linked to instead, if any."""
    linker, clusters = grouping.linker, grouping.matching.clusters
    if linker.sources is None or linker.links == "all":
        return None
    taken = (clusters == clusters[own]) & (linker.sources == linker.sources[other])
    ends = map(linker.records.label, (own, int(taken.argmax())))
    return " is linked to ".join(ends) + " instead" if taken.any() else None
