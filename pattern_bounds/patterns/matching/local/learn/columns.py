"""A table and its fit split in, the columns to compare and their kinds out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.features.kinds import column_kind
from pattern_bounds.patterns.matching.local.features.saved import MOST_COLUMNS
from pattern_bounds.patterns.matching.local.features.values import Values, read_fitted
from pattern_bounds.patterns.matching.local.learn.screening import (
    identifying,
    repeats_label,
    uninformative,
)
from pattern_bounds.patterns.matching.local.learn.split import TrainingRecords
from pattern_bounds.progress import tracked
from pattern_bounds.reading.table import Table

REASONS_SHOWN = 8


@dataclass(frozen=True)
class ColumnUse:
    """`weight` is how much more the column adds to a true pair's score than to a false one's."""

    name: str
    kind: str
    used: bool
    weight: float | None
    reason: str | None


@dataclass(frozen=True)
class ColumnChoice:
    kinds: Mapping[str, str]
    left_out: Mapping[str, str]
    used: tuple[Values, ...]
    warnings: tuple[tuple[str, str], ...]

    def uses(self, weights: Mapping[str, float]) -> tuple[ColumnUse, ...]:
        return tuple(
            ColumnUse(name, kind, False, None, self.left_out[name])
            if name in self.left_out
            else ColumnUse(name, kind, True, round(weights[name], 3) + 0.0, None)
            for name, kind in self.kinds.items()
        )


def choose_columns(
    table: Table,
    rows: Ints,
    split: TrainingRecords,
    features: Sequence[str] | None,
    reserved: Mapping[str, str],
    thorough: bool = False,
) -> ColumnChoice:
    unasked = [] if features is None else [name for name in table.columns if name not in features]
    left_out = dict.fromkeys(unasked, "not in --features") | dict(reserved)
    _require_few(sum(name not in left_out for name in table.columns))
    kinds: dict[str, str] = {}
    used = []
    # By name, since the order of a JSON file's columns can follow the order of its rows.
    for name in tracked(sorted(table.columns), "Reading columns"):
        if name in left_out:
            kinds[name] = column_kind(table.text(name, rows[split.members]), table.context.options)[
                0
            ]
            continue
        cells = read_fitted(table, name, rows, split.members, thorough)
        kinds[name] = cells.kind
        if reason := uninformative(cells, split) or identifying(cells, split):
            left_out[name] = reason
        else:
            used.append(cells)
    if not used:
        raise InputError(_nothing_to_learn_from(table, features, left_out))
    warnings = [
        ("feature-left-out", f"{name!r} is in --features but is not used: {left_out[name]}.")
        for name in features or ()
        if name in left_out
    ]
    warnings += [_label_copy(cells) for cells in used if repeats_label(cells, split)]
    warnings += [_misfits(cells) for cells in used if len(cells.misfits)]
    return ColumnChoice(kinds, left_out, tuple(used), tuple(warnings))


def _require_few(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"A score is learned from at most {MOST_COLUMNS} columns, not {columns:,}. Name fewer "
            "with --features, or add --thresholds to use the Euclidean distance between them."
        )


def _nothing_to_learn_from(
    table: Table, features: Sequence[str] | None, left_out: Mapping[str, str]
) -> str:
    names = list(features or table.columns)
    reasons = [f"{name!r}: {left_out[name]}" for name in names[:REASONS_SHOWN]]
    if len(names) > REASONS_SHOWN:
        reasons.append(f"{len(names) - REASONS_SHOWN} more")
    fix = "Name other columns with --features" if features else "Add columns that describe records"
    return (
        f"{table.name} has no column to learn a score from ({'; '.join(reasons)}). "
        f"{fix}, or give --pairs or --predicted."
    )


def _label_copy(cells: Values) -> tuple[str, str]:
    return "label-copy", (
        f"In the fit split, {cells.name!r} merely repeats the pattern label. Unless new records "
        "will carry it too, the bound says nothing about them: leave it out with --features."
    )


def _misfits(cells: Values) -> tuple[str, str]:
    # The example is the least cell and not the first, so the order of the rows changes nothing.
    example = min(cells.written[cells.misfits])
    wanted = "a date" if cells.kind == "date" else "a number"
    return "misfit-cells", (
        f"The fit split shows {cells.name!r} to hold {cells.kind}s. Cells that are not {wanted} "
        f"count as empty: {len(cells.misfits):,}, such as {example[:40]!r}."
    )
