"""Observed precision and recall in; a warning out, if a small loss hides that they are poor."""

from dataclasses import dataclass

from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import Observed

POOR = 0.8
LOW_PRECISION = 0.5


@dataclass(frozen=True)
class Remedies:
    """What to try against false links and against misses, each as part of a sentence."""

    precision: str
    recall: str


def individual_remedies(candidates: int) -> Remedies:
    if candidates == 1:
        return Remedies(
            "Try a stricter candidate, as this loss hardly sees false links at any usual --alpha",
            "Try a looser candidate",
        )
    return Remedies(
        "This loss hardly sees false links: lower --alpha",
        "Raise --alpha, or add looser candidates",
    )


def block_remedies(loss: str, selector: str) -> Remedies:
    if loss == "bcubed":
        advice = "B-cubed forgives errors in a few large groups: try --loss subset"
    elif selector != "pairs":
        advice = f"--selector {selector} hardly counts pairs: try --selector pairs"
    else:
        return Remedies("Try stricter or better candidates", "Try looser or better candidates")
    return Remedies(advice, advice)


def poor_partition(observed: Observed, remedies: Remedies, unreached: str | None) -> list[Notice]:
    shares = {"precision": observed.pair_precision, "recall": observed.pair_recall}
    poor = {name: share for name, share in shares.items() if share is not None and share < POOR}
    if not poor:
        return []
    advice = unreached or (remedies.precision if "precision" in poor else remedies.recall)
    if len(poor) == 2:
        advice = "Try other features or another matcher"
    figures = " and ".join(f"{name} is only {_rounded(share)}" for name, share in poor.items())
    text = f"Pair {figures}. {advice}. 'pbound audit' certifies precision and recall."
    found = [Notice(id="poor-partition", text=text)]
    if poor.get("precision", 1) < LOW_PRECISION:
        # For the scripts that look for this id. A terminal shows only the warning above.
        text = f"Under half of the linked pairs are true. {remedies.precision}."
        found.append(Notice(id="low-precision", text=text))
    return found


def _rounded(share: float) -> str:
    """Two digits, which never round up to a share that is not poor."""
    return f"{min(share, POOR - 0.01):.2g}"
