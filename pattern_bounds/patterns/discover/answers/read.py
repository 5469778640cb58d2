"""Files of judged pairs, in any shape, in; pairs of rows with their verdicts out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.keys import SOURCE_COLUMN, codes_in
from pattern_bounds.patterns.data.pair_ends import id_sides, pair_ends
from pattern_bounds.patterns.data.verdicts import UNSURE, read_marks
from pattern_bounds.patterns.discover.answers.by_content import (
    is_training_json,
    read_training_json,
    rows_of,
)
from pattern_bounds.patterns.discover.answers.questions import SIDES, has_no_rows, shown_columns
from pattern_bounds.patterns.discover.tables.records import KeyedTables, mostly_equal
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table

FLAG = "--answers"
FEWEST_CHECKED, LEAST_ALIKE = 5, 0.2


@dataclass(frozen=True)
class JudgedPairs:
    """Distinct judgements of rows, left < right: 1 for the same, 0 for not, UNSURE for a '?'."""

    left: Ints
    right: Ints
    verdicts: Floats
    unknown_ids: int = 0
    guesses: list[Guess] = field(default_factory=list)

    def decided(self) -> tuple[Ints, Ints, Bools]:
        sure = self.verdicts != UNSURE
        return self.left[sure], self.right[sure], self.verdicts[sure] > UNSURE

    def lists(self, left: Ints, right: Ints) -> Bools:
        keys = np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right)
        return np.isin(keys, self.left << 32 | self.right)


def read_answers(
    sources: Iterable[Source], records: KeyedTables, reading: ReadingOptions
) -> JudgedPairs:
    lines, unknown, guesses = [np.zeros((0, 3), dtype=np.int64)], 0, []
    for source in sources:
        if isinstance(source, Path) and has_no_rows(source):
            continue
        if isinstance(source, Path) and is_training_json(source):
            name, fix = str(source), "Its fields need the data's column names and cells."
            left, right, verdicts = read_training_json(source, records.tables)
        else:
            pairs = read_table(source, reading, role="answers")
            name, fix = (
                pairs.name,
                "Ids are text, so 7, 7.0 and 007 differ. Check --id and --names.",
            )
            left, right, used = _ends(pairs, records)
            verdicts = read_marks(pairs, used, FLAG)
            guesses += pairs.guesses
        known = (left >= 0) & (right >= 0)
        if len(known) and not known.any():
            raise InputError(f"No pair in {name} names two records of the data. {fix}")
        given = ~np.isnan(verdicts)
        unknown += int((given & ~known).sum())
        ends = np.sort(np.c_[left, right], axis=1)
        halves = np.sign(np.nan_to_num(verdicts) - UNSURE).astype(int) + 1
        lines.append(np.c_[ends, halves][given & known & (left != right)])
    left, right, halves = np.unique(np.concatenate(lines), axis=0).T
    return JudgedPairs(left, right, halves / 2, unknown, list(dict.fromkeys(guesses)))


def _ends(pairs: Table, records: KeyedTables) -> tuple[Ints, Ints, set[str]]:
    """Both rows of each pair, or -1, and the columns of `pairs` that say so."""
    keys = records.keys
    if keys.id_column is None:
        sides = id_sides(pairs, "id", FLAG)
        left, right = (_numbered(pairs, *one, records) for one in zip(sides, SIDES, strict=True))
        if not _cells_beside(pairs, SIDES[0], records):
            pairs.note("The data has no ids, so these were read as row numbers, from 1.", "--id")
        return left, right, set(sides)
    first = records.tables.parts[0].rows
    if len(records.tables.parts) == 2 and pairs.find("ltable_id") and pairs.find("rtable_id"):
        # As in Magellan's files, these names say which table each id is of.
        left = pair_ends(pairs, keys, FLAG, np.arange(first)).left
        ends = pair_ends(pairs, keys, FLAG, np.arange(first, records.table.rows))
        right = np.where(ends.right < 0, -1, ends.right + first)
    else:
        ends = pair_ends(pairs, keys, FLAG)
        left, right = ends.left, ends.right
    _check_same_records(pairs, left, records)
    return left, right, {column for sides in ends.spelled.values() for column in sides}


def _cells_beside(pairs: Table, side: str, records: KeyedTables) -> dict[str, Texts]:
    """What the file shows of each record on that side, by the data's columns."""
    found = {ours: pairs.find(name + side) for name, ours in shown_columns(records).items()}
    return {ours: pairs.text(theirs) for ours, theirs in found.items() if theirs}


def _check_same_records(pairs: Table, left: Ints, records: KeyedTables) -> None:
    """Cells may have been corrected since, but not those of nearly every record."""
    cells, known = _cells_beside(pairs, SIDES[0], records), np.flatnonzero(left >= 0)
    ours = [records.table.text(column, left[known]) for column in cells]
    same = mostly_equal(ours, [theirs[known] for theirs in cells.values()], len(known))
    if len(known) >= FEWEST_CHECKED and same.mean() <= LEAST_ALIKE:
        raise InputError(
            f"{pairs.place(known[same.argmin()])}: the data has this id on another record, as it "
            "has most others. Give the --id and --names that the questions were written with."
        )


def _numbered(pairs: Table, column: str, side: str, records: KeyedTables) -> Ints:
    """Rows by their number. One that has moved since is found again by the cells beside it."""
    table, source = records.table, records.keys.source_column
    numbers = pd.to_numeric(pairs.text(column), errors="coerce").astype(float)
    rows = np.where((numbers >= 1) & (numbers <= table.rows), numbers - 1, -1).astype(np.int64)
    cells, sources = _cells_beside(pairs, side, records), {}
    if source is not None and (theirs := pairs.find(SOURCE_COLUMN + side)):
        codes, sources = codes_in(table, source, pairs, [theirs]), {source: pairs.text(theirs)}
        starts = records.file_start(table.codes(source).first_rows)[codes]
        rows = np.where((rows < 0) | (codes < 0) | (rows + starts >= table.rows), -1, rows + starts)
    if not cells:
        return rows
    cells |= sources
    here = [table.text(ours, np.maximum(rows, 0)) for ours in cells]
    exact = (rows >= 0) & np.all(
        [a == b for a, b in zip(here, cells.values(), strict=True)], axis=0
    )
    # A spreadsheet respells some cells, so a row that is nowhere else and mostly agrees is kept.
    rows[~mostly_equal(here, list(cells.values()), pairs.rows)] = -1
    moved = np.flatnonzero(~exact)
    wanted = [{name: column[row] for name, column in cells.items()} for row in moved]
    found = rows_of(wanted, np.full(len(moved), side == "_r"), table)
    rows[moved[found >= 0]] = found[found >= 0]
    return rows
