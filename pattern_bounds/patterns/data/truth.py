"""A column of labels or a file of pairs in, each record's true pattern out, where known."""

from collections.abc import Sequence
from dataclasses import dataclass

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.data.keys import Keys, label_codes
from pattern_bounds.patterns.data.stand_ins import likely_stand_in
from pattern_bounds.reading.context import shown
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice

STAND_IN = "stand-in-label"


@dataclass(frozen=True)
class Truth:
    """`of_row` is a code below the number of rows, or -1 for no label. Codes may have gaps."""

    of_row: Ints
    column: str | None
    warnings: list[Notice]


def truth_from_column(
    table: Table, column: str, no_label: Sequence[str] | None = None, *, expect_blanks: bool = False
) -> Truth:
    """With `expect_blanks`, the user has said what an empty label means, so there should be one."""
    # A column of numbers with gaps leaves pandas as floats.
    absent = {spelling for text in no_label or () for spelling in (text, f"{text}.0")}
    codes = label_codes(table, column, absent)
    if found := likely_stand_in(table, column, codes):
        text = (
            f"The {found[1]:,} rows labelled {shown(found[0])} count as one pattern. If that "
            "means no label, name it with --no-label."
        )
    elif (no_label or expect_blanks) and codes.min() >= 0:
        flag = "--no-label" if no_label else "--unlabelled"
        text = (
            f"{flag} had no effect: every row has a label in {shown(column)}. If one of them "
            "stands for no label, give it to --no-label as it is written."
        )
    else:
        return Truth(codes, column, [])
    return Truth(codes, column, [Notice(id=STAND_IN, text=text)])


def truth_from_pairs(pairs: Table, keys: Keys) -> Truth:
    from pattern_bounds.patterns.data.true_pairs import close_pairs

    codes, warnings = close_pairs(pairs, keys)
    return Truth(codes, None, warnings)
