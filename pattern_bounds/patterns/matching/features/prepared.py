"""A record set in, its fields out, in an order of records that depends on their content alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Bools, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.batches import crossed
from pattern_bounds.patterns.matching.features.fields import Field, read_field
from pattern_bounds.patterns.matching.features.kinds import ColumnKind
from pattern_bounds.patterns.matching.features.placeholders import Placeholder, without_placeholders
from pattern_bounds.patterns.matching.features.text import hashed
from pattern_bounds.patterns.matching.records import Links, RecordSet, RowTexts
from pattern_bounds.progress import tracked
from pattern_bounds.threads import as_made

# Learning takes time in proportion to the square of this.
MOST_FIELDS = 40
FEWEST_TO_JUDGE = 6
# Reading holds the interpreter's lock, so a second column at once gains nothing.
COLUMNS_AT_ONCE = 1
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid|rowid|rownum)$|^(id[\W_]|unnamed: \d+$)"
    r"|^(index|idx|key|pk|#|(row|line|rec|record)([\W_]?(no|num|number|index))?)$)|[a-z]I[dD]$"
)


@dataclass(frozen=True)
class PreparedRecords:
    """Record k is the row `rows[k]`, and row k is the record `of_row[k]`.

    Each collection's records are side by side, and within it each table's. Fields are in order of
    length. `contents` is equal for records whose fields all are.
    """

    fields: tuple[Field, ...]
    rows: Ints
    of_row: Ints
    tables: Ints
    collections: Ints
    contents: Ints
    links: Links
    names: tuple[str, ...]
    left_out: Mapping[str, str]
    placeholders: tuple[Placeholder, ...]

    def __len__(self) -> int:
        return len(self.rows)

    def may_link(self, left: Ints, right: Ints) -> Bools:
        apart = left != right if self.links == "all" else self.tables[left] != self.tables[right]
        return apart & (self.collections[left] == self.collections[right])

    def possible_pairs(self) -> float:
        sizes = np.bincount(self.collections).astype(float)
        if self.links == "all":
            return float((sizes**2).sum() - len(self)) / 2
        parts = np.bincount(self.collections * (self.tables.max() + 1) + self.tables).astype(float)
        return float((sizes**2).sum() - (parts**2).sum()) / 2


def prepare(records: RecordSet, kinds: Mapping[str, ColumnKind] | None = None) -> PreparedRecords:
    """`kinds` are a model's columns, in its order. Without them, all that can tell are used."""
    names = list(records.columns if kinds is None else kinds)
    read, left_out = [], {}
    # The cells are fetched in turn, so that the table's guesses keep their order.
    columns = ((name, records.columns[name]) for name in tracked(names, "Reading columns"))

    def field_of(column: tuple[str, Texts]) -> tuple[Field, Ints]:
        return read_field(*column, records.reading, None if kinds is None else kinds[column[0]])

    for field, hashes in as_made(field_of, columns, COLUMNS_AT_ONCE):
        tables = _codes(records.tables, len(hashes))
        if kinds is None and (reason := _reason_to_leave_out(field, tables)):
            left_out[field.name] = reason
        else:
            read.append((field, hashes))
        if len(read) > MOST_FIELDS:
            least = min(range(len(read)), key=lambda k: (_worth(read[k][0]), read[k][1].sum()))
            left_out[read.pop(least)[0].name] = f"not among the {MOST_FIELDS} most telling"
    if not read:
        reasons = "; ".join(f"{name!r}: {reason}" for name, reason in list(left_out.items())[:8])
        raise InputError(
            f"No column can tell records apart ({reasons or 'none'}). Add some that do."
        )
    if kinds is None:
        read.sort(key=lambda both: (both[0].mean_length, int(both[1].sum())))
    collections = _codes(records.collections, len(tables))
    written, contents = np.zeros((2, len(tables)), dtype=np.uint64)
    for field, hashes in read:
        assert field.hashes is not None
        written = pd.util.hash_array(written + hashes)
        contents = pd.util.hash_array(contents + field.hashes[field.codes])
    rows, counted = _by_content(contents, written, records.ids)
    if collections.any() or tables.any():
        rows = rows[np.argsort(crossed(collections, tables)[rows], kind="stable")]
        counted = ~pd.Series(contents[rows]).duplicated().to_numpy()
    of_row = np.empty_like(rows)
    of_row[rows] = np.arange(len(rows))
    fields, placeholders = without_placeholders(
        [replace(field, codes=field.codes[rows], counted=counted, hashes=None) for field, _ in read]
    )
    return PreparedRecords(
        fields=tuple(fields),
        rows=rows,
        of_row=of_row,
        tables=tables[rows],
        collections=collections[rows],
        contents=contents[rows],
        links=records.links,
        names=tuple(name for name in names if name not in left_out),
        left_out=left_out,
        placeholders=tuple(placeholders),
    )


def _by_content(contents: Ints, written: Ints, ids: RowTexts | None) -> tuple[Ints, Bools]:
    """The rows in order, and the first of each content.

    Identical records count once, or many copies would make their own values look common.
    """
    rows = np.argsort(contents)
    is_first = np.r_[True, np.diff(contents[rows]) != 0][: len(rows)]
    is_tied = ~is_first | np.r_[~is_first[1:], False][: len(rows)]
    if len(tied := np.sort(rows[is_tied])):
        ties = [] if ids is None else [hashed(ids[tied])]
        rows[is_tied] = tied[np.lexsort((*ties, written[tied], contents[tied]))]
    return rows, is_first


def _worth(field: Field) -> float:
    return float(-np.log(field.collision) * field.counts.sum())


def _codes(given: Ints | None, rows: int) -> Ints:
    return np.zeros(rows, dtype=np.int64) if given is None else np.asarray(given, dtype=np.int64)


def _reason_to_leave_out(field: Field, tables: Ints) -> str | None:
    """Ids and row numbers often follow the truth, by an accident of how the file was made."""
    filled = field.codes >= 0
    if not filled.any():
        return "empty"
    if len(filled) >= FEWEST_TO_JUDGE and len(field.texts) == 2:
        return "constant"
    if not filled.all():
        return None
    if field.counts.max() == 1 and ID_NAME.search(field.name.strip()):
        return "an id"
    if field.kind == "code" and len(filled) >= FEWEST_TO_JUDGE:
        of_table = pd.Series(field.numbers[field.codes]).groupby(tables)
        dense = of_table.max() - of_table.min() < 1.25 * of_table.size()
        if (dense & (of_table.nunique() == of_table.size())).all():
            return "a row counter"
    return None
