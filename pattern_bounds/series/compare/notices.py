"""Verdicts and their rows in; the warnings that qualify them out."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Notice
from pattern_bounds.series.compare.judging.checks import Reversal
from pattern_bounds.series.compare.judging.pairs import JudgedPair, Rules
from pattern_bounds.series.compare.result import ModelScore, PairLead
from pattern_bounds.series.compare.scoring.sample import ScoredRows

SKIPPERS_NAMED = 2
MOSTLY_CAPPED = 0.8
MOVE_TOGETHER = Notice(
    id="series-move-together",
    text="The series' errors move together, so the limits of the leads and of coverage are too "
    "narrow. Leave out --independent-series.",
)


def skip_notices(models: Sequence[ModelScore], allow_skips: bool) -> Iterator[Notice]:
    skippers = sorted((model for model in models if model.skipped), key=lambda m: -m.skipped)
    if skippers:
        who = ", ".join(f"{model.skipped:,} by {model.name}" for model in skippers[:SKIPPERS_NAMED])
        more = ", …" if len(skippers) > SKIPPERS_NAMED else ""
        rule = "A model that skips beats no one: fill in its fallback, or give --allow-skips."
        if allow_skips:
            rule = "A model that skipped the hard rows looks better than it is."
        yield Notice(id="skipped-forecasts", text=f"Rows were skipped ({who}{more}). {rule}")


def outcome_notices(sample: ScoredRows, rules: Rules, pair: JudgedPair | None) -> Iterator[Notice]:
    """`pair` is the one that the answer rests on."""
    data, rows = sample.data, sample.origins.rows
    truth = data.truth[rows]
    if missing := int(np.isnan(truth).sum()):
        text = f"No outcome on {counted(missing, 'row')} of {len(rows):,}. Each counts as a tie."
        yield Notice(
            id="missing-outcomes", text=text + (_at_worst(sample, rules, pair) if pair else "")
        )
    if data.metric and (left := int((~data.metric.defined(truth)).sum()) - missing):
        text = (
            f"{data.metric.title} is undefined for {counted(left, 'outcome')} of 0"
            f"{' or less' * bool((~data.metric.defined(truth) & (truth < 0)).any())}, and leaves "
            "them out. If they matter, choose another --metric."
        )
        yield Notice(id="undefined-metric", text=text)


def _at_worst(sample: ScoredRows, rules: Rules, pair: JudgedPair) -> str:
    """With each missing outcome at its least possible difference."""
    scores, (ahead, behind) = (
        sample.of(*pair.models),
        pair.models[:: 1 if pair.lead.estimate >= 0 else -1],
    )
    assert scores is not None
    worst = scores.difference(ahead, behind, worst_case=True)
    lead = f"the lead of {sample.data.names[ahead]} over {sample.data.names[behind]}"
    if worst.values.mean() <= 0:
        return f" They could reverse {lead}, which is on the observed outcomes only."
    if pair.lead.verdict == "proven" and scores.limits(rules.delta, rules.pairs).of(worst)[0] > 0:
        return f" Whatever they were, {lead} stands."
    return f" The limits of {lead} are for the observed outcomes only."


def reversal_notices(
    reversals: Mapping[tuple[str, str], Reversal], overlap: int
) -> Iterator[Notice]:
    for (model, rival), seen in list(reversals.items())[:1]:
        among = " that do not overlap" if overlap > 1 else ""
        text = (
            f"{model} lost {seen.lost:,} of the last {seen.origins:,} origins{among} to {rival}, "
            f"after winning {seen.before:.0%} before. See what changed: --watch fails a gate on it."
        )
        yield Notice(id="lead-reversed", text=text)


def split_notices(leads: Sequence[PairLead], loss: str) -> Iterator[Notice]:
    """Where one model is proven to win more often, and the other has the lower mean loss."""
    for lead in leads:
        assert lead.wins is not None
        if (lead.wins.lower > 0.5 and lead.estimate < 0) or (
            lead.wins.upper < 0.5 and lead.estimate > 0
        ):
            often, lower = (lead.model, lead.over)[:: 1 if lead.estimate < 0 else -1]
            text = (
                f"{often} wins more origins, but {lower} has the lower mean {loss}. Choose "
                f"{lower} if it is the total that costs you."
            )
            yield Notice(id="wins-but-loses", text=text)
            return


def cap_notices(
    sample: ScoredRows, pairs: Sequence[JudgedPair], models: Sequence[ModelScore]
) -> Iterator[Notice]:
    cap = sample.data.loss and sample.data.loss.cap
    if not cap:
        return
    for pair in pairs:
        lead, scores = pair.lead, sample.of(*pair.models)
        ahead, behind = pair.models[:: 1 if lead.favours == lead.model else -1]
        if lead.favours and scores:
            capped, whole = (
                scores.mean_loss(behind, cut) - scores.mean_loss(ahead, cut)
                for cut in (True, False)
            )
            if whole < 0 < capped:
                text = (
                    f"{lead.favours} leads {sample.data.names[behind]} only because of the cap: "
                    "without it, its mean loss is the higher. If large errors cost you more, raise "
                    "--max-loss."
                )
                yield Notice(id="capped", text=text)
                break
    if min(model.mean_loss for model in models) > MOSTLY_CAPPED * cap:
        text = f"Most losses are near the cap of {cap:g}, where all models tie. Raise --max-loss."
        yield Notice(id="low-cap", text=text)
