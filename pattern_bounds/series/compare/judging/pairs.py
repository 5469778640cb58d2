"""Scored rows and a δ in; the ranked models and each pair's verdict out."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.progress import tracked
from pattern_bounds.series.compare.bounds.approximate import batch_test, diebold_mariano, holm
from pattern_bounds.series.compare.bounds.wins import share_limits
from pattern_bounds.series.compare.judging.ranking import ranking
from pattern_bounds.series.compare.result import Likely, ModelScore, PairLead, Share, Verdict, Wins
from pattern_bounds.series.compare.scoring.sample import ScoredRows
from pattern_bounds.series.compare.scoring.work import ROWS_FOR_THREADS
from pattern_bounds.threads import FOR_TABLES, cores, in_threads

# A mean loss below this is none, and has no shares.
SMALLEST_LOSS = 1e-150


@dataclass(frozen=True)
class Rules:
    """`skipped` counts each model's skipped rows. The `barred` models beat no one."""

    delta: float
    baseline: int | None
    skipped: Sequence[int]
    barred: frozenset[str]

    @property
    def pairs(self) -> int:
        """P, which counts pairs that share no row too."""
        models = len(self.skipped)
        return models * (models - 1) // 2 if self.baseline is None else models - 1


@dataclass(frozen=True)
class JudgedPair:
    """A lead, with what gates and checks need beside it.

    `observed` is the share of rows that have an outcome, and `rival_loss` has the lead's divisor.
    The foremost pairs, the best model's or the baseline's, keep `results`: 1, 0 or −1 by origin.
    """

    lead: PairLead
    models: tuple[int, int]
    rows: int
    observed: float
    rival_loss: float
    results: Ints | None


def judge(
    sample: ScoredRows, rules: Rules, is_group: bool = False
) -> tuple[list[ModelScore], list[JudgedPair]]:
    """The models are in the file's order, and the pairs from the best model on."""
    names = sample.data.names
    threads = FOR_TABLES if len(sample.origins.rows) >= ROWS_FOR_THREADS else 1
    scored = in_threads(partial(_own_scores, sample), range(len(names)), threads)
    present = {model: own for model, own in enumerate(scored) if own}
    order = ranking(sample, list(present), _pairs(list(present), rules.baseline))
    pairs = _judge_pairs(sample, rules, _pairs(order, rules.baseline), is_group, threads)
    # Only leads on one set of rows can be chained, which keeps the best model a contender.
    proofs = [p.lead for p in pairs if p.lead.verdict == "proven" and p.rows == sample.common_rows]
    beaten = {lead.over if lead.favours == lead.model else lead.model for lead in proofs}
    models = [
        ModelScore(
            name=names[model],
            mean_loss=mean_loss,
            contender=names[model] not in beaten,
            skipped=rules.skipped[model],
            metric=metric,
            rank=order.index(model) + 1,
            rows=rows,
        )
        for model, (mean_loss, metric, rows) in present.items()
    ]
    return models, pairs


def _own_scores(sample: ScoredRows, model: int) -> tuple[float, float | None, int] | None:
    """A model's mean loss, its metric, and the rows of that."""
    scores, rows = sample.of(model), sample.own_rows(model)
    if scores is None:
        return None
    return scores.mean_loss(model), sample.data.pooled(model, rows), len(rows)


def _pairs(models: Sequence[int], baseline: int | None) -> list[tuple[int, int]]:
    """(model, over). Both sides are bounded, so the data may choose their order."""
    if baseline is None:
        return list(combinations(models, 2))
    return [(model, baseline) for model in models if model != baseline]


def _judge_pairs(
    sample: ScoredRows,
    rules: Rules,
    wanted: Sequence[tuple[int, int]],
    is_group: bool,
    threads: int,
) -> list[JudgedPair]:
    pool = ThreadPoolExecutor(min(threads, cores()))
    try:
        jobs = []
        for pair in wanted:
            foremost = rules.baseline is not None or pair[0] == wanted[0][0]
            jobs.append(pool.submit(_pair, sample, rules, pair, foremost and not is_group))
        done = [job.result() for job in (jobs if is_group else tracked(jobs, "Comparing models"))]
    finally:
        pool.shutdown(cancel_futures=True)
    pairs = list(filter(None, done))
    tests = holm([pair.lead.likely for pair in pairs], rules.pairs)
    return [
        replace(pair, lead=_with_verdict(pair.lead, test, rules))
        for pair, test in zip(pairs, tests, strict=True)
    ]


def _pair(
    sample: ScoredRows, rules: Rules, models: tuple[int, int], foremost: bool
) -> JudgedPair | None:
    scores = sample.of(*models)
    if scores is None:
        return None
    limits, units = scores.limits(rules.delta, rules.pairs), scores.difference(*models)
    lower, upper = limits.of(units)
    # Only rounding can put the mean outside.
    estimate = min(max(float(units.values.mean()), lower), upper)
    whole, share = scores.mean_loss(models[1]) * scores.observed, None
    if whole > SMALLEST_LOSS:
        share = Share(estimate=estimate / whole, lower=lower / whole, upper=upper / whole)
    margins = scores.margins(units)
    results = (margins > 0).view(np.int8) - (margins < 0).view(np.int8)
    project = foremost and lower <= 0 <= upper
    lead = PairLead(
        model=sample.data.names[models[0]],
        over=sample.data.names[models[1]],
        estimate=estimate,
        lower=lower,
        upper=upper,
        share=share,
        origins_needed=limits.origins_to_pass(units.whole(), 0) if project else None,
        approximate=diebold_mariano(units.values, limits.origin, limits.overlap, limits.side_level),
        wins=_wins(results, limits.overlap, limits.stream_level),
        likely=batch_test(margins, limits.overlap, limits.side_level),
    )
    kept = results if foremost else None
    return JudgedPair(lead, models, len(scores.origins.rows), scores.observed, whole, kept)


def _wins(results: Ints, overlap: int, level: float) -> Wins:
    streams = [results[first::overlap] for first in range(min(overlap, len(results)))]
    counts = np.array([len(stream) for stream in streams])
    won = (counts + np.array([stream.sum() for stream in streams])) / 2
    lower, upper = share_limits(won, counts, level)
    return Wins(won=float(won.sum()), origins=len(results), lower=lower, upper=upper)


def _with_verdict(lead: PairLead, likely: Likely | None, rules: Rules) -> PairLead:
    """The first claim that holds, so a lesser one never favours the rival of a proven lead."""
    assert lead.wins is not None
    side = likely.lower + likely.upper if likely and likely.p_value <= rules.delta else 0
    claims: list[tuple[Verdict, bool, bool]] = [
        ("proven", lead.lower > 0, lead.upper < 0),
        ("wins", lead.wins.lower > 0.5, lead.wins.upper < 0.5),
        ("likely", side > 0, side < 0),
    ]
    held = (
        (kind, lead.model if ahead else lead.over)
        for kind, ahead, behind in claims
        if ahead or behind
    )
    verdict, favours = next(held, ("undecided", None))
    if favours in rules.barred:
        verdict, favours = "undecided", None
    return lead.model_copy(update={"likely": likely, "verdict": verdict, "favours": favours})
