"""Each record's chance of being drawn, and the draw itself."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.auditing.clustering import Clustering
from pattern_bounds.randomness import stream


def chances(candidates: Sequence[Clustering], against: Clustering | None) -> Floats:
    """p(r), in proportion to the record's largest share of any metric's weight.

    A saved audit's bounds depend on it, so it must never change for a released format.
    """
    count = len(candidates[0].of_record)
    # B-cubed and pair recall weigh every record alike, so no chance is 0.
    largest = np.full(count, 1 / count)
    for shares in _shares(candidates, against):
        np.maximum(largest, shares, out=largest)
    largest /= largest.sum()
    return largest


def _shares(candidates: Sequence[Clustering], against: Clustering | None) -> Iterator[Floats]:
    for candidate in candidates:
        if not candidate.links_nothing:
            links = candidate.sizes - 1.0
            yield (links / (links @ candidate.sizes))[candidate.of_record]
        if against is not None and (changed := candidate.differs_from(against)).any():
            yield changed / changed.sum()


def fingerprint(clusterings: Sequence[Clustering]) -> str:
    digest = hashlib.sha256()
    for clustering in clusterings:
        digest.update(np.ascontiguousarray(clustering.of_record, dtype="<i4").data)
    return digest.hexdigest()


def draw_records(chance: Floats, size: int, seed: int, clusterings: str) -> Ints:
    """Independent draws, with replacement. A larger `size` only adds draws at the end.

    The stream depends on the `clusterings`' fingerprint: with the seed alone, a matcher mended on
    the errors of one audit would be audited on the same records again.
    """
    edges = np.cumsum(chance)
    points = stream(seed, f"audit {clusterings}").random(size) * edges[-1]
    return np.searchsorted(edges[:-1], points, side="right")
