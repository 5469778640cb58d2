"""Learn a pair score on a fit split, and turn its thresholds into candidates."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from pattern_bounds.patterns.data.content import arrange, cells_of
from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.split import FitSplit
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.sources.problem import Defaults, Naming, Problem
from pattern_bounds.patterns.matching.local.learn.fit import learn_score
from pattern_bounds.patterns.matching.pair_scores import PairScore
from pattern_bounds.randomness import stream
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import Column


def by_learning(
    labels: Labels, *, features: Sequence[str] | None, linkage: str, split: FitSplit, thorough: bool
) -> Problem:
    named = None if features is None else tuple(labels.columns(features, "--features"))
    columns = named or [name for name in labels.table.columns if name not in labels.reserved]
    whole = arrange(labels, cells_of(labels, columns, labels.rows))
    fit = split.choose(whole)
    learned = learn_score(
        labels.table,
        whole.rows,
        whole.pattern,
        whole.collection,
        fit,
        features=named,
        reserved=labels.reserved,
        rng=stream(split.seed, "learned score"),
        thorough=thorough,
    )
    kept = np.flatnonzero(~fit)
    score = PairScore(lambda left, right: learned.score(kept[left], kept[right]), learned.cost)
    thresholds = [float(threshold) for threshold in learned.thresholds]
    defaults = Defaults(linkage=linkage, fit_share=split.share)
    if thorough:
        defaults["learner"] = "thorough"
    return Problem(
        origin="learned",
        labels=labels,
        whole=whole,
        certified=whole.take(~fit),
        candidates=Thresholded(score, np.array(thresholds), linkage),
        naming=Naming.of_cuts("learned score", ">=", thresholds, linkage),
        model=learned.model,
        defaults=defaults,
        columns=tuple(Column(**asdict(column)) for column in learned.columns),
        warnings=[Notice(id=name, text=text) for name, text in learned.warnings],
    )
