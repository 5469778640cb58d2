"""Pattern sizes and the declared limit or tail in; the bound's B, η and assumption out."""

from dataclasses import dataclass

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.bounds.individual_certified import (
    Tail,
    size_refuting,
    tail_mean_size,
    tail_size,
)
from pattern_bounds.report.result import Assumption


@dataclass(frozen=True)
class SizeLimit:
    """The bound's B, and η: the chance, under a `tail`, that one of n patterns exceeds it."""

    size: int
    assumption: Assumption
    eta: float = 0.0
    tail: Tail | None = None


def declared_tail(c: float | None, rate: float | None, start: int | None) -> Tail | None:
    return None if c is None or rate is None else Tail(c, rate, 1 if start is None else start)


def size_limit(
    labels: Labels,
    whole: Patterns,
    n: int,
    *,
    delta: float,
    max_size: int | None,
    tail: Tail | None,
) -> SizeLimit:
    """Sizes are checked on all the data, the fit split included."""
    largest = int(whole.patterns.sizes.max())
    if tail is not None:
        size, eta = tail_size(n, delta, tail.c, tail.rate, tail.start)
        fix = "Raise --tail-c, --tail-rate or --tail-from"
        _check_largest(labels, whole, size, f"the {size:,} that the tail leaves room for. {fix}")
        return SizeLimit(size, _tail_assumption(tail, size, whole), eta, tail)
    if max_size is None:
        text = f"No pattern has more than the {_members(largest)} seen. Declare it with --max-size."
        return SizeLimit(largest, Assumption(id="max-size", status="estimated", text=text))
    size = max_size
    _check_largest(labels, whole, size, f"--max-size {size}. Raise --max-size, or leave it out")
    text = f"No pattern has more than {_members(size)}."
    return SizeLimit(size, Assumption(id="max-size", status="declared", text=text))


def _members(count: int) -> str:
    return "1 member" if count == 1 else f"{count:,} members"


def _check_largest(labels: Labels, whole: Patterns, size: int, limit_and_fix: str) -> None:
    patterns, table = whole.patterns, labels.table
    largest = int(patterns.sizes.argmax())
    if patterns.sizes[largest] > size:
        row = int(whole.rows[whole.pattern == largest].min())
        raise InputError(
            f"{table.place(row)}: the pattern {labels.named(row)} has "
            f"{patterns.sizes[largest]:,} members, more than {limit_and_fix}."
        )


def _tail_assumption(tail: Tail, size: int, whole: Patterns) -> Assumption:
    text = (
        f"Pr(size > b) ≤ {tail.c:g}·{tail.rate:g}^b for b ≥ {tail.start:,}, so the mean size is at "
        f"most {tail_mean_size(tail.c, tail.rate, tail.start):.4g} (Lemma 5.5, corrected). The "
        f"bound allows for patterns above {_members(size)}."
    )
    sizes = whole.patterns.sizes
    refuting = size_refuting(tail, sizes)
    if refuting is None:
        return Assumption(id="max-size", status="declared", text=text)
    text += (
        f" But {(sizes > refuting).sum():,} of the {len(sizes):,} patterns have more than "
        f"{_members(refuting)}, too many for that tail. Raise --tail-c or --tail-rate."
    )
    return Assumption(id="max-size", status="contradicted", text=text)
