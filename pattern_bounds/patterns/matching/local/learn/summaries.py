"""A column's fit split in; its scale, term frequencies and exchanged columns out."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.data.batches import crossed
from pattern_bounds.patterns.matching.local.features.comparisons import Feature
from pattern_bounds.patterns.matching.local.features.saved import (
    FEWEST_HOLDERS,
    LearnedColumn,
    Rarity,
)
from pattern_bounds.patterns.matching.local.features.swaps import FEWEST_CHARACTERS
from pattern_bounds.patterns.matching.local.features.values import Values
from pattern_bounds.patterns.matching.local.learn.split import Pairs, TrainingRecords

USUAL_GAP_QUANTILE = 0.75
MOST_SWAPS = 6
MOST_COLUMNS_TRIED = 24


def summarise(values: Values, split: TrainingRecords, true_pairs: Pairs) -> LearnedColumn:
    fit_codes = values.codes[split.members]
    codes, patterns = fit_codes[fit_codes >= 0], split.patterns[fit_codes >= 0]
    unit, gap, common_values, common_words = 1.0, 0.0, Rarity(), Rarity()
    if values.spelling is not None:
        unit, gap = _scales(values.numbers, split, true_pairs)
    if values.kind != "number":
        common_values = _rarity(values.texts, codes, patterns)
    if values.kind == "text":
        holds, words = values.words
        holders, held = holds[codes].nonzero()
        common_words = _rarity(words, held, patterns[holders])
    return LearnedColumn(
        name=values.name,
        kind=values.kind,
        spelling=values.spelling,
        keeps_misfits=values.keeps_misfits,
        keeps_marks=True,
        unit=unit,
        gap=gap,
        values=common_values,
        words=common_words,
    )


def swapped_columns(features: Sequence[Feature], true_pairs: Pairs) -> list[tuple[str, str]]:
    """The pairs of columns whose exchange most often makes a true pair of the fit split equal."""
    texts = {
        feature.learned.name: [
            feature.values.simplified(side) for side in (true_pairs.left, true_pairs.right)
        ]
        for feature in features
        if feature.learned.kind != "number"
    }
    counts = {}
    for one, other in combinations(list(texts)[:MOST_COLUMNS_TRIED], 2):
        moved = [
            cell
            for (left, right), (_, elsewhere) in (
                (texts[one], texts[other]),
                (texts[other], texts[one]),
            )
            for cell in left[(left == elsewhere) & (left != right)]
        ]
        counts[one, other] = sum(len(cell) >= FEWEST_CHARACTERS for cell in moved)
    most_first = sorted(counts, key=lambda names: -counts[names])
    return [names for names in most_first[:MOST_SWAPS] if counts[names]]


def _rarity(names: Texts, items: Ints, patterns: Ints) -> Rarity:
    once_each = np.unique(crossed(items, patterns), return_index=True)[1]
    holders = np.bincount(items[once_each], minlength=len(names))
    common = holders > FEWEST_HOLDERS
    counts = sorted(zip(names[common].tolist(), holders[common].tolist(), strict=True))
    return Rarity(patterns=len(np.unique(patterns)), holders=dict(counts))


def _scales(numbers: Floats, split: TrainingRecords, true_pairs: Pairs) -> tuple[float, float]:
    # Halved, so that no difference overflows.
    seen = numbers[split.members] / 2
    steps = np.diff(np.unique(seen[~np.isnan(seen)]))
    all_gaps = np.abs(numbers[true_pairs.left] / 2 - numbers[true_pairs.right] / 2)
    gaps = all_gaps[all_gaps > 0] if (all_gaps > 0).any() else steps
    low, high = np.nanquantile(seen, (0.25, 0.75), method="lower")
    # The levels span 32 doublings, which rounding noise in true pairs must not use up.
    finest = (high - low) / 2**26
    unit = max(np.quantile(gaps, 0.05, method="lower") if len(gaps) else 1.0, finest)
    known = all_gaps[~np.isnan(all_gaps)]
    usual = np.quantile(known, USUAL_GAP_QUANTILE, method="lower") if len(known) else 0.0
    return float(unit), 2 * min(float(usual), np.finfo(float).max / 2)
