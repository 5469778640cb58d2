"""A figure to the bytes of a PNG, SVG or PDF file."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pattern_bounds.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Each format, with the metadata that keeps the date out of it.
FORMATS: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}


def plot_format(path: Path) -> str:
    """The format that --plot names."""
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise InputError(f"--plot {path} names no known format. End it in .png, .svg or .pdf.")
    return file_format


def render(compose: Callable[[], Figure], file_format: str) -> bytes:
    """The same figure gives the same bytes, whatever the user's matplotlib settings."""
    from matplotlib import style

    from pattern_bounds.report.plot_style import SETTINGS

    text_as_text = {"svg.fonttype": "none"} if file_format == "svg" else {}
    picture = io.BytesIO()
    with style.context(["default", SETTINGS | text_as_text]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        compose().savefig(picture, format=file_format, metadata=FORMATS[file_format])
    return picture.getvalue()
