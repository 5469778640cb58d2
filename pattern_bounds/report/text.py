"""Numbers and users' text, made safe to show."""

import unicodedata
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal

SIGNIFICANT_DIGITS = 4
# Control and format characters, surrogates, and line and paragraph separators.
UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def literal(text: str) -> str:
    """Spells out whatever a terminal would obey instead of print."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in UNPRINTABLE else char for char in text
    )


def rounded_up(bound: float) -> str:
    return _digits(bound, ROUND_CEILING)


def rounded_down(bound: float) -> str:
    return _digits(bound, ROUND_FLOOR)


def rounded(value: float) -> str:
    return _digits(value, ROUND_HALF_EVEN)


def _digits(value: float, rounding: str) -> str:
    number = Context(prec=SIGNIFICANT_DIGITS, rounding=rounding).create_decimal(repr(float(value)))
    if not number:
        return "0"
    if not -6 < number.adjusted() < 9:
        return f"{number:.{SIGNIFICANT_DIGITS - 1}e}"
    return f"{number:.{max(0, SIGNIFICANT_DIGITS - 1 - number.adjusted())}f}"


def confidence(delta: float) -> str:
    """1 − δ as a percentage, in full: rounding it would overstate it."""
    return f"{(100 - 100 * Decimal(repr(delta))).normalize():f}%"
