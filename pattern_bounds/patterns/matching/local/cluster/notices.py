"""Columns and values that a score could not use in, warnings out."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.patterns.matching.local.cluster.stand_ins import StandIn
from pattern_bounds.patterns.matching.local.features.values import Values
from pattern_bounds.reading.context import shown
from pattern_bounds.report.result import Notice

MOST_NAMED = 3
# Stray cells are usual. More than this share suggests another format, or another column.
MANY_MISFITS = 0.2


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


def _some(items: Sequence[str]) -> str:
    more = f"; {len(items) - MOST_NAMED} more" if len(items) > MOST_NAMED else ""
    return "; ".join(items[:MOST_NAMED]) + more
