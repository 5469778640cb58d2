"""Columns of class labels in; one coding out, however each column spells them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.errors import InputError
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.values.numbers import MISSING
from pattern_bounds.series.data.table import ForecastTable

# Programs add a plus sign or a fraction of zeros by themselves. 007 and 7 stay apart.
WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0+)?")
YES = ("1", "true", "t", "yes", "y", "ja", "wahr", "oui", "vrai", "si", "sí", "verdadero")
NO = ("0", "false", "f", "no", "n", "nein", "falsch", "non", "faux", "falso")
TRUTH = dict.fromkeys(YES, "1") | dict.fromkeys(NO, "0")
ROWS_TO_SHOW_EVERY_CLASS = 20


def label_codes(labels: Texts) -> Floats:
    """Equal labels get equal codes, in sorted order. An empty cell is NaN."""
    codes = pd.factorize(labels.ravel(), sort=True)[0].reshape(labels.shape)
    return np.where(labels == "", np.nan, codes)


def shared_codes(table: ForecastTable, columns: Sequence[str], rows: Ints) -> Floats:
    """`codes[column, row]`, equal where the labels mean the same. An empty cell is NaN."""
    coded = [table.codes(column) for column in columns]
    spelled = [[plain(label) for label in table.labels(column)] for column in columns]
    meaning = _meanings(table, spelled)
    meant = np.array([meaning[label] for labels in spelled for label in labels], dtype=object)
    ends = np.cumsum([len(labels) for labels in spelled])
    by_column = np.split(label_codes(meant), ends[:-1])
    return np.stack([own[codes.of_row[rows]] for own, codes in zip(by_column, coded, strict=True)])


def yes_or_no(table: ForecastTable, column: str, rows: Ints) -> Floats | None:
    """1 and 0 for a column of yes and no in any spelling, NaN where missing. Else None."""
    codes = table.codes(column)
    labels = [plain(label) for label in table.text(column, codes.first_rows[:100])]
    if len(labels) < len(codes.first_rows) or not _are_truths(labels):
        return None
    values = np.array([float(TRUTH.get(label.casefold(), "nan")) for label in labels])
    return values[codes.of_row[rows]]


def refuse_foreign_labels(table: ForecastTable, names: Sequence[str], codes: Floats) -> None:
    """Scores or other spellings would otherwise pass as a model that is seldom or never right."""
    classes = _distinct(codes[0])
    for name, column in zip(names[1:], codes[1:], strict=True):
        own = _distinct(column)
        shared = len(np.intersect1d(classes, own))
        if len(classes) > 1 and not shared:
            cause = f"no value of column {name!r} is a label of the target {names[0]!r}"
        elif len(classes) == len(own) == 2 > shared and len(column) >= ROWS_TO_SHOW_EVERY_CLASS:
            cause = f"{name!r} and the target {names[0]!r} have two labels each, but share one"
        else:
            continue
        raise InputError(
            f"{table.name}: {cause}. Write the predictions as the same labels, or leave it out "
            "of --predictions. If these are quantities, give --loss absolute."
        )


def note_twins(table: ForecastTable, column: str, labels: Iterable[str]) -> None:
    """Names that a person would read as one stay apart, and may be a slip."""
    first: dict[str, str] = {}
    for label in labels:
        if (other := first.setdefault(as_read(label), label)) != label:
            table.context.guess(
                f"In {column!r}, {other!r} and {label!r} count as two. If not, spell them alike."
            )
            return


def as_read(label: str) -> str:
    return loose(label).rstrip(".")


def _distinct(codes: Floats) -> Floats:
    found = pd.unique(codes)
    return np.asarray(found[~np.isnan(found)])


def plain(label: str) -> str:
    whole = WHOLE_NUMBER.fullmatch(label)
    return whole[1] if whole else label


def _are_truths(labels: Sequence[str]) -> bool:
    """One word for yes and one for no: a column with both 'y' and 't' holds letters."""
    words = {label.casefold() for label in labels if label not in MISSING}
    letters = {word for word in words if len(word) == 1}
    distinct_letters = len({TRUTH.get(letter) for letter in letters}) == len(letters)
    return bool(words) and words <= TRUTH.keys() and distinct_letters


def _meanings(table: ForecastTable, spelled: Sequence[Sequence[str]]) -> dict[str, str]:
    """Spellings are merged unless one column uses both, which makes them two classes."""
    truths = all(_are_truths(labels) for labels in spelled)
    groups: dict[str, set[str]] = defaultdict(set)
    distinguished = set()
    for labels in spelled:
        seen: dict[str, str] = {}
        for label in labels:
            key = TRUTH.get(label.casefold(), label) if truths else label.casefold()
            groups[key].add(label)
            if seen.setdefault(key, label) != label and not truths:
                distinguished.add(key)
    for apart, verdict in (
        (False, "one label"),
        (True, "two labels: one column has both"),
    ):
        keys = [key for key in groups if len(groups[key]) > 1 and (key in distinguished) == apart]
        if keys:
            one, other = sorted(groups[min(keys)])[:2]
            table.context.guess(f"Spellings such as {one!r} and {other!r} count as {verdict}.")
    return {
        label: label if key in distinguished else min(labels)
        for key, labels in groups.items()
        for label in labels
    }
