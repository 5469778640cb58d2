"""Learned columns in, candidate pairs out."""

from collections.abc import Iterable

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.local.features.comparisons import Feature
from pattern_bounds.patterns.matching.local.search.pairs import candidate_pairs


def similar_pairs(
    features: Iterable[Feature], members: Ints, collections: Ints
) -> tuple[Ints, Ints]:
    """Pairs of positions in `members` that are worth scoring."""
    texts, numbers, scales = [], [], []
    for feature in features:
        learned, values = feature.learned, feature.values
        # A date or code that a pattern's records mostly repeat is found by its digits.
        drifts = learned.gap > 0
        if learned.kind != "number":
            texts.append(values.simplified(members))
        if learned.kind == "number" or drifts:
            numbers.append(values.numbers[members])
            scales.append(max(learned.gap, learned.unit))
    return candidate_pairs(texts, numbers, collections, scales=scales)
