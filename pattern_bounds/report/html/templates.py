"""Templates and users' text in, HTML out in which that text is only ever text."""

import re
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from pattern_bounds.reading.context import counted

# Controls, halves of characters, and the signs that reorder the text after them. Joiners and
# line breaks stay, since scripts such as Persian need the first and addresses hold the second.
_HIDDEN = re.compile("[\0-\b\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def environment(*others: PackageLoader) -> Environment:
    templates = Environment(
        loader=ChoiceLoader([*others, PackageLoader(__package__, "")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(counted=counted, grouped="{:,}".format)
    return templates


def look() -> str:
    """The style sheet that reports and served pages share."""
    return files(__package__).joinpath("look.css").read_text(encoding="utf-8")


def _visible(value: Any) -> Any:
    if hasattr(value, "__html__") or not isinstance(value, str):
        return value
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], value)
