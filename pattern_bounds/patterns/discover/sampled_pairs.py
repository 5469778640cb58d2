"""Labels that came as pairs in, a warning out if they seem to list only some of the matches."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.matching.matcher import Matcher
from pattern_bounds.patterns.matching.records import Links
from pattern_bounds.patterns.model.certified import labelled_records
from pattern_bounds.report.result import Notice

SURE = 0.9
FEWEST_UNLISTED = 10
# With whole labels, few of the records that a matcher is sure to link are in no listed match.
MOST_UNLISTED = 0.3


def sample_warnings(labels: Labels, columns: Sequence[str], links: Links) -> list[Notice]:
    """A matcher that has seen no label is the witness: a trained one would learn the omissions."""
    found = Matcher(labelled_records(labels, columns, links)).match()
    sure = (np.bincount(found.clusters)[found.clusters] > 1) & (found.confidence >= SURE)
    unlisted = int((sure & (np.bincount(labels.pattern)[labels.pattern] == 1)).sum())
    if unlisted < max(FEWEST_UNLISTED, MOST_UNLISTED * sure.sum()):
        return []
    text = (
        f"--true-pairs looks like a sample of the matches: {unlisted:,} of the {sure.sum():,} "
        "records that plainly have one are in none, and so count as having none. Give a sample "
        "with --answers, without --train."
    )
    return [Notice(id="sampled-pairs", text=text)]
