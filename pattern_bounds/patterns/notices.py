"""What a user of the pattern engines should know before trusting a good-looking bound."""

from collections.abc import Sequence

from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.options import BlockOptions, IndividualOptions
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import Sampling

LOW_PRECISION = 0.5
# Sampling is worth a warning when its floor is this much of the empirical risk.
FLOOR_SHARE = 0.7


def label_warnings(labels: Labels, options: BlockOptions | IndividualOptions) -> list[Notice]:
    found = list(labels.warnings)
    if labels.unlabelled:
        fate = "left out" if options.unlabelled == "drop" else "each taken as a pattern of one"
        text = f"Rows with no pattern label ({labels.unlabelled:,}) were {fate} (--unlabelled)."
        found.append(Notice(id="unlabelled", text=text))
    if repeats := int(labels.keys.repeated(labels.rows).sum()):
        text = (
            f"Rows that repeat an id in {labels.id_column!r} ({repeats:,}) count as distinct "
            "observations. Remove them if they are copies, or name the true ids with --id."
        )
        found.append(Notice(id="repeated-ids", text=text))
    return found


def absent_pairs(averages_negatives: bool) -> list[Notice]:
    found = []
    if averages_negatives:
        text = (
            "An absent pair counts 0 in an average, which is more than this file's negative "
            "scores. Choose a column of probabilities with --score, or another --linkage."
        )
        found.append(Notice(id="absent-pairs", text=text))
    return found


def grid_edge(kind: str, thresholds: Sequence[float] | None, selected: int) -> list[Notice]:
    if thresholds is None or min(thresholds) == max(thresholds):
        return []
    value = thresholds[selected]
    if min(thresholds) < value < max(thresholds):
        return []
    end = "lowest" if value == min(thresholds) else "highest"
    fix = f"Extend --thresholds {'below' if end == 'lowest' else 'above'} it."
    if kind == "learned":
        fix = "The grid is learned: a larger --fit-share or other --features will change it."
    text = f"The selected threshold, {value:g}, is the {end} tried; a better one may lie beyond."
    return [Notice(id="grid-edge", text=f"{text} {fix}")]


def low_precision(
    precision: float | None, options: BlockOptions | IndividualOptions
) -> list[Notice]:
    if precision is None or precision >= LOW_PRECISION:
        return []
    if isinstance(options, IndividualOptions):
        advice = (
            "This loss divides false links by all outsiders, so over-linking costs little. "
            "Lower --alpha to weigh false links more."
        )
    elif options.loss == "bcubed":
        advice = "B-cubed forgives a few large wrong groups. --loss subset counts every pair."
    elif options.selector != "pairs":
        advice = f"--selector {options.selector} hardly counts pairs. Try --selector pairs."
    else:
        advice = "Try stricter candidates, through --thresholds or --predicted."
    text = f"Only {int(precision * 100)}% of the pairs that the selected candidate links are true."
    return [Notice(id="low-precision", text=f"{text} {advice}")]


def non_local(options: IndividualOptions) -> list[Notice]:
    if options.predicted is None or options.per_record:
        return []
    text = (
        "The bound holds only if each --predicted value comes from its own record alone; if so, "
        "say it with --per-record. It does not cover a clustering of the whole file: give that "
        "matcher's scores with --pairs, or use 'pbound block' on many collections."
    )
    return [Notice(id="non-local", text=text)]


def pooled(collections: int) -> list[Notice]:
    if collections == 1:
        return []
    text = (
        f"The column 'collection' has {collections:,} values, and the file was read as one "
        "collection. If the patterns of a collection depend on each other, use 'pbound block'."
    )
    return [Notice(id="pooled", text=text)]


def sampling_floor(sampling: Sampling | None, units: int, risk: float) -> list[Notice]:
    if sampling is None or sampling.floor * sampling.units / units < FLOOR_SHARE * risk:
        return []
    text = (
        f"A sampled collection's loss is never below {sampling.floor:.3g}, and that floor is most "
        "of the empirical risk, so the candidates are hard to tell apart. Raise --samples, or use "
        "--selector pairs with --exact."
    )
    return [Notice(id="sampling-floor", text=text)]
