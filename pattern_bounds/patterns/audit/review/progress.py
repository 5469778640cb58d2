"""The reviews so far in, each draw's status and the bounds that they give out."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.patterns.audit.folder.answers import Answer
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.inference.clustering import ClusterSample
from pattern_bounds.patterns.audit.inference.components import JoinedReviews
from pattern_bounds.patterns.audit.inference.design import chances
from pattern_bounds.patterns.audit.inference.evidence import Evidence
from pattern_bounds.patterns.audit.inference.intervals import interval
from pattern_bounds.patterns.audit.review.view import LiveBounds, ReviewProgress, status_of
from pattern_bounds.stats.limits import LIMITS

CANDIDATES_WATCHED = 3


class ProgressMeter:
    """Works the bounds out again only when the sample has changed."""

    def __init__(self, folder: Folder) -> None:
        self._store = folder.store
        self._last: tuple[object, tuple[LiveBounds, ...]] = None, ()

    def measure(
        self, plan: AuditPlan, reviews: JoinedReviews, answers: Mapping[int, Answer], bounds: bool
    ) -> ReviewProgress:
        drawn = [draw.record for draw in plan.draws]
        statuses = tuple(
            status_of(reviews.around(record), answers.get(number))
            for number, record in enumerate(drawn, 1)
        )
        if not bounds:
            return ReviewProgress(statuses, plan.config.metric, ())
        sample, last = reviews.sample(drawn, plan.config.open_ended), self._last
        max_size = reviews.standing(plan.config.max_size)
        key = (
            max_size,
            [one.tobytes() for one in (sample.members, sample.of_member, sample.of_draw)],
        )
        if key != last[0]:
            last = self._last = key, self._bounds(plan, sample, max_size)
        return ReviewProgress(statuses, plan.config.metric, last[1])

    def _bounds(
        self, plan: AuditPlan, sample: ClusterSample, max_size: int | None
    ) -> tuple[LiveBounds, ...]:
        config, candidates = plan.config, self._store.clusterings[0]
        evidence = Evidence(sample, self._chance, LIMITS[config.limit], max_size)
        found = []
        for at in np.linspace(0, len(candidates) - 1, min(len(candidates), CANDIDATES_WATCHED)):
            ratios = evidence.metrics(candidates[int(at)])
            precision, recall = (
                interval(ratios[f"{config.metric}_{part}"], config.delta / plan.places)
                for part in ("precision", "recall")
            )
            found.append(LiveBounds(candidates[int(at)].name, precision, recall))
        return tuple(found)

    @cached_property
    def _chance(self) -> Floats:
        return chances(*self._store.clusterings)
