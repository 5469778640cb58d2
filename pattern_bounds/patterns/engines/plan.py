"""A target gap in, the number of collections or patterns that each bound needs out."""

from functools import partial

from pattern_bounds.patterns.data.split import FEWEST_PATTERNS
from pattern_bounds.patterns.engines.bounds import block_theorems, individual_theorems
from pattern_bounds.patterns.engines.bounds.individual_certified import tail_size
from pattern_bounds.patterns.engines.bounds.projection import projected_individual
from pattern_bounds.patterns.engines.bounds.sizes import declared_tail
from pattern_bounds.patterns.engines.options import IndividualPlanOptions
from pattern_bounds.selection.options import PlanOptions
from pattern_bounds.selection.plan import Plan
from pattern_bounds.selection.planning import PROJECTED, certified_row, theorem_row
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.stats.projection import projected_limit


def plan_block(options: PlanOptions) -> Plan:
    def certified(n: int) -> float:
        variance = options.risk * (1 - options.risk)
        return projected_limit(n, options.risk, variance, options.delta / options.candidates)

    def theorems(n: int) -> list[Theorem]:
        return block_theorems.published(
            0.0, n, options.delta, rademacher=0.0, loss_entropy=0.0, score_entropy=0.0
        )

    rows = [certified_row(options, certified, f"{PROJECTED}.")]
    rows += [theorem_row(options, row.id, theorems) for row in theorems(1)]
    return Plan.of("block", options, rows)


def plan_individual(options: IndividualPlanOptions) -> Plan:
    tail = declared_tail(options.tail_c, options.tail_rate, options.tail_from)

    def certified(n: int) -> float:
        size, eta = options.max_size, 0.0
        if tail is not None:
            size, eta = tail_size(n, options.delta, tail.c, tail.rate, tail.start)
        assert size is not None
        return eta + projected_individual(
            n,
            options.risk,
            options.risk,
            alpha=options.alpha,
            delta=options.delta - eta,
            candidates=options.candidates,
            max_size=size,
        )

    theorems = partial(
        individual_theorems.published,
        delta=options.delta,
        alpha=options.alpha,
        max_size=options.max_size,
        tail=tail,
    )
    note = f"{PROJECTED}, on patterns of the largest size. Smaller ones need more."
    rows = [certified_row(options, certified, note, FEWEST_PATTERNS)]
    notes = {"corollary-5.4": "For patterns of the largest size."}
    names = individual_theorems.BOUNDED_SIZE_IDS if tail is None else ("theorem-5.3",)
    rows += [theorem_row(options, name, theorems, notes.get(name, "")) for name in names]
    return Plan.of("individual", options, rows)
