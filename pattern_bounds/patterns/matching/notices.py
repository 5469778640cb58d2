"""Prepared records and their clusters in, the matcher's warnings out."""

from collections.abc import Iterator, Sequence

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.matching.features.prepared import PreparedRecords
from pattern_bounds.reading.context import shown
from pattern_bounds.report.result import Notice

MOST_NAMED = 3
# Stray cells are usual. More than this share suggests another format, or another column.
MANY_MISFITS = 0.2
# A column may name the entities if it has this many values for each row, and words in each value.
FEWEST_NAMES, FEWEST_WORDS = 0.05, 1.5
MOST_ROWS, FEWEST_ROWS = 0.5, 20


def notices_of(records: PreparedRecords, clusters: Ints) -> Iterator[Notice]:
    if faults := list(_unlike_training(records)):
        text = f"Unlike the model's records, {_some(faults)}. Check that the columns hold the same."
        yield Notice(id="unlike-training", text=text)
    if named := [
        f"{shown(one.value)} in {shown(one.column)} ({one.rows:,} rows)"
        for one in records.placeholders
    ]:
        text = f"Counted as empty, since many unrelated records share it: {_some(named)}."
        yield Notice(id="common-value", text=text)
    if doubt := _in_doubt(records, clusters):
        yield Notice(id="unclear-entity", text=doubt)
    elif len(np.unique(clusters)) == len(clusters):
        text = (
            "No duplicates were found. If there are some, leave out the columns in which they "
            "differ with --features, or give a few with --answers."
        )
        yield Notice(id="no-duplicates", text=text)


def _in_doubt(records: PreparedRecords, clusters: Ints) -> str | None:
    """The records cannot say if a row is one of a firm's patents, or one of a house's people."""
    alone = (np.bincount(clusters)[clusters] == 1)[records.rows]
    if records.links != "all" or len(records) < FEWEST_ROWS:
        return None
    if len(records.fields) == 1 and not alone.all():
        return (
            f"With {shown(records.fields[0].name)} alone, namesakes and branches look like "
            "duplicates, and abbreviations do not. Add columns, or answer some questions."
        )
    if alone.mean() <= MOST_ROWS:
        return None
    for field in records.fields:
        varied = len(field.texts) > FEWEST_NAMES * len(records)
        if field.is_wordy and varied and field.mean_words >= FEWEST_WORDS:
            apart = np.count_nonzero(alone & (field.counts[field.codes] > 1))
            if apart > MOST_ROWS * len(records):
                return (
                    f"{apart:,} rows share their {shown(field.name)} with another, but stand alone "
                    "since other columns differ. If those describe the row and not who or what "
                    "it is about, leave them out with --features."
                )
    return None


def _unlike_training(records: PreparedRecords) -> Iterator[str]:
    """Without a model, no such column is among the fields."""
    for field in records.fields:
        unread = np.isnan(field.numbers) & (field.counts > 0)
        cells = int(field.counts[unread].sum())
        if not field.counts.any():
            yield f"{shown(field.name)} is empty"
        elif field.kind in ("number", "code", "date") and cells > MANY_MISFITS * field.counts.sum():
            example = shown(min(field.written[unread]))
            kind = f"that are no {field.kind}, such as {example}"
            yield f"{shown(field.name)} has {cells:,} cells {kind}"


def _some(items: Sequence[str]) -> str:
    more = f"; {len(items) - MOST_NAMED} more" if len(items) > MOST_NAMED else ""
    return "; ".join(items[:MOST_NAMED]) + more
