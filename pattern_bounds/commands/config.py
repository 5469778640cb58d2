"""A YAML config file as people type it.

Values stay text, for the options to interpret: YAML's own rules would turn `no` into false and
`010` into 8. The file is walked as a stream of events, so no tag ever builds an object.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import yaml

from pattern_bounds.errors import InputError
from pattern_bounds.reading import limits
from pattern_bounds.reading.context import Context, shown
from pattern_bounds.reading.decoding import to_utf8
from pattern_bounds.reading.source import read_bytes

Value = str | list[str] | None

_NULLS = {"", "~", "null", "Null", "NULL"}
_PLAIN_TAGS = {None, "!"} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
}
_QUOTED_OR_BLANK = re.compile(r"""(?<![^\s\[,:])("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')|[\t\u00a0]""")
_SETTINGS = "Write one 'name: value' a line, with a space after the colon."


@dataclass(frozen=True)
class Setting:
    value: Value
    line: int


def read_config(path: str | os.PathLike[str]) -> dict[str, Setting]:
    context = Context(os.fspath(path), "config")
    text = to_utf8(read_bytes(path, context, limits.MAX_CONFIG_BYTES), context).decode()
    text = _without_tabs(text, context)
    try:
        return _Walk(yaml.parse(text, yaml.BaseLoader), context).settings()
    except yaml.MarkedYAMLError as error:
        raise _invalid(error, context) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise context.error("there is a control character. Remove it.", line) from None
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise context.error("a \\U escape names no character. Use single quotes.") from None


def _without_tabs(text: str, context: Context) -> str:
    """Tabs and no-break spaces between words become spaces, which is all that PyYAML takes."""
    if not text.lstrip().startswith("{"):
        for number, line in enumerate(text.split("\n"), 1):
            if re.match(r" *\t\s*+[^\s#]", line):
                raise context.error("the line is indented with a tab. Use spaces.", number)
    return _QUOTED_OR_BLANK.sub(lambda match: match[1] or " ", text)


def _invalid(error: yaml.MarkedYAMLError, context: Context) -> InputError:
    # What is left open is noticed only later, so the place where it began is the useful one.
    is_unclosed = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
    mark = error.context_mark if is_unclosed else error.problem_mark
    fix = f"{_SETTINGS} Put a value with special characters in single quotes."
    return context.error(
        f"this is not valid YAML ({error.problem}). {fix}", mark.line + 1 if mark else None
    )


class _Walk:
    def __init__(self, events: Iterator[yaml.Event], context: Context) -> None:
        self._events, self._context = events, context
        self._anchors: dict[str, Value] = {}
        self._values = 0

    def settings(self) -> dict[str, Setting]:
        settings: dict[str, Setting] | None = None
        for event in self._events:
            if isinstance(event, yaml.MappingStartEvent):
                if settings is not None:
                    raise self._error("a second document begins. Remove the '---' above.", event)
                self._check_tag(event)
                settings = self._mapping()
            elif isinstance(event, yaml.NodeEvent) and not _is_null(event):
                raise self._error(f"this is not a setting. {_SETTINGS}", event)
        return settings or {}

    def _mapping(self) -> dict[str, Setting]:
        settings: dict[str, Setting] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self._value(event, in_list=False)
            if not isinstance(key, str):
                raise self._error(f"a setting has no name. {_SETTINGS}", event)
            if key in settings:
                problem = f"{shown(key)} is already set on line {settings[key].line}. Keep one."
                raise self._error(problem, event)
            settings[key] = Setting(self._value(next(self._events), in_list=False), _line(event))
        return settings

    def _value(self, event: yaml.Event, in_list: bool) -> Value:
        self._check_tag(event)
        value: Value
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(f"the alias *{event.anchor} has no anchor. Quote it.", event)
            value = self._anchors[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            value = None if _is_null(event) else self._text(event)
        elif isinstance(event, yaml.SequenceStartEvent) and not in_list:
            value = self._list()
        else:
            raise self._nested(event)
        if isinstance(event, yaml.NodeEvent) and event.anchor:
            self._anchors[event.anchor] = value
        self._values += len(value) if isinstance(value, list) else 0
        if self._values > limits.MAX_CONFIG_VALUES:
            most = limits.MAX_CONFIG_VALUES
            raise self._error(f"there are more than {most:,} values, the limit. Use fewer.", event)
        return value

    def _list(self) -> list[str]:
        items = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            item = self._value(event, in_list=True)
            if item is None:
                raise self._error("a list has an empty or null item. Remove or quote it.", event)
            if isinstance(item, list):
                raise self._nested(event)
            items.append(item)
        return items

    def _text(self, event: yaml.ScalarEvent) -> str:
        # JSON writes some characters as two escapes, which YAML leaves unjoined.
        text = json.loads(json.dumps(event.value))
        with suppress(UnicodeEncodeError):
            text.encode()
            return text.rstrip("\n") if event.style in ("|", ">") else text
        raise self._error("a \\u escape names no character. Use single quotes.", event)

    def _check_tag(self, event: yaml.Event) -> None:
        if (tag := getattr(event, "tag", None)) not in _PLAIN_TAGS:
            raise self._error(f"the tag {shown(str(tag))} is not allowed. Remove it.", event)

    def _nested(self, event: yaml.Event) -> InputError:
        return self._error(
            f"a setting is one value or a flat list, and nothing is nested deeper. {_SETTINGS}",
            event,
        )

    def _error(self, problem: str, event: yaml.Event) -> InputError:
        return self._context.error(problem, _line(event))


def _is_null(event: yaml.Event) -> bool:
    is_plain = isinstance(event, yaml.ScalarEvent) and event.style is None
    return is_plain and event.value in _NULLS and event.tag != "tag:yaml.org,2002:str"  # type: ignore[attr-defined]


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
