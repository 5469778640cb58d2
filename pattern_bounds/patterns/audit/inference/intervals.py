"""Ratios and a level in, each metric's and each gain's estimate and bounds out."""

from collections.abc import Mapping

from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.inference.evidence import Evidence, Ratio
from pattern_bounds.patterns.audit.result import Gain, Interval, Metrics


def intervals(ratios: Mapping[str, Ratio], level: float) -> Metrics:
    found = {metric: interval(ratio, level) for metric, ratio in ratios.items()}
    for kind in ("bcubed", "pair"):
        # F1 rises with both of its parts, so it is bounded when both are, at half the level each.
        precision = interval(ratios[f"{kind}_precision"], level / 2)
        recall = interval(ratios[f"{kind}_recall"], level / 2)
        found[f"{kind}_f1"] = Interval(
            estimate=_harmonic_mean(precision.estimate, recall.estimate),
            lower=_harmonic_mean(precision.lower, recall.lower),
            upper=_harmonic_mean(precision.upper, recall.upper),
        )
    return Metrics(**found)


def interval(ratio: Ratio, level: float) -> Interval:
    return Interval(estimate=ratio.estimate, lower=ratio.lower(level), upper=ratio.upper(level))


def _harmonic_mean(first: float | None, second: float | None) -> float | None:
    if first is None or second is None:
        return None
    return 2 * first * second / (first + second) if first + second else 0.0


def gains(evidence: Evidence, new: Clustering, old: Clustering, level: float) -> list[Gain]:
    """Theorem 5 of docs/theory/audit.md."""
    share, ratios = evidence.gains(new, old)
    bounded = evidence.exact or evidence.chance is not None

    def gain(value: float | None, known: bool) -> float | None:
        if not share:
            return 0.0 if known else None
        return None if value is None else share * (2 * value - 1)

    return [
        Gain(
            name=new.name,
            metric=metric,
            estimate=gain(ratio.estimate, True),
            lower=gain(ratio.lower(level), bounded),
            upper=gain(ratio.upper(level), bounded),
            changed_share=share,
        )
        for metric, ratio in ratios.items()
    ]
