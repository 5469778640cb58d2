"""A report's warnings in; the same out, but for what they quote of its records."""

from collections.abc import Iterable

from pattern_bounds.report.result import Notice

# These hold counts, options and the names of columns or models. Any other may quote a record.
QUOTE_NOTHING = {
    # discover
    *("few-labels", "formula-cells", "no-answers", "no-duplicates", "poor-partition"),
    *("sampled-pairs", "unclear-entity", "unused-answers", "unused-true-pairs"),
    # audit
    *("chosen-after-draw", "cut-short", "empty-candidate", "further-delta", "no-bounds"),
    *("over-max-size", "repeated-tries", "short-lists", "skipped-draws", "unfinished-draws"),
    *("unmarked-rows", "unread-files", "unused-pairs"),
    # compare
    *("capped", "changing-loss", "changing-overlap", "crossed-quantiles", "horizon-unknown"),
    *("implausible-model", "lead-reversed", "low-cap", "missing-outcomes", "probabilities"),
    *("repeated-rows", "series-move-together", "skipped-forecasts", "undefined-metric"),
    *("unused-option", "wins-but-loses"),
}
GISTS = {
    "common-value": "Some values are so common that they were ignored, as placeholders.",
    "contradictory-answers": "Some answers conflict, and could not be obeyed.",
    "encoding": "A file's encoding was guessed, so some letters may be misread.",
    "no-scale": "Some series have no scale, and were left out.",
    "reviews-disagree": "Some reviews disagree or lack answers, so their draws count as skipped.",
    "stand-in-cluster": "A candidate's largest cluster has a label that may mean 'none'.",
    "stand-in-label": "A label that may mean 'none' was taken for a true cluster.",
    "unlike-training": "These records are unlike those that the model learned from.",
}
WITHHELD = "It may quote the records, so only a page made with --details has its text."


def fit_to_send(warnings: Iterable[Notice], details: bool) -> list[Notice]:
    return [
        one
        if details or one.id in QUOTE_NOTHING
        else Notice(id=one.id, text=GISTS.get(one.id, WITHHELD))
        for one in warnings
    ]
