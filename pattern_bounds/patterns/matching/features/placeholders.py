"""Fields in, the same without their placeholders out: values such as 000-0000 or "unknown"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.features.fields import Field

MOST_TRIED = 20
PAIRS_TRIED = 40
FEWEST_STRANGERS = 6
# A placeholder has this many times the strangers of the value at this rank.
OUTLYING, USUAL_RANK = 3, 6
FEWEST_VALUES = 50
UNALIKE = 0.5
# A common name or town is never one. Its term frequency already says how little it is worth.
MADE_UP = re.compile(r"^[\d\W]+$|@|^(unknown|none|missing|not? \w+|tb[acd]|x{2,}|n\W*a)\W*$", re.I)


@dataclass(frozen=True)
class Placeholder:
    column: str
    value: str
    rows: int


def without_placeholders(fields: Sequence[Field]) -> tuple[list[Field], list[Placeholder]]:
    """A placeholder is held by far more unrelated records than its column's other values are."""
    varied = [field for field in fields if np.count_nonzero(field.counts) >= FEWEST_VALUES]
    kept, found = [], []
    for field in fields:
        others = [other for other in varied if other is not field]
        codes = _outlying(field, others) if others and len(others) < len(varied) else []
        found += [
            Placeholder(field.name, field.written[k], int((field.codes == k).sum())) for k in codes
        ]
        kept.append(field.without(np.isin(field.codes, codes)) if codes else field)
    return kept, found


def _outlying(field: Field, others: Sequence[Field]) -> list[int]:
    commonest = np.argsort(-field.counts, kind="stable")[:MOST_TRIED].tolist()
    suspects = [
        code
        for code in commonest
        if field.counts[code] >= FEWEST_STRANGERS and MADE_UP.search(field.written[code])
    ]
    # Where even an ordinary value is common, as a year or a postcode is, nothing stands out.
    if not suspects or np.count_nonzero(field.counts) < field.counts.sum() / 10:
        return []
    strangers = {
        k: _strangers(np.flatnonzero(field.counted & (field.codes == k)), others) for k in commonest
    }
    least = max(FEWEST_STRANGERS, OUTLYING * sorted(strangers.values())[-USUAL_RANK])
    return [code for code in suspects if strangers[code] >= least]


def _strangers(holders: Ints, others: Sequence[Field]) -> float:
    """How many holders differ from the next in a third of the other fields that both fill."""
    some = holders[: PAIRS_TRIED + 1]
    filled, unalike = np.zeros((2, len(some) - 1))
    for field in others:
        texts = field.texts[field.codes[some]]
        both = (texts[:-1] != "") & (texts[1:] != "")
        if both.any():
            likeness = cpdist(texts[:-1], texts[1:], scorer=Indel.normalized_similarity)
            filled += both
            unalike += both & (likeness <= UNALIKE)
    share = float((3 * unalike > filled).sum()) / max(len(filled), 1)
    # Otherwise they are mostly one large cluster.
    return len(holders) * share if share > 0.5 else 0
