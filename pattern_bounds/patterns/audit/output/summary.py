"""A plan in, the report of `audit draw` out."""

from collections.abc import Sequence, Sized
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
    rows: Sized,
    candidates: Sequence[Clustering],
    chance: Floats,
    warnings: Sequence[Notice] = (),
    reviewed: int = 0,
) -> AuditDraw:
    """`numbers` are the draws, and `rows` all the rows, that this run put into the worksheet."""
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
        added_rows=len(rows),
        outlook=tuple(outlook(candidates, chance, max_size, size, limit, level)),
        assumptions=notices.assumed(assumptions, config.model_dump()),
        warnings=(*warnings, *notices.after_draw(plan, numbers)),
        config=config.model_dump(),
    )
