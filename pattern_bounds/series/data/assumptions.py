"""The user's choice of a baseline and of rows in; what that choice must not depend on out."""

from collections.abc import Sequence

from pattern_bounds.report.result import Assumption


def choice_assumptions(baseline: str | None, flags: Sequence[str]) -> tuple[Assumption, ...]:
    """`flags` are those that choose, group or weight rows by a column."""
    texts = {}
    if baseline is not None:
        texts["fixed-baseline"] = "The baseline was named before the losses were seen."
    if flags:
        named = " and ".join(dict.fromkeys(flags))
        texts["known-columns"] = f"The columns of {named} were known at each forecast."
    return tuple(Assumption(id=name, status="declared", text=text) for name, text in texts.items())
