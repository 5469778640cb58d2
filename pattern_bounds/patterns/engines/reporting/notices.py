"""A run's input and result in, warnings about them out."""

from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.retyped import retyped_labels
from pattern_bounds.patterns.engines.sources.problem import Problem
from pattern_bounds.reading.context import shown
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.pattern_sections import Sampling

# Sampling is worth a warning when its floor is this much of the empirical risk.
FLOOR_SHARE = 0.7


def about_input(problem: Problem) -> list[Notice]:
    labels = problem.labels
    return [
        *labels.warnings,
        *_retyped(labels),
        *_unlabelled(labels),
        *_repeated_ids(labels),
        *problem.warnings,
    ]


def _retyped(labels: Labels) -> list[Notice]:
    if (found := retyped_labels(labels)) is None:
        return []
    first, second = map(shown, found)
    text = (
        f"The labels {first} and {second} count as two patterns. If they are one, spell them alike."
    )
    return [Notice(id="similar-labels", text=text)]


def _unlabelled(labels: Labels) -> list[Notice]:
    if not labels.unlabelled:
        return []
    rows = f"Rows with no pattern label ({labels.unlabelled:,})"
    text = f"{rows} were each taken as a pattern of one (--unlabelled)."
    if labels.dropped:
        text = (
            f"{rows} were dropped, and false links to them go uncounted, so the pair precision is "
            "too high. 'pbound audit' counts them."
        )
    return [Notice(id="unlabelled", text=text)]


def _repeated_ids(labels: Labels) -> list[Notice]:
    if not (repeats := int(labels.keys.repeated(labels.rows).sum())):
        return []
    text = (
        f"Rows that repeat an id in {labels.id_column!r} ({repeats:,}) count as distinct "
        "observations. Remove them if they are copies, or name the keys with --id and --source."
    )
    return [Notice(id="repeated-ids", text=text)]


def grid_edge(problem: Problem, selected: int) -> list[Notice]:
    thresholds = problem.naming.thresholds
    if thresholds is None or min(thresholds) == max(thresholds) or problem.unreached:
        return []
    value = thresholds[selected]
    if min(thresholds) < value < max(thresholds):
        return []
    end = "lowest" if value == min(thresholds) else "highest"
    fix = f"Extend --thresholds {'below' if end == 'lowest' else 'above'} it."
    if problem.origin == "learned":
        fix = "The grid is learned: a larger --fit-share or other --features will change it."
    text = f"The {end} threshold tried, {value:g}, did best."
    return [Notice(id="grid-edge", text=f"{text} {fix}")]


def non_local(unconfirmed: bool) -> list[Notice]:
    text = (
        "If --predicted clusters the whole file, the bound does not hold: use 'pbound audit "
        "labels', or --pairs. If each value comes from its own record alone, say --per-record."
    )
    return [Notice(id="non-local", text=text)] if unconfirmed else []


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
        f"Sampling keeps a loss above {sampling.floor:.3g}, which is most of this one and hides "
        "how candidates differ. Raise --samples, or use --selector pairs with --exact."
    )
    return [Notice(id="sampling-floor", text=text)]
