"""Which pairs of models are compared, the lead within each, and who is left a contender."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

from pattern_bounds.errors import InputError
from pattern_bounds.progress import tracked
from pattern_bounds.series.compare.approximate import diebold_mariano
from pattern_bounds.series.compare.bounds.limits import Limits
from pattern_bounds.series.compare.result import PairLead, Share
from pattern_bounds.series.compare.scoring.scores import Scores
from pattern_bounds.threads import FOR_TABLES, cores

MAX_MODELS_IN_PAIRS = 200
MAX_PAIR_ROWS = 5 * 10**9
MAX_PAIR_STREAMS = 10**6
# NumPy works outside the interpreter's lock, which pays only on long arrays.
ROWS_FOR_THREADS = 50_000
# A mean loss below this is none, and has no shares.
SMALLEST_LOSS = 1e-150


def refuse_too_many(models: int, against_baseline: bool, rows: int, streams: int = 1) -> None:
    """The work grows with the pairs times the rows, and times the streams."""
    fix = "Choose fewer models with --predictions"
    fix += "." if against_baseline else ", or compare each with one only by --baseline."
    if models > MAX_MODELS_IN_PAIRS and not against_baseline:
        raise InputError(
            f"{models:,} models are more than the limit of {MAX_MODELS_IN_PAIRS} for comparing "
            f"every pair. {fix}"
        )
    pairs = models - 1 if against_baseline else models * (models - 1) // 2
    for count, unit, limit in (
        (rows, "rows", MAX_PAIR_ROWS),
        (streams, "streams", MAX_PAIR_STREAMS),
    ):
        if pairs * count > limit:
            raise InputError(
                f"{pairs:,} pairs of models times {count:,} {unit} are more than the limit of "
                f"{limit:,}. {fix}"
            )


def pairs_of(mean_losses: Sequence[float], baseline: int | None) -> list[tuple[int, int]]:
    """(model, over), from the best model on. Both sides are bounded, so their order is free."""
    ranked = sorted(range(len(mean_losses)), key=mean_losses.__getitem__)
    if baseline is None:
        return list(combinations(ranked, 2))
    return [(model, baseline) for model in ranked if model != baseline]


def leads_of(
    scores: Scores, limits: Limits, names: Sequence[str], pairs: Sequence[tuple[int, int]]
) -> list[PairLead]:
    """The first K − 1 pairs, those of the best model or of the baseline, get a projection."""
    worth_it = len(scores.grouping.rows) >= ROWS_FOR_THREADS
    pool = ThreadPoolExecutor(min(FOR_TABLES, cores()) if worth_it else 1)
    try:
        jobs = [
            pool.submit(_lead, scores, limits, names, pair, project=place < len(names) - 1)
            for place, pair in enumerate(pairs)
        ]
        return [job.result() for job in tracked(jobs, "Comparing models")]
    finally:
        pool.shutdown(cancel_futures=True)


def _lead(
    scores: Scores, limits: Limits, names: Sequence[str], pair: tuple[int, int], project: bool
) -> PairLead:
    units = scores.difference(*pair)
    lower, upper = limits.of(units)
    # Only rounding can put the mean outside.
    estimate = min(max(float(units.values.mean()), lower), upper)
    # With the same divisor as the lead's, in which missing outcomes stay.
    whole = scores.mean_losses[pair[1]] * scores.observed
    share = None
    if whole > SMALLEST_LOSS:
        share = Share(estimate=estimate / whole, lower=lower / whole, upper=upper / whole)
    undecided = lower <= 0 <= upper
    return PairLead(
        model=names[pair[0]],
        over=names[pair[1]],
        estimate=estimate,
        lower=lower,
        upper=upper,
        share=share,
        origins_needed=limits.origins_to_pass(units.whole(), 0) if project and undecided else None,
        approximate=diebold_mariano(units.values, limits.origin, limits.overlap, limits.side_level),
    )


def beaten(leads: Sequence[PairLead], barred: set[str]) -> set[str]:
    """A `barred` model can be beaten, and beats no one."""
    behind = {lead.over for lead in leads if lead.lower > 0 and lead.model not in barred}
    return behind | {lead.model for lead in leads if lead.upper < 0 and lead.over not in barred}
