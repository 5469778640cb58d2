"""A problem in, the sections that the reports of both pattern engines share out."""

from typing import Any

from pattern_bounds.patterns.engines.candidates.partitions import Partitions
from pattern_bounds.patterns.engines.losses.observed_pairs import pair_quality
from pattern_bounds.patterns.engines.losses.work import SetScorer
from pattern_bounds.patterns.engines.sources.problem import Problem
from pattern_bounds.randomness import stream
from pattern_bounds.selection import assemble
from pattern_bounds.selection.pattern_sections import Observed, Sampling
from pattern_bounds.selection.report import Data


def data_section(problem: Problem, units: int, certified_units: int, *, exact: bool) -> Data:
    return assemble.data_section(
        problem.labels.table,
        units,
        fit_units=units - certified_units,
        certified_units=certified_units,
        exact=exact,
        further_guesses=problem.side_guesses,
    )


def observed_pairs(
    problem: Problem, candidates: SetScorer | Partitions, selected: int, *, seed: int, exact: bool
) -> Observed:
    rng = stream(seed, "observed pairs")
    observed = pair_quality(candidates, selected, problem.certified, rng, exact=exact)
    dropped = problem.labels.dropped
    return observed.model_copy(update={"dropped_records": dropped}) if dropped else observed


def optional_sections(problem: Problem, sampling: Sampling | None) -> dict[str, Any]:
    """A field that stays unset is left out of the JSON."""
    fields = {"pairs": problem.pairs, "columns": problem.columns, "sampling": sampling}
    return {name: value for name, value in fields.items() if value is not None}
