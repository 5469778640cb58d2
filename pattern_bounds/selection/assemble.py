"""Risks, bounds and theorems in, the rows of a report out, alike for every engine."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.reading import table as tables
from pattern_bounds.reading.guess import Guess
from pattern_bounds.report.result import Assumption, weakest
from pattern_bounds.selection.report import Candidate, Data, Published, Selected
from pattern_bounds.selection.theorem import Theorem

BOUNDED_CANDIDATES = 10
INFORMATIVE_SHARE_OF_RANGE = 0.9
TIE_TOLERANCE = 1e-13


def data_section(
    table: tables.Table,
    units: int,
    *,
    fit_units: int,
    certified_units: int,
    exact: bool,
    further_guesses: Iterable[Guess] = (),
) -> Data:
    return Data(
        sha256=table.sha256,
        rows=table.rows,
        units=units,
        fit_units=fit_units,
        certified_units=certified_units,
        exact=exact,
        guesses=(*table.guesses, *further_guesses),
    )


def best_first(risks: Floats) -> list[int]:
    """The candidates that get a bound. The first is the selected one."""
    order = np.argsort(_with_ties_levelled(risks), kind="stable")
    return [int(k) for k in order[:BOUNDED_CANDIDATES]]


def _with_ties_levelled(risks: Floats) -> Floats:
    """Risks that tie for the lowest, but for rounding, all become the highest of them."""
    tied = risks <= risks.min() * (1 + TIE_TOLERANCE)
    return np.where(tied, risks[tied].max(), risks)


def candidate_rows(
    names: Sequence[str],
    risks: Floats,
    bound_of: Callable[[int], float],
    thresholds: Sequence[float] | None = None,
    labels: Sequence[str] | None = None,
) -> tuple[Candidate, ...]:
    """Rows in the declared order. A bound is never shown below its empirical risk."""
    best, risks = best_first(risks), _with_ties_levelled(risks)
    bounds = {k: max(bound_of(k), float(risks[k])) for k in best}

    def row(k: int) -> Candidate:
        # A field that stays unset is left out of the JSON.
        known: dict[str, Any] = {} if labels is None else {"label": labels[k]}
        if thresholds is not None:
            known["threshold"] = float(thresholds[k])
        return Candidate(
            name=names[k], empirical_risk=float(risks[k]), bound=bounds.get(k), **known
        )

    return tuple(map(row, range(len(names))))


def selected_row(
    chosen: Candidate,
    assumptions: Iterable[Assumption],
    baseline_risk: float | None,
    largest_loss: float,
    **engine_fields: Any,
) -> Selected:
    assert chosen.bound is not None
    to_beat = INFORMATIVE_SHARE_OF_RANGE * largest_loss if baseline_risk is None else baseline_risk
    return Selected(
        name=chosen.name,
        empirical_risk=chosen.empirical_risk,
        bound=chosen.bound,
        standing=weakest(assumptions),
        informative=bool(chosen.bound < to_beat),
        **chosen.model_dump(include={"label"}, exclude_unset=True),
        **engine_fields,
    )


def published_rows(
    theorems: Iterable[Theorem],
    assumptions: Sequence[Assumption],
    largest_loss: float,
    *,
    with_layout: bool = False,
) -> tuple[Published, ...]:
    """A row is guaranteed only if it is proven and every assumption is declared."""
    doubtful = [assumption.id for assumption in assumptions if assumption.status != "declared"]
    rows = []
    for theorem in theorems:
        value, note = theorem.value, theorem.note
        if theorem.proven and doubtful:
            note = f"{note} Not guaranteed: {', '.join(doubtful)} not declared or contradicted."
        layout = {"blocks": theorem.blocks, "length": theorem.length} if with_layout else {}
        rows.append(
            Published(
                id=theorem.id,
                value=value,
                vacuous=value is not None and bool(value >= largest_loss),
                guaranteed=value is not None and theorem.proven and not doubtful,
                note=note.strip(),
                terms=theorem.terms,
                **layout,
            )
        )
    return tuple(rows)
