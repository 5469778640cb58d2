"""The size of a comparison in; a refusal out, if it is past the limits."""

from pattern_bounds.errors import InputError

MAX_MODELS_IN_PAIRS = 200
MAX_PAIR_ROWS = 5 * 10**9
MAX_PAIR_STREAMS = 10**6
MAX_PAIR_GROUPS = 30_000
# NumPy works outside the interpreter's lock, which pays only on long arrays.
ROWS_FOR_THREADS = 50_000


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
