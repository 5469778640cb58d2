"""A model of β and a --gap in; the time steps that each bound needs out."""

from collections.abc import Iterable
from functools import partial

from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.selection.plan import Plan
from pattern_bounds.selection.planning import PROJECTED, certified_row, theorem_row
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.series.mixing.bounds import mixing_theorems
from pattern_bounds.series.mixing.bounds.projection import projected_series
from pattern_bounds.series.mixing.dependence.beta import algebraic_envelope
from pattern_bounds.series.mixing.dependence.declared import declared_beta
from pattern_bounds.series.mixing.dependence.layout import choose_layout
from pattern_bounds.series.mixing.dependence.models import Beta
from pattern_bounds.series.mixing.dependence.published_layout import published_layout
from pattern_bounds.series.mixing.options import MixingPlanOptions


def plan_mixing(options: MixingPlanOptions) -> Plan:
    beta, _ = declared_beta(options, ReadingOptions())
    assert beta is not None

    def certified(steps: int) -> float:
        layout = choose_layout(steps, options.delta, options.candidates, beta)
        return projected_series(layout, beta, options.risk, options.risk * (1 - options.risk))

    theorems = partial(_mixing_theorems, options, beta)
    rows = [
        certified_row(options, certified, f"{PROJECTED} and autocorrelation β."),
        theorem_row(options, "theorem-1", theorems, "With its own complexity term.", added=False),
        theorem_row(options, "theorem-2", theorems, "Also Theorem 3 and the regression bound."),
    ]
    envelope = algebraic_envelope(beta)
    if envelope is not None and envelope.r > 1:
        rows.append(theorem_row(options, "corollary-2", theorems, "For kernel classifiers."))
    return Plan.of("mixing", options, rows)


def _mixing_theorems(options: MixingPlanOptions, beta: Beta, steps: int) -> Iterable[Theorem]:
    delta, candidates = options.delta, options.candidates
    first = published_layout(steps, delta, candidates, beta, theorem=1)
    second = published_layout(steps, delta, candidates, beta)
    if first is None or second is None:
        return
    yield mixing_theorems.theorem_1(0.0, candidates, first)
    yield mixing_theorems.theorem_2(0.0, 0.0, second, delta)
    if envelope := algebraic_envelope(beta):
        yield mixing_theorems.corollary_2(0.0, 0.0, 1.0, second, delta, envelope.beta0, envelope.r)
