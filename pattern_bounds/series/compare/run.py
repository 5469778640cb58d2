"""`compare`: a backtest in; which model to use, and how sure that is, out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.progress import tracked
from pattern_bounds.randomness import stream
from pattern_bounds.reading.context import counted
from pattern_bounds.reading.load import Source
from pattern_bounds.series.compare import notices
from pattern_bounds.series.compare.backtest import Backtest, read_backtest
from pattern_bounds.series.compare.declared import assumptions_of, setting_notices
from pattern_bounds.series.compare.judging import bands
from pattern_bounds.series.compare.judging.checks import (
    Reversal,
    find_reversal,
    series_move_together,
)
from pattern_bounds.series.compare.judging.coverage import Hits, all_hits, coverage_of
from pattern_bounds.series.compare.judging.gate import GateMarks, gate_of
from pattern_bounds.series.compare.judging.pairs import JudgedPair, Rules, judge
from pattern_bounds.series.compare.options import CompareOptions
from pattern_bounds.series.compare.result import (
    Band,
    Comparison,
    Coverage,
    GroupComparison,
)
from pattern_bounds.series.compare.scoring.groups import groups_of
from pattern_bounds.series.compare.sections import config_of, data_of, layout_of
from pattern_bounds.series.compare.wording.terms import unusualness
from pattern_bounds.series.data.columns import find_baseline
from pattern_bounds.series.data.losses import LOSS_TITLES


def run(source: Source, options: CompareOptions) -> Comparison:
    backtest = read_backtest(source, options)
    sample, timeline = backtest.sample, backtest.cells.timeline
    names = sample.data.names
    coverage, coverage_bands = _coverage(backtest, options)
    if len(names) == 1 and not coverage:
        raise InputError(
            f"{backtest.cells.table.name} has one model, {names[0]!r}, and no prediction interval "
            "to check. If a column names each row's model, give --model-column. If not, add a "
            "baseline's forecasts, or bound its loss with 'pbound mixing'."
        )
    skippers = (name for name, count in zip(names, backtest.skipped, strict=True) if count)
    barred = frozenset(() if options.allow_skips else skippers)
    rules = Rules(options.delta, find_baseline(names, options.baseline), backtest.skipped, barred)
    models, pairs = judge(sample, rules)
    _check_shared_rows(backtest, rules, pairs)
    foremost = [pair for pair in pairs if pair.results is not None]
    reversals = _reversals(foremost, sample.origins.overlap, options)
    together = sample.series is not None and series_move_together(
        sample, [pair.models for pair in foremost], stream(options.seed, "series")
    )

    asked: dict[str, Any] = {}
    deciding = foremost[0] if foremost else None
    if options.is_gated:
        vetoes = dict.fromkeys(names if together else (), "the series are not independent")
        vetoes |= {model: "it has lately been losing" for model, _ in reversals if options.watch}
        vetoes |= dict.fromkeys(barred, "it skipped forecasts")
        in_units = None if isinstance(options.min_lead, str) else options.min_lead
        marks = GateMarks(in_units, options.min_share, options.min_wins)
        asked["gate"] = gate = gate_of(sample, pairs, rules, marks, vetoes)
        deciding = next(pair for pair in pairs if pair.lead.model == gate.model)
    if options.by is not None:
        asked["groups"] = _groups(backtest, rules, options.by)
    if options.plot or options.html:
        lead = [bands.lead_band(timeline, sample, rules, deciding)] if deciding else []
        asked["bands"] = (*lead, *coverage_bands)
    loss = LOSS_TITLES[sample.data.loss.name] if sample.data.loss else "loss"
    warnings = (
        *([notices.MOVE_TOGETHER] if together else []),
        *notices.reversal_notices(reversals, sample.origins.overlap),
        *notices.split_notices([pair.lead for pair in foremost], loss),
        *notices.skip_notices(models, options.allow_skips),
        *notices.outcome_notices(sample, rules, deciding),
        *notices.cap_notices(sample, pairs, models),
        *backtest.notices,
        *setting_notices(backtest, options),
    )
    drawn = foremost[: bands.PAIRS_DRAWN]
    return Comparison(
        schema_version=1,
        engine="compare",
        delta=options.delta,
        data=data_of(backtest),
        layout=layout_of(backtest),
        models=tuple(models),
        leads=tuple(pair.lead for pair in pairs),
        coverage=tuple(coverage),
        assumptions=tuple(assumptions_of(backtest, options, together)),
        warnings=warnings,
        config=config_of(backtest, options),
        wins_over_time=tuple(bands.wins_over_time(timeline, sample, pair) for pair in drawn),
        **asked,
    )


def _check_shared_rows(backtest: Backtest, rules: Rules, pairs: Sequence[JudgedPair]) -> None:
    table = backtest.cells.table
    if rules.pairs and not pairs:
        raise InputError(
            f"{table.name}: no model forecast an outcome that the baseline did. Fill in the "
            "forecasts, or name another --baseline."
        )
    if apart := rules.pairs - len(pairs):
        table.context.guess(f"Left out {counted(apart, 'pair')} of models that share no outcome.")


def _reversals(
    foremost: Sequence[JudgedPair], overlap: int, options: CompareOptions
) -> dict[tuple[str, str], Reversal]:
    """By the model that has lately been losing, and its rival. Under a gate, each could pass."""
    found = {}
    for pair in foremost:
        lead = pair.lead
        side = -1 if lead.favours == lead.over and not options.is_gated else 1
        if pair.results is None or not (options.is_gated or lead.favours or lead.estimate > 0):
            continue
        if seen := find_reversal(side * pair.results, overlap, options.delta / len(foremost)):
            found[(lead.model, lead.over) if side > 0 else (lead.over, lead.model)] = seen
    return found


def _groups(backtest: Backtest, rules: Rules, by: str) -> tuple[GroupComparison, ...]:
    """All the groups together spend a δ of their own on each kind of claim."""
    groups, found = groups_of(backtest.cells, backtest.sample.members, by, rules.pairs), []
    for value, rows in tracked(groups, "Comparing groups"):
        if (sample := backtest.sample.within(rows)) is None:
            continue
        models, pairs = judge(
            sample, replace(rules, delta=rules.delta / len(groups)), is_group=True
        )
        origins = sample.origins
        found.append(
            GroupComparison(
                value=value,
                origins=origins.count,
                streams=min(origins.overlap, origins.count),
                models=tuple(models),
                leads=tuple(pair.lead for pair in pairs),
            )
        )
    return tuple(found)


def _coverage(backtest: Backtest, options: CompareOptions) -> tuple[list[Coverage], list[Band]]:
    coverage: list[Coverage] = []
    drawn: list[Hits] = []
    if backtest.forecasts is not None:
        for hits in all_hits(backtest.cells, backtest.forecasts, backtest.sample, options.delta):
            coverage.append(coverage_of(hits))
            if options.plot or options.html:
                drawn = sorted(
                    [*drawn, hits], key=lambda one: unusualness(one.level, one.quantile)
                )[: bands.INTERVALS_DRAWN]
    return coverage, [bands.coverage_band(backtest.cells.timeline, hits) for hits in drawn]
