"""Likely pairs in; the fields whose conflicts mean nothing, and the slips that mean much, out."""

import re

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.matching.compared import ComparedPairs
from pattern_bounds.patterns.matching.features.fields import Field
from pattern_bounds.patterns.matching.features.measures import TOP, UNKNOWN

# A field with less than this share of a record's information may be spelled by each source its way.
MINOR_FIELD = 0.12
MANY_PAIRS = 0.1  # for each record
# A field is broad, as a city or a genre is, if two cells are equal this often.
BROAD = 0.05
# Its conflicts mean nothing if this share of the pairs that agree in all other fields have one.
OFTEN = 0.25
# Typing errors change the codes of fewer pairs than this share.
MOST_SLIPS = 2 / 3
MANY_CODES = 0.3  # for each cell
LETTER_BY_DIGIT, VALUES_JUDGED = re.compile(r"[^\W\d]\d|\d[^\W\d]"), 200


def unreliable(compared: ComparedPairs, conflicts: Bools, chances: Floats) -> Bools:
    """The minor fields in which most otherwise agreeing pairs conflict.

    Broad fields are judged together, since sources that differ over one often differ over several.
    """
    words = compared.comparer.words
    information = words.totals(words.idf).sum(axis=0)
    counts = conflicts.sum(axis=0)
    singles = (conflicts * (chances * (counts == 1))).sum(axis=1)
    many = max(2 * chances[counts == 0].sum(), MANY_PAIRS * compared.size)
    minor = information < MINOR_FIELD * information.sum()
    broad = minor & [field.collision > BROAD for field in compared.records.fields]
    alike = chances * ~conflicts[~broad].any(axis=0)
    loose = (conflicts @ alike > OFTEN * alike.sum()) & (alike.sum() > MANY_PAIRS * compared.size)
    return (minor & (singles > many)) | loose


def variants(compared: ComparedPairs, pairs: Ints, chances: Floats) -> Bools:
    """Fields by pairs: each record has a code that the other lacks, where most likely pairs do.

    They are the sizes or colours of one product, whose model numbers differ in a character or two.
    """
    fields = compared.records.fields
    shared = np.full((len(fields), len(pairs)), UNKNOWN, dtype=np.uint8)
    for row, (place, measure) in enumerate(compared.comparer.comparisons):
        if measure == "numbers" and place is not None and holds_codes(fields[place]):
            shared[place] = compared.levels[row, pairs]
    least = shared.min(axis=0)
    return (shared < TOP) & (chances @ (least < TOP) > MOST_SLIPS * (chances @ (least != UNKNOWN)))


def holds_codes(field: Field) -> bool:
    """Digits alone will not do: sources group those of a phone number or a date in many ways."""
    if field.kind != "text":
        return False
    filled = field.codes[field.codes >= 0]
    some = field.texts[filled[:: 1 + len(filled) // VALUES_JUDGED]]
    return sum(bool(LETTER_BY_DIGIT.search(text)) for text in some) > MANY_CODES * len(some)
