"""What every panel shares: settings, colours and safe labels."""

import unicodedata
from functools import cache
from typing import Any

from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes

from pattern_bounds.report.text import literal

DOTS_PER_INCH = 130
FONT = "DejaVu Sans"
SETTINGS: dict[str, Any] = {
    "font.family": [FONT, "sans-serif"],
    "font.size": 9,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "legend.frameon": False,
    "svg.hashsalt": "pbound",
    "pdf.fonttype": 42,
}

# Okabe and Ito's colours, which most colour-blind readers can tell apart.
EMPIRICAL = "#0072B2"
BOUND = "#D55E00"
SELECTED = "#009E73"
OTHERS = ("#E69F00", "#56B4E9", "#CC79A7", "#F0E442")
REFERENCE = "#555555"

LONGEST_NAME = 28


def shown(name: str, longest: int = LONGEST_NAME) -> str:
    """A user's text as written, cut in the middle if long, with what cannot be drawn spelled."""
    text = "".join(char if _drawable(char) else ascii(char)[1:-1] for char in literal(name))
    if len(text) <= longest:
        return text
    return f"{text[: longest // 2]}…{text[-(longest // 2 - 1) :]}"


def rise_from_zero(axes: Axes) -> None:
    """Start the vertical axis at zero, and leave room above what is drawn."""
    axes.set_ylim(0, 1.15 * axes.dataLim.ymax or 1)


def _drawable(char: str) -> bool:
    # An SVG keeps its text as text, which the viewer draws with whatever fonts it has.
    viewer_draws = rcParams["svg.fonttype"] == "none" and unicodedata.category(char) != "Cn"
    return viewer_draws or ord(char) in _glyphs()


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(FONT)).get_charmap())
