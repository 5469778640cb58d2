"""The warnings of `discover`."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.patterns.discover.model import Tuning
from pattern_bounds.patterns.matching.cluster.stand_ins import StandIn
from pattern_bounds.patterns.matching.features.values import Values
from pattern_bounds.reading.context import shown
from pattern_bounds.report.result import Notice

MOST_NAMED = 3
# Stray cells are usual. More than this share suggests another format, or another column.
MANY_MISFITS = 0.2
FEW_FOUND = 0.8
POOR_F1 = 0.8
FEW_HELD_OUT = 75
# An engine's warnings about its bound or its candidates, which say nothing of a partition.
ABOUT_THE_BOUND = {"low-precision", "poor-partition", "grid-edge", "sampling-floor"}


def about_labels(warnings: Sequence[Notice], tuning: Tuning) -> list[Notice]:
    # Among a few patterns, any good column looks like a copy of the label.
    quiet = ABOUT_THE_BOUND | ({"label-copy"} if tuning.records < FEW_HELD_OUT else set())
    return [warning for warning in warnings if warning.id not in quiet]


def unreadable(columns: Sequence[Values]) -> list[Notice]:
    faults = []
    for values in columns:
        filled = values.codes >= 0
        filled[values.misfits] = True
        unread = filled & np.isnan(values.numbers)
        if not filled.any():
            faults.append(f"{shown(values.name)} is empty")
        elif values.spelling is not None and unread.sum() > MANY_MISFITS * filled.sum():
            example = shown(min(values.written[unread]))
            faults.append(
                f"{shown(values.name)} has {unread.sum():,} cells that are no {values.kind}, "
                f"such as {example}"
            )
    text = f"Unlike the labelled records, {_some(faults)}. Check that the columns hold the same."
    return [Notice(id="unlike-training", text=text)] if faults else []


def stand_ins(found: Sequence[StandIn]) -> list[Notice]:
    named = [f"{shown(one.value)} in {shown(one.column)} ({one.rows:,} rows)" for one in found]
    text = f"Counted as empty, since many unrelated records share it: {_some(named)}."
    return [Notice(id="common-value", text=text)] if found else []


def held_out(tuning: Tuning) -> list[Notice]:
    if tuning.records < FEW_HELD_OUT:
        text = (
            f"The threshold and the F1 above rest on only {tuning.records} held-out records, so "
            "trust neither. Label a few hundred patterns."
        )
        return [Notice(id="few-labels", text=text)]
    if tuning.bcubed_f1 >= POOR_F1:
        return []
    text = f"B-cubed F1 was only {tuning.bcubed_f1:.2f} on the held-out labelled records. "
    if tuning.true_pairs_reached is not None and tuning.true_pairs_reached < FEW_FOUND:
        text += "The search missed many true pairs: leave unhelpful columns out with --features."
    else:
        text += "Label more patterns, or add columns that tell them apart."
    return [Notice(id="poor-partition", text=text)]


def formulas(count: int) -> list[Notice]:
    text = f"An apostrophe was put before cells that a spreadsheet would run: {count:,} of them."
    return [Notice(id="formula-cells", text=text)] if count else []


def _some(items: Sequence[str]) -> str:
    more = f"; {len(items) - MOST_NAMED} more" if len(items) > MOST_NAMED else ""
    return "; ".join(items[:MOST_NAMED]) + more
