"""A plan in, the report of `audit draw` out."""

from collections.abc import Collection, Sequence
from pathlib import Path

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.inference.clustering import Clustering
from pattern_bounds.patterns.audit.inference.outlook import outlook
from pattern_bounds.patterns.audit.output import notices
from pattern_bounds.patterns.audit.result import AuditDraw, DrawCounts
from pattern_bounds.report.result import Notice
from pattern_bounds.stats.limits import LIMITS


def draw_summary(
    plan: AuditPlan,
    folder: Path,
    numbers: Sequence[int],
    candidates: Sequence[Clustering],
    chance: Floats,
    warnings: Sequence[Notice] = (),
    known: Collection[int] = (),
) -> AuditDraw:
    """`numbers` are the draws that this run put into the worksheet."""
    reviewed = sum(draw.record in known for draw in plan.draws)
    config, size = plan.config, len(plan.draws)
    level = config.delta / plan.places
    limit, max_size = LIMITS[config.limit], config.max_size
    assumptions = {"complete-review": True, "fixed-candidates": True, "max-size": max_size}
    return AuditDraw(
        schema_version=1,
        engine="audit draw",
        delta=config.delta,
        data=plan.data,
        folder=str(folder),
        draws=DrawCounts(size=size, reviewed=reviewed, open_ended=config.open_ended),
        candidates=plan.candidates,
        added_draws=len(numbers),
        added_rows=sum(len(plan.draws[number - 1].shown) for number in numbers),
        outlook=tuple(outlook(candidates, chance, max_size, size, limit, level)),
        assumptions=notices.assumed(assumptions, config.model_dump()),
        warnings=(*warnings, *notices.after_draw(plan, numbers)),
        config=config.model_dump(),
    )
