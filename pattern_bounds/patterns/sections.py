"""The parts of a report that the two pattern engines build alike."""

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.candidates.partitions import Partitions
from pattern_bounds.patterns.losses.observed_pairs import pair_quality
from pattern_bounds.patterns.losses.work import SetScorer
from pattern_bounds.patterns.options import PatternOptions
from pattern_bounds.patterns.problem import Problem
from pattern_bounds.randomness import stream
from pattern_bounds.report.result import Assumption
from pattern_bounds.selection.pattern_sections import Observed

# Losses are held as matrices of units by candidates.
MOST_LOSSES = 120_000_000


def check_matrix_size(units: int, noun: str, candidates: int) -> None:
    if units * candidates > MOST_LOSSES:
        raise InputError(
            f"{candidates:,} candidates on {units:,} {noun} need too much memory. Give at most "
            f"{MOST_LOSSES // units:,} candidates (--thresholds or --predicted)."
        )


def observed_pairs(
    candidates: SetScorer | Partitions, selected: int, problem: Problem, options: PatternOptions
) -> Observed:
    rng = stream(options.seed, "observed pairs")
    quality = pair_quality(candidates, selected, problem.certified, rng, exact=options.exact)
    return Observed(
        pair_precision=quality.precision,
        pair_recall=quality.recall,
        exact=quality.exact,
        certified=False,
    )


def fixed_candidates(count: int, fit_units: int, noun: str) -> Assumption:
    subject = "The candidate was" if count == 1 else f"The {count:,} candidates were"
    text = f"{subject} fixed before these {noun} were looked at, and not trained or tuned on them."
    if fit_units:
        text = (
            f"{subject} learned on a random fit split ({fit_units:,} of the {noun}), which the "
            "bound leaves out. Every other setting was fixed before the data was looked at."
        )
    return Assumption(id="fixed-candidates", status="declared", text=text)
