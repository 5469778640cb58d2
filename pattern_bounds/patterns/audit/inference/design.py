"""Clusterings in; each record's chance of being drawn, and the draws, out."""

import hashlib
import json
from collections.abc import Iterator, Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.settings import PROMISE, AuditSettings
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


def sample_key(clusterings: str, config: AuditSettings) -> str:
    """What the sample depends on besides the seed: the `clusterings`' fingerprint, and the promise.

    With the seed alone, a matcher or a gate chosen on one audit would meet the same records again.
    """
    size = None if config.open_ended else config.size
    return json.dumps([clusterings, size, config.reserve, *(getattr(config, n) for n in PROMISE)])


def draw_records(chance: Floats, size: int, seed: int, key: str) -> Ints:
    """Independent draws, with replacement. A larger `size` only adds draws at the end."""
    edges = np.cumsum(chance)
    points = stream(seed, f"audit {key}").random(size) * edges[-1]
    return np.searchsorted(edges[:-1], points, side="right")
