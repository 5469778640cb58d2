"""Turn a matcher's file of scored pairs into candidates, one for each threshold."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Bools, Floats
from pattern_bounds.patterns.data.content import arrange
from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.pairs import ScoredPairs, read_pairs
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.data.split import FitSplit
from pattern_bounds.patterns.engines.candidates.score_grid import UNIT_GRID, fitted_grid
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.sources.problem import (
    Defaults,
    Naming,
    Problem,
    check_magnitude,
)
from pattern_bounds.patterns.matching.pair_scores import PairScore, listed_scores
from pattern_bounds.reading.table import Table
from pattern_bounds.report.result import Notice

# Infinite scores, as an average sees them. Each outweighs any finite scores, and a certain
# non-match outweighs any certain matches.
CERTAIN_MATCH, CERTAIN_NON_MATCH = 1e180, -1e210


def by_pairs(
    labels: Labels,
    table: Table,
    *,
    score: str | None,
    thresholds: Sequence[float] | None,
    linkage: str,
    split: FitSplit,
) -> Problem:
    whole = _arranged_by_key(labels)
    pairs = read_pairs(table, labels.keys, score, thresholds, whole.rows)
    finite = np.isfinite(pairs.scores)
    check_magnitude(pairs.scores[finite], f"{table.name}, column {pairs.score_column!r},")
    fit = np.zeros(len(whole), dtype=bool)
    defaults = Defaults(linkage=linkage, score=pairs.score_column)
    if thresholds is None and pairs.in_unit_range:
        thresholds = defaults["thresholds"] = UNIT_GRID
    elif thresholds is None:
        fit = split.choose(whole)
        within = fit[pairs.left] & fit[pairs.right] & finite
        true = whole.pattern[pairs.left] == whole.pattern[pairs.right]
        thresholds = fitted_grid(pairs.scores[within], true[within])
    return Problem(
        origin="pairs",
        labels=labels,
        whole=whole,
        certified=whole.take(~fit) if fit.any() else whole,
        candidates=Thresholded(_score(pairs, fit, linkage), np.array(thresholds), linkage),
        naming=Naming.of_cuts(pairs.score_column, ">=", thresholds, linkage),
        defaults=defaults,
        pairs=pairs.counts,
        warnings=pairs.warnings + _absent_pairs(pairs.scores, linkage),
        side_guesses=table.guesses,
        unreached=_unreached(pairs, thresholds),
    )


def _arranged_by_key(labels: Labels) -> Patterns:
    keys = labels.keys
    keys.check("--pairs", labels.rows)
    # A source that tells no two records apart must not change what a seed draws.
    columns = [column for column in keys.columns if column != keys.source_column]
    if keys.source_column is not None and not keys.identify(columns, labels.rows):
        columns = keys.columns
    return arrange(labels, (labels.table.text(column)[labels.rows] for column in columns))


def _score(pairs: ScoredPairs, fit: Bools, linkage: str) -> PairScore:
    """The scores of the pairs outside the fit split, which is renumbered away."""
    kept, position = ~fit[pairs.left] & ~fit[pairs.right], np.cumsum(~fit) - 1
    scores = pairs.scores[kept]
    if linkage == "average":
        scores = scores.clip(CERTAIN_NON_MATCH, CERTAIN_MATCH)
    left, right = position[pairs.left[kept]], position[pairs.right[kept]]
    return listed_scores(left, right, scores, int((~fit).sum()))


def _absent_pairs(scores: Floats, linkage: str) -> list[Notice]:
    if linkage != "average" or scores.min() >= 0:
        return []
    text = (
        "An absent pair counts 0 in an average, which is more than this file's negative "
        "scores. Choose a column of probabilities with --score, or another --linkage."
    )
    return [Notice(id="absent-pairs", text=text)]


def _unreached(pairs: ScoredPairs, thresholds: Sequence[float]) -> str | None:
    if not thresholds or (highest := pairs.scores.max()) >= min(thresholds):
        return None
    return f"{pairs.score_column!r} stops at {highest:g}: check --score and --thresholds"
