"""Metrics and their values in, the names and rounded numbers to print out."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal

from pattern_bounds.patterns.audit.result import Gain, Interval
from pattern_bounds.reading.context import some
from pattern_bounds.report.shell import command_line

METRICS = {
    "bcubed_precision": "B-cubed precision",
    "bcubed_recall": "B-cubed recall",
    "bcubed_f1": "B-cubed F1",
    "pair_precision": "pair precision",
    "pair_recall": "pair recall",
    "pair_f1": "pair F1",
}


def ranged(value: Interval | Gain, places: int = 3, sign: str = "") -> str:
    """The estimate, and its bounds unless it has none or is exact."""
    estimate = near(value.estimate, places)
    estimate = estimate if estimate.startswith("-") else sign + estimate
    if value.lower == value.upper:
        return estimate
    return f"{estimate} ({down(value.lower, places)} to {up(value.upper, places)})"


def down(value: float | None, places: int = 3) -> str:
    return _fixed(value, places, ROUND_FLOOR)


def up(value: float | None, places: int = 3) -> str:
    return _fixed(value, places, ROUND_CEILING)


def near(value: float | None, places: int = 3) -> str:
    return _fixed(value, places, ROUND_HALF_EVEN)


def _fixed(value: float | None, places: int, rounding: str) -> str:
    if value is None:
        return "-"
    return f"{Decimal(repr(value)).quantize(Decimal(10) ** -places, rounding) + 0:f}"


def draws_named(numbers: Sequence[int]) -> str:
    return f"draw{'s' * (len(numbers) > 1)} {some(numbers)}"


def pbound(*words: object) -> str:
    """A command to paste."""
    return command_line(("pbound", *words))
