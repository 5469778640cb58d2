"""JSON text to its top-level values, each with its position. Numbers stay as they were written."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pattern_bounds.reading import limits
from pattern_bounds.reading.context import Context, shown

_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
TOO_DEEP = f"values are nested more than {limits.MAX_NESTING} deep, the limit. Flatten them."


class RecordError(Exception):
    """A problem with one JSON record, whose line the caller knows."""


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise RecordError(f"the key {shown(key)} appears twice in one object. Keep one.")
    return record


_DECODER = json.JSONDecoder(
    parse_float=str,
    parse_int=str,
    parse_constant=lambda name: None if name == "NaN" else name,
    object_pairs_hook=_without_repeats,
    strict=False,
)


class JsonText:
    def __init__(self, text: str, context: Context) -> None:
        self._text, self._context = text, context
        self._has_surrogates = _SURROGATE.search(text) is not None

    def line(self, position: int) -> int:
        return self._text.count("\n", 0, position) + 1

    def values(self) -> Iterator[tuple[int, Any]]:
        """The values one after another; an array of objects or arrays gives its elements."""
        text, position = self._text, self._skip(0)
        while position < len(text):
            if text[position] == "[" and text.startswith(("{", "[", "]"), self._skip(position + 1)):
                position = self._skip(position + 1)
                while not text.startswith("]", position):
                    value, end = self._decode(position)
                    yield position, value
                    position = self._after_comma(end)
                    if position == end and not text.startswith("]", end):
                        raise self._invalid("expecting ',' or ']'", end)
                position = self._skip(position + 1)
            else:
                value, end = self._decode(position)
                yield position, value
                position = self._after_comma(end)

    def _skip(self, position: int) -> int:
        space = _SPACE.match(self._text, position)
        return space.end() if space else position

    def _after_comma(self, position: int) -> int:
        return self._skip(position + 1) if self._text.startswith(",", position) else position

    def _decode(self, position: int) -> tuple[Any, int]:
        try:
            value, end = _DECODER.raw_decode(self._text, position)
            if self._has_surrogates:
                json.dumps(value, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            raise self._invalid(
                error.msg.removesuffix(" at").lower(), error.pos, position
            ) from None
        except RecordError as error:
            raise self._context.error(str(error), self.line(position)) from None
        except RecursionError:
            raise self._context.error(TOO_DEEP, self.line(position)) from None
        except UnicodeEncodeError:
            raise self._invalid("half of a surrogate pair", position) from None
        return value, self._skip(end)

    def _invalid(self, reason: str, position: int, start: int | None = None) -> Exception:
        line = self.line(position)
        first = line if start is None else self.line(start)
        where = f"character {position - self._text.rfind(chr(10), 0, position)}"
        if line != first:
            where = f"line {line}, {where}"
        return self._context.error(
            f"this is not valid JSON ({reason}, {where}). Correct it, or give "
            f"{self._context.flag('format', 'csv')} if the file is not JSON.",
            first,
        )
