"""A column of labels in, the placeholder out that probably means "no label"."""

import re

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.reading.table import Table

# Nobody names a pattern so.
PLAIN = re.compile(
    r"#?n[./]?[ad]\.?|<na>|\\n|nan|null|none|nil|missing|unknown|unlabell?ed|unmatched|tbd"
    r"|no ?(label|match)|singleton|noise|k\. ?a\.|#nv|#[a-z/0]+[!?]|[-–—?.*_]+|-(1|9+)(\.0)?",
    re.IGNORECASE,
)
# These also name real patterns, so they count only if they stand out.
DOUBTFUL = re.compile(r"0|0\.0|9{2,}(\.0)?|x+|other|false", re.IGNORECASE)
STANDS_OUT = 2
# A stand-in that is not among the commonest labels changes little.
COMMONEST = 1000


def likely_stand_in(table: Table, column: str, codes: Ints) -> tuple[str, int] | None:
    """The commonest such label and its rows. `codes` are the column's own, or -1 for no label."""
    sizes = np.bincount(codes + 1)[1:]
    common = np.argpartition(-sizes, COMMONEST)[:COMMONEST] if len(sizes) > COMMONEST else None
    common = np.flatnonzero(sizes) if common is None else common[sizes[common] > 0]
    texts = table.text(column, table.codes(column).first_rows[common]).tolist()
    ranked = sorted(zip(texts, sizes[common].tolist(), strict=True), key=lambda x: (-x[1], x[0]))
    for rank, (text, size) in enumerate(ranked):
        if size < 2:
            break
        if PLAIN.fullmatch(text):
            return text, size
        doubtful = DOUBTFUL.fullmatch(text) is not None
        if (doubtful or rank == 0) and (others := ranked[:rank] + ranked[rank + 1 :]):
            large = size > STANDS_OUT * others[0][1]
            odd = all(_shape(other) != _shape(text) for other, _ in others)
            if (large or odd) if doubtful else (large and odd):
                return text, size
    return None


def noise_group(table: Table, column: str, codes: Ints) -> tuple[str, int] | None:
    """A partition's largest group and its rows, if it is named like DBSCAN's -1 for "no group"."""
    sizes = np.bincount(codes + 1)[1:]
    if sizes.max(initial=0) < 2:
        return None
    text = table.text(column, table.codes(column).first_rows[[sizes.argmax()]])[0]
    return (text, int(sizes.max())) if PLAIN.fullmatch(text) else None


def _shape(label: str) -> tuple[bool, bool, bool]:
    """Whether it has digits, has letters, and is a single letter."""
    letters = any(map(str.isalpha, label))
    return any(map(str.isdigit, label)), letters, letters and len(label) == 1
