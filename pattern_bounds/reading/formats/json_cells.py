"""Turn JSON lines, a JSON array or one collection a line into a grid of cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from pattern_bounds.arrays import Ints, Texts
from pattern_bounds.reading import limits
from pattern_bounds.reading.column_names import loose
from pattern_bounds.reading.context import Context, shown
from pattern_bounds.reading.formats.json_values import TOO_DEEP, JsonText, RecordError
from pattern_bounds.reading.grid import Grid
from pattern_bounds.reading.values.numbers import is_number

_LITERALS = {None: "", True: "true", False: "false"}
_FIRST_ROW = re.compile(rb'\s*\[\s*(?:(\{\s*"[^"]*")|\[)')


class JsonCells(Grid):
    may_hold_totals = False

    def __init__(self, data: bytes, context: Context, nested: bool) -> None:
        # An array may be all on one line, and parsing it up to the limit would take a minute.
        if opening := _FIRST_ROW.match(data):
            context.check_shape(data.count(opening[1] or b"],"), 1)
        self._json = JsonText(data.decode(), context)
        self._positions: list[int] = []
        # Rows are grouped by their keys, so that a missing key costs nothing until it is asked for.
        self._groups: dict[tuple[str, ...], tuple[list[int], list[str]]] = {}
        self._texts: dict[int, Texts] = {}
        collections = _Collections(context) if nested else None
        names: set[str] = set()
        for position, value in _unwrapped(self._json.values(), context):
            try:
                for row in collections.rows(value) if collections else (_row(value),):
                    keys = tuple(row)
                    if keys not in self._groups:
                        self._groups[keys] = ([], [])
                        names.update(keys)
                        context.check_shape(len(self._positions), len(names))
                    rows, cells = self._groups[keys]
                    rows.append(len(self._positions))
                    cells.extend(row.values())
                    self._positions.append(position)
            except RecordError as error:
                raise context.error(str(error), self._json.line(position)) from None
            if len(self._positions) > limits.MAX_LINES:
                break
        self.rows = len(self._positions)
        context.check_shape(self.rows, len(names))
        self.names = _column_order(list(self._groups), names)

    def text(self, index: int, rows: Ints | None = None) -> Texts:
        if index not in self._texts:
            name, texts = self.names[index], np.full(self.rows, "", dtype=object)
            for keys, (places, cells) in self._groups.items():
                if name in keys:
                    texts[places] = np.array(cells[keys.index(name) :: len(keys)], dtype=object)
            self._texts[index] = texts
        return self._texts[index] if rows is None else self._texts[index][rows]

    def where(self, row: int) -> str:
        line = self._json.line(self._positions[row])
        shares_line = any(
            self._json.line(self._positions[other]) == line
            for other in (row - 1, row + 1)
            if 0 <= other < self.rows
        )
        return f"line {line} (record {row + 1} of the file)" if shares_line else f"line {line}"


def _column_order(layouts: list[tuple[str, ...]], names: set[str]) -> list[str]:
    """The order that all rows agree on, or else the alphabet's: never that of the first row."""
    longest: tuple[str, ...] = max(layouts, key=len, default=())
    rank = {name: index for index, name in enumerate(longest)}
    agreed = len(rank) == len(names) and all(
        list(keys) == sorted(keys, key=rank.__getitem__) for keys in layouts
    )
    return list(rank) if agreed else sorted(names)


def _unwrapped(values: Iterator[tuple[int, Any]], context: Context) -> Iterable[tuple[int, Any]]:
    """The rows of a file that is a single object holding the whole table."""
    head = list(islice(values, 2))
    if len(head) != 1 or not isinstance(head[0][1], dict) or "patterns" in map(loose, head[0][1]):
        return chain(head, values)
    position, whole = head[0]
    parts = list(whole.values())
    tables = [
        key
        for key, part in whole.items()
        if isinstance(part, list) and part and all(isinstance(row, dict) for row in part)
    ]
    if len(tables) == 1:
        context.guess(f"The rows were taken from the key {shown(tables[0])}.")
        return ((position, row) for row in whole[tables[0]])
    if whole.keys() - {"index"} == {"columns", "data"} and _is_split(whole):
        rows = (dict(zip(whole["columns"], row, strict=True)) for row in whole["data"])
        return ((position, row) for row in rows)
    if parts and all(isinstance(part, dict) and list(part) == list(parts[0]) for part in parts):
        if all(map(str.isdigit, whole)) and not all(map(str.isdigit, parts[0])):
            context.guess("Each key of the JSON object was read as a row.")
            return ((position, row) for row in parts)
        parts = [list(part.values()) for part in parts]  # as DataFrame.to_json writes by default
    if parts and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        context.guess("Each key of the JSON object was read as a column.")
        return ((position, dict(zip(whole, row, strict=True))) for row in zip(*parts, strict=True))
    if any(isinstance(part, list | dict) for part in parts):
        raise context.error("this JSON object is not a table. Write one object for each row.")
    return head


def _is_split(whole: dict[str, Any]) -> bool:
    """Whether this is what DataFrame.to_json writes with orient="split"."""
    names, rows = whole["columns"], whole["data"]
    if not (isinstance(names, list) and isinstance(rows, list)):
        return False
    are_distinct = len({name for name in names if isinstance(name, str)}) == len(names)
    return are_distinct and all(isinstance(row, list) and len(row) == len(names) for row in rows)


def _row(value: Any) -> dict[str, str]:
    if isinstance(value, list):
        value = {f"x{index}": item for index, item in enumerate(value)}
    elif not isinstance(value, dict):
        raise RecordError('a row should be an object, such as {"a": 1}, or a list of numbers.')
    if set(map(type, value.values())) == {str}:
        return value
    row: dict[str, str] = {}
    for name, cell in _flattened(value.items(), "", 1):
        if name in row:
            raise RecordError(f"two values would both be the column {shown(name)}. Rename one.")
        row[name] = cell
    return row


def _flattened(
    items: Iterable[tuple[Any, Any]], path: str, depth: int
) -> Iterator[tuple[str, str]]:
    """Inner objects and lists of numbers become columns such as `place.x` and `vector.0`."""
    if depth > limits.MAX_NESTING:
        raise RecordError(TOO_DEEP)
    for key, value in items:
        name = f"{path}{key}"
        if isinstance(value, dict):
            yield from _flattened(value.items(), f"{name}.", depth + 1)
        elif not isinstance(value, list):
            yield name, value if isinstance(value, str) else _LITERALS[value]
        elif value and all(isinstance(item, str) and not is_number(item) for item in value):
            yield name, ", ".join(value)
        else:
            yield from _flattened(enumerate(value), f"{name}.", depth + 1)


class _Collections:
    """Turns each record that holds `patterns` into one row for each observation."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._nested: bool | None = None
        self._seen: set[str] = set()

    def rows(self, record: Any) -> Iterator[dict[str, str]]:
        if self._nested is None:
            self._nested = isinstance(_by_loose_key(record).get("patterns"), list)
        if not self._nested:
            yield _row(record)
            return
        parts = _by_loose_key(record)
        patterns, name = parts.get("patterns"), self._name(parts)
        if not isinstance(patterns, list) or not all(isinstance(one, list) for one in patterns):
            raise RecordError("'patterns' should be a list that holds one list for each pattern.")
        if parts.keys() - {"collection", "patterns"}:
            self._context.guess("Keys beside 'collection' and 'patterns' were left out.")
        if not patterns or not all(patterns):
            self._context.guess("Patterns and collections with no observation were left out.")
        for number, pattern in enumerate(patterns):
            for observation in pattern:
                row = _row([observation] if isinstance(observation, str) else observation)
                if "collection" in row or "pattern" in row:
                    raise RecordError(
                        "an observation has a key 'collection' or 'pattern', which its place in "
                        "the lists already gives. Remove or rename the key."
                    )
                yield {"collection": name, "pattern": str(number), **row}

    def _name(self, parts: dict[str, Any]) -> str:
        name = parts.get("collection", f"#{len(self._seen) + 1}")
        if not isinstance(name, str) or not name.strip():
            raise RecordError("'collection' should be a name or a number.")
        if name.strip() in self._seen:
            raise RecordError(f"the collection {shown(name)} appears again. Give each one line.")
        self._seen.add(name.strip())
        return name


def _by_loose_key(record: Any) -> dict[str, Any]:
    return {loose(key): value for key, value in record.items()} if isinstance(record, dict) else {}
