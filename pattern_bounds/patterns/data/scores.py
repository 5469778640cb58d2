"""A file of pairs in, its scores out, checked against the scale of the thresholds."""

from collections.abc import Sequence

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.reading.table import Table

WEIGHT, PROBABILITY = "match_weight", "match_probability"
SCORE_COLUMNS = ("score", PROBABILITY, WEIGHT)


def read_scores(
    pairs: Table, score: str | None, thresholds: Sequence[float] = ()
) -> tuple[str, Floats]:
    """The column, and its scores. An infinite one is kept: Splink writes it where u = 0."""
    column = _found(pairs, thresholds) if score is None else pairs.require(score, "--score")
    scores = pairs.numbers(column, infinite=True)
    if thresholds and column == pairs.find(PROBABILITY) and scores.max() <= 1:
        stray = min(thresholds) > 1 if score else not _in_unit_range(thresholds)
        if stray:
            raise InputError(
                f"--thresholds goes outside [0, 1], and the column {column!r} of {pairs.name} "
                "holds probabilities. Give probabilities, or name match weights with --score."
            )
    if thresholds and all(0 < value < 1 for value in thresholds) and scores.max() > 1:
        text = f"The thresholds apply to {column!r}, which is no probability: it goes above 1."
        pairs.note(text, "--score")
    return column, scores


def are_probabilities(pairs: Table, column: str, scores: Floats) -> bool:
    return column != pairs.find(WEIGHT) and bool(0 <= scores.min() <= scores.max() <= 1)


def _in_unit_range(thresholds: Sequence[float]) -> bool:
    return all(0 <= value <= 1 for value in thresholds)


def _found(pairs: Table, thresholds: Sequence[float]) -> str:
    present = [column for name in SCORE_COLUMNS if (column := pairs.find(name)) is not None]
    if not present:
        raise InputError(
            f"{pairs.name} (--pairs) has no column 'score', 'match_probability' or 'match_weight'. "
            "Name the column of scores with --score."
        )
    if len(present) == 1:
        return present[0]
    weight = pairs.find(WEIGHT)
    only_weights = not _in_unit_range(thresholds) and not any(0 < t < 1 for t in thresholds)
    if weight and only_weights and are_probabilities(pairs, present[0], pairs.numbers(present[0])):
        pairs.note(f"The thresholds are no probabilities, so they apply to {weight!r}.", "--score")
        return weight
    pairs.note(f"The scores are the column {present[0]!r}.", "--score")
    return present[0]
