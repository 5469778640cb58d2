"""The parts of a report that the two pattern engines build alike."""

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
    quality = pair_quality(candidates, selected, problem.certified, rng, exact=exact)
    return Observed(
        pair_precision=quality.precision,
        pair_recall=quality.recall,
        exact=quality.exact,
        certified=False,
        **_present(dropped_records=problem.labels.dropped or None),
    )


def optional_sections(problem: Problem, sampling: Sampling | None) -> dict[str, Any]:
    return _present(pairs=problem.pairs, columns=problem.columns, sampling=sampling)


def _present(**fields: object) -> dict[str, Any]:
    """A field that stays unset is left out of the JSON."""
    return {name: value for name, value in fields.items() if value is not None}
