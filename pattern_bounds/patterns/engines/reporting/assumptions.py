"""The facts of a run in, the assumptions that its bound rests on out."""

from pattern_bounds.patterns.engines.sources.problem import Origin
from pattern_bounds.report.result import Assumption

LOCALITY: dict[Origin, str] = {
    "pairs": "A pair's score, and whether it is listed, depends on its two records alone.",
    "predicted": "Each predicted value comes from its own record alone.",
    "scorer": "The scorer looks only at the set it is given, and remembers nothing between calls.",
    "distance": "A distance depends on its two records alone, as does each feature on its own.",
    "learned": "The learned score compares two records alone, and each feature describes one.",
}


def iid_collections() -> Assumption:
    text = (
        "The collections are independent draws from one source. The bound is on the expected loss "
        "of a new collection from it, so of the same range of sizes."
    )
    return Assumption(id="iid-units", status="declared", text=text)


def iid_patterns(n: int) -> Assumption:
    text = (
        "The patterns are independent draws from one source. The bound is on the expected loss in "
        f"a new collection of the same size, {n:,} patterns; in a larger one, pair precision falls."
    )
    return Assumption(id="iid-units", status="declared", text=text)


def local_candidates(origin: Origin, unconfirmed: bool) -> Assumption:
    text = LOCALITY[origin] + (" Declare it with --per-record." if unconfirmed else "")
    return Assumption(
        id="local-candidates", status="estimated" if unconfirmed else "declared", text=text
    )


def fixed_candidates(count: int | None, fit_units: int, noun: str) -> Assumption:
    """A `count` of None stands for every threshold of one score."""
    subjects = {None: "The score, but not its threshold, was", 1: "The candidate was"}
    subject = subjects.get(count) or f"The {count:,} candidates were"
    text = f"{subject} fixed before these {noun} were looked at, and not trained or tuned on them."
    if fit_units:
        text = (
            f"{subject} learned on a random fit split ({fit_units:,} of the {noun}), which the "
            "bound leaves out. Every other setting was fixed before the data was looked at."
        )
    return Assumption(id="fixed-candidates", status="declared", text=text)
