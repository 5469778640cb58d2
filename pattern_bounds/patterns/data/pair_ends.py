"""A file of pairs in, the two records that each of its rows names out."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import ID_COLUMNS, SOURCE_COLUMN, Keys
from pattern_bounds.reading.table import Table

Sides = tuple[str, str]
PLAIN_SIDES = (
    ("left_id", "right_id"),
    ("id_left", "id_right"),
    ("id1", "id2"),
    ("ltable_id", "rtable_id"),
)
SOURCES_SHOWN = 3


@dataclass(frozen=True)
class Ends:
    """Positions among the records, or -1. `spelled` has the file's columns for each key column."""

    left: Ints
    right: Ints
    id_column: str
    spelled: dict[str, Sides]


def pair_ends(pairs: Table, keys: Keys, flag: str, rows: Ints | None = None) -> Ends:
    """Match a file, given as `flag`, to the data's `rows`, by default all of them."""
    keys = _keys_meant(pairs, keys)
    id_column = keys.check(flag, rows)
    spelled = {id_column: id_sides(pairs, id_column, flag)}
    if (collection := keys.collection_column) is not None:
        names = [(collection, collection), ("collection", "collection"), _splink(collection)]
        if homes := _first_present(pairs, *names):
            spelled[collection] = homes
    if sources := _source_sides(pairs, keys, spelled):
        assert keys.source_column is not None
        spelled[keys.source_column] = sources
    if len(spelled) < len(keys.columns) and not keys.identify(list(spelled), rows):
        raise _unsaid(pairs, keys, spelled, flag)
    left, right = np.split(keys.locate(pairs, dict(spelled), rows), 2)
    return Ends(left, right, id_column, spelled)


def end_codes(pairs: Table, sides: list[Sides]) -> Ints:
    """A code for each left end, then each right one, that is equal where all these columns are."""
    codes = np.zeros(2 * pairs.rows, dtype=np.intp)
    for names in sides:
        own, distinct = pd.factorize(np.concatenate([pairs.text(name) for name in names]))
        codes = pd.factorize(codes * len(distinct) + own)[0]
    return codes


def _splink(name: str) -> Sides:
    return f"{name}_l", f"{name}_r"


def _first_present(pairs: Table, *spellings: Sides) -> Sides | None:
    for first, second in spellings:
        left, right = pairs.find(first), pairs.find(second)
        if left is not None and right is not None:
            return left, right
    return None


def _keys_meant(pairs: Table, keys: Keys) -> Keys:
    """Of two id columns, the one that this file names, unless --id has settled it."""
    ours = keys.id_column
    if ours is None or _first_present(pairs, ("left", "right"), _splink(ours)):
        return keys
    for name in ID_COLUMNS:
        column = keys.table.find(name)
        if column is not None and (sides := _first_present(pairs, _splink(name))):
            if keys.id_is_given:
                text = f"{sides[0]!r} was matched to {ours!r}, though the data has {column!r} too."
                pairs.note(text, "--id")
                return keys
            pairs.note(f"{sides[0]!r} was matched to the column {column!r}.", "--id")
            return replace(keys, id_column=column)
    return keys


def id_sides(pairs: Table, id_column: str, flag: str) -> Sides:
    usual = ("left", "right"), _splink(id_column), _splink("unique_id"), _splink("id")
    found = _first_present(pairs, *usual, *PLAIN_SIDES)
    if found is None:
        raise InputError(
            f"{pairs.name} ({flag}) does not say which records it pairs. Name those columns "
            f"'left' and 'right', or as Splink does, '{id_column}_l' and '{id_column}_r'; "
            "or name the data's ids with --id."
        )
    return found


def _source_sides(pairs: Table, keys: Keys, spelled: dict[str, Sides]) -> Sides | None:
    """The file's columns of sources, if they can be matched to the data's."""
    ours = keys.source_column
    sides = _first_present(pairs, _splink(ours or SOURCE_COLUMN), _splink(SOURCE_COLUMN))
    if sides is None:
        return None
    theirs = _distinct(pairs, sides[0]) | _distinct(pairs, sides[1])
    if ours is None:
        if len(theirs) == 1:
            return None
        cause = f"{keys.table.name} does not say which table a row is from"
        fix = "Name that column with --source, or add it as 'source_dataset'."
    else:
        known = _distinct(keys.table, ours)
        if known <= theirs or theirs <= known:
            return sides
        cause = f"the column {ours!r} of {keys.table.name} has {_listed(known)}"
        fix = "Spell them alike (with discover's --names, or in Splink), or check --source."
    ids = list(spelled.values())
    shared = end_codes(pairs, [*ids, sides]).max() > end_codes(pairs, ids).max()
    if shared or not keys.identify(list(spelled)):
        raise InputError(
            f"{pairs.name} links the tables {_listed(theirs)}, whose ids overlap, and {cause}. "
            + fix
        )
    pairs.note("Its tables share no id, so records were matched by id alone.", "--source")
    return None


def _distinct(table: Table, column: str) -> set[str]:
    return set(table.text(column, table.codes(column).first_rows))


def _listed(names: set[str]) -> str:
    shown = ", ".join(map(repr, sorted(names)[:SOURCES_SHOWN]))
    return shown + (" and more" if len(names) > SOURCES_SHOWN else "")


def _unsaid(pairs: Table, keys: Keys, spelled: dict[str, Sides], flag: str) -> InputError:
    """Ids repeat, and the file lacks the column that tells their records apart."""
    collection, source = keys.collection_column, keys.source_column
    if collection is not None and collection not in spelled:
        where, add = "collections", f"a column {collection!r}"
    else:
        where, add = "tables", f"the columns '{source}_l' and '{source}_r'"
    return InputError(
        f"Some ids occur in several {where}, and {pairs.name} does not say which is meant. "
        f"Add {add} to the {flag} file."
    )
