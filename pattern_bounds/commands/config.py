"""A YAML config file as people type it.

Values stay text, for the options to interpret: YAML's own rules would turn `no` into false and
`010` into 8. The file is composed into nodes, so no tag ever builds an object.
"""

import os
import re
from dataclasses import dataclass

import yaml

from pattern_bounds.errors import InputError
from pattern_bounds.reading import limits
from pattern_bounds.reading.context import Context, shown
from pattern_bounds.reading.formats.decoding import to_utf8
from pattern_bounds.reading.formats.source import read_bytes
from pattern_bounds.reading.guess import Guess

Value = str | list[str] | None

_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_QUOTED_OR_BLANK = re.compile(r"""(?<![^\s\[,:])("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')|[\t\u00a0]""")
_SETTINGS = "Write one 'name: value' a line, with a space after the colon."
_NESTED = f"a setting is one value or a flat list, and nothing is nested deeper. {_SETTINGS}"


class _Loader(yaml.BaseLoader):
    """Resolves no scalar but the unquoted nulls."""


_Loader.add_implicit_resolver(_TAG + "null", re.compile(r"(~|null|Null|NULL|)\Z"), None)


@dataclass(frozen=True)
class Setting:
    value: Value
    line: int


def read_config(
    path: str | os.PathLike[str], guesses: list[Guess] | None = None
) -> dict[str, Setting]:
    """A code page is guessed only for a caller that takes the `guesses`, to report them."""
    context = Context(os.fspath(path), "config")
    if guesses is not None:
        context.guesses, context.is_reported = guesses, True
    text = to_utf8(read_bytes(path, context, limits.MAX_CONFIG_BYTES), context).decode()
    text = _without_tabs(text, context)
    try:
        documents = [node for node in yaml.compose_all(text, _Loader) if not _is_null(node)]
    except yaml.MarkedYAMLError as error:
        raise _invalid(error, context) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise context.error("there is a control character. Remove it.", line) from None
    except RecursionError:
        raise context.error(_NESTED) from None
    except (ValueError, OverflowError):
        raise context.error("a \\U escape names no character. Use single quotes.") from None
    for number, node in enumerate(documents):
        if not isinstance(node, yaml.MappingNode):
            raise context.error(f"this is not a setting. {_SETTINGS}", _line(node))
        if number:
            raise context.error("a second document begins. Remove the '---' above.", _line(node))
    return _settings(documents[0], context) if documents else {}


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


def _settings(document: yaml.Node, context: Context) -> dict[str, Setting]:
    _check_tag(document, context)
    settings: dict[str, Setting] = {}
    items = 0
    for name, node in document.value:
        key, line = _text(name, context), _line(name)
        if key is None:
            raise context.error(f"a setting has no name. {_SETTINGS}", line)
        if key in settings:
            problem = f"{shown(key)} is already set on line {settings[key].line}. Keep one."
            raise context.error(problem, line)
        is_list = isinstance(node, yaml.SequenceNode)
        if (items := items + is_list * len(node.value)) > limits.MAX_CONFIG_VALUES:
            most = limits.MAX_CONFIG_VALUES
            raise context.error(f"there are more than {most:,} values, the limit. Use fewer.", line)
        value = _list(node, line, context) if is_list else _text(node, context)
        settings[key] = Setting(value, line)
    return settings


def _list(node: yaml.Node, line: int, context: Context) -> list[str]:
    _check_tag(node, context)
    if not all(isinstance(item, yaml.ScalarNode) for item in node.value):
        raise context.error(_NESTED, line)  # an alias would have the line of its anchor
    if empty := next(filter(_is_null, node.value), None):
        raise context.error("a list has an empty or null item. Remove or quote it.", _line(empty))
    return [_text(item, context) or "" for item in node.value]


def _text(node: yaml.Node, context: Context) -> str | None:
    _check_tag(node, context)
    if not isinstance(node, yaml.ScalarNode):
        raise context.error(_NESTED, _line(node))
    if _is_null(node):
        return None
    try:
        # JSON writes some characters as two escapes, which YAML leaves unjoined.
        text = node.value.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        problem = "a \\u escape names no character. Use single quotes."
        raise context.error(problem, _line(node)) from None
    return text.rstrip("\n") if node.style in ("|", ">") else text


def _check_tag(node: yaml.Node, context: Context) -> None:
    if node.tag not in _PLAIN_TAGS:
        raise context.error(f"the tag {shown(node.tag)} is not allowed. Remove it.", _line(node))


def _is_null(node: yaml.Node) -> bool:
    return node.tag == _TAG + "null"


def _line(node: yaml.Node) -> int:
    return node.start_mark.line + 1
