"""A result's paragraphs, tables and picture in; one HTML page out that needs no other file."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pattern_bounds.report.html.templates import environment, look
from pattern_bounds.report.picture import render
from pattern_bounds.report.result import Notice


@dataclass
class Document:
    """Whoever writes in it may quote records only if `details` is set. `result` is drawn."""

    result: Any
    details: bool
    sentence: str = ""
    subtitle: str = ""
    warnings: list[Notice] = field(default_factory=list)
    blocks: list[tuple[str, Any]] = field(default_factory=list)

    def say(self, text: str) -> None:
        self.blocks.append(("paragraph", text))

    def heading(self, text: str) -> None:
        self.blocks.append(("heading", text))

    def assumptions(self) -> None:
        """They go before any long tables of details, under which nobody would find them."""
        self.blocks.append(("assumptions", None))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> None:
        self.blocks.append(("table", (header, list(rows), align)))


def report_values(
    document: Document, compose: Callable[[Any], Any], command: str
) -> dict[str, Any]:
    """What report.html shows. As an image, the picture can neither run nor fetch anything."""

    def untitled() -> Any:
        figure = compose(document.result)
        # Its title is the page's first sentence.
        if figure.get_suptitle():
            figure.suptitle("").set_in_layout(False)
        return figure

    svg = render(untitled, "svg")
    return {
        "document": document,
        "result": document.result,
        "gate": getattr(document.result, "gate", None),
        "picture": f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}",
        "command": command,
    }


def whole_page(values: Mapping[str, Any]) -> bytes:
    style = look()
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    page = environment().get_template("whole_page.html")
    return page.render(values, style=style, style_hash=digest).encode()
