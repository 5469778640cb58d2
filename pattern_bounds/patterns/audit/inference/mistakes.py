"""True clusters and a candidate in, its wrong merges and missed links out."""

from collections.abc import Callable, Sequence

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.audit.inference.clustering import Clustering, ClusterSample
from pattern_bounds.patterns.audit.result import Mistake

IDS_LISTED = 100
CLUSTERS_LISTED = 200

Namer = Callable[[Ints], Sequence[str]]
# A record to look at, and the number of its draw if it has one.
Case = tuple[int, int | None]


def worst_records(sample: ClusterSample, candidate: Clustering) -> list[Case]:
    """From each of the true clusters that fared worst, the record with the most wrong pairs."""
    wrong = candidate.size_at(sample.members) + sample.sizes[sample.of_member]
    wrong -= 2 * sample.overlaps(candidate)
    order = np.flatnonzero(wrong)
    order = order[np.argsort(-wrong[order], kind="stable")]
    firsts = np.sort(np.unique(sample.of_member[order], return_index=True)[1])[:CLUSTERS_LISTED]
    return [(row, None) for row in sample.members[order[firsts]].tolist()]


def mistakes(
    sample: ClusterSample, cases: Sequence[tuple[Clustering, Sequence[Case]]], names_of: Namer
) -> list[Mistake]:
    """Every record in `cases` is a member of the sample."""
    if not any(records for _, records in cases):
        return []
    # The records outside the sample make one further cluster, which no case looks at.
    true_cluster = np.full(len(cases[0][0].of_record), len(sample.sizes), dtype=np.int32)
    true_cluster[sample.members] = sample.of_member
    truth = Clustering("truth", true_cluster)
    found = []
    for candidate, records in cases:
        rows = np.array([row for row, _ in records], dtype=np.intp)
        around = zip(records, candidate.around(rows), truth.around(rows), strict=True)
        for (row, draw), predicted, true in around:
            missed = true[candidate.of_record[true] != candidate.of_record[row]]
            merged_count = len(predicted) - (len(true) - len(missed))
            first = predicted[: IDS_LISTED + len(true)]
            merged = first[true_cluster[first] != true_cluster[row]]
            if merged_count or len(missed):
                lists = merged[:IDS_LISTED].tolist(), missed[:IDS_LISTED].tolist()
                found.append((candidate.name, draw, row, *lists, merged_count, len(missed)))
    named = sorted({one for _, _, row, a, b, _, _ in found for one in (row, *a, *b)})
    name = dict(zip(named, names_of(np.array(named, dtype=np.intp)), strict=True))
    return [
        Mistake(
            candidate=candidate,
            draw=draw,
            id=name[row],
            wrongly_merged=tuple(name[other] for other in merged),
            missed=tuple(name[other] for other in missed),
            wrongly_merged_count=merged_count,
            missed_count=missed_count,
        )
        for candidate, draw, row, merged, missed, merged_count, missed_count in found
    ]
