"""A comparison in; the sentences out that say which model to use, and how sure that is."""

import math
from collections.abc import Mapping

from pattern_bounds.reading.context import counted
from pattern_bounds.report.text import confidence, rounded, rounded_down
from pattern_bounds.series.compare.result import Comparison, PairLead
from pattern_bounds.series.compare.wording import terms
from pattern_bounds.series.compare.wording.terms import names_of, verdict_of

# Of two tied models, the second is as good a choice only if its score is this near.
CLOSE = 1.05
DOUBTS = {
    "series-move-together": "No guarantee of a lead, as the series move together.",
    "horizon-unknown": "No guarantee, unless the forecasts were made one step ahead.",
}


def headline(result: Comparison) -> str:
    if not result.leads:
        model = result.models[0]
        return (
            f"{model.name} is the only model, so only its coverage is bounded, with "
            f"{confidence(result.delta)} confidence. Its {terms.loss_name(result)} was "
            f"{rounded(model.mean_loss)}, as a mean over origins."
        )
    for warning, doubt in DOUBTS.items():
        if terms.warned(result, warning):
            return f"{doubt} The best guess is {terms.ranked(result.models)[0].name}."
    answer = _against_baseline(result) if "baseline" in result.config else _among_all(result)
    if result.groups and not any(lead.favours for lead in result.leads):
        kinds = [{lead.verdict for lead in group.leads} for group in result.groups]
        proofs = sum(bool(own & {"proven", "wins"}) for own in kinds)
        by, groups = result.config["by"], counted(len(result.groups), "group")
        answer += f" By {by}, there are proofs in {proofs:,} of {groups}."
    if terms.warned(result, "lead-reversed"):
        return f"A lead has lately reversed, so look before you act. {answer}"
    return answer


def _advise(result: Comparison, advice: str, name: str) -> str:
    """A reversed lead leaves the past as it was, and is no ground for a choice."""
    return f"{name} led over the whole period." if terms.warned(result, "lead-reversed") else advice


def _among_all(result: Comparison) -> str:
    best = terms.ranked(result.models)[0].name
    leads = terms.leads_with(best, result.leads)
    favoured = {rival: verdict_of(result, lead)[1] for rival, lead in leads.items()}
    beaten = {rival: leads[rival] for rival, name in favoured.items() if name == best}
    if ahead := [rival for rival, name in favoured.items() if name == rival]:
        return _split(result, best, ahead[0], leads[ahead[0]])
    if not beaten:
        return _undecided(result, next(iter(leads.values())), best)
    others = (model.name for model in terms.ranked(result.models)[1:])
    tied, evidence = (
        [name for name in others if name not in beaten],
        _evidence(result, best, beaten),
    )
    if not tied:
        if any(lead.verdict == "likely" for lead in beaten.values()):
            return f"{best} is likely the best. {evidence}"
        return f"{_advise(result, f'Use {best}.', best)} {evidence}"
    top = terms.ranked(result.models)[: len(tied) + 1]
    # A tie with the best is not transitive, and one with a model that skips rows may be no tie.
    out = terms.barred(result) | {
        lead.over if name == lead.model else lead.model
        for lead in result.leads
        if (name := verdict_of(result, lead)[1])
    }
    is_tie = tied == [model.name for model in top[1:]] and out.isdisjoint(tied)
    if is_tie and len(tied) < terms.NAMED:
        first, last = (terms.score_of(result, model) or math.nan for model in (top[0], top[-1]))
        is_close = len(tied) == 1 and top[0].rows == top[1].rows and last <= CLOSE * first
        choice = "use either" if is_close else f"{best} is the best guess"
        return f"{names_of([best, *tied])} lead, and cannot be told apart: {choice}. {evidence}"
    return f"{best} is the best guess, but cannot be told apart from {names_of(tied)}. {evidence}"


def _against_baseline(result: Comparison) -> str:
    baseline, first = result.leads[0].over, result.leads[0]
    ranks = [model.name for model in terms.ranked(result.models)]
    better = [lead for lead in result.leads if verdict_of(result, lead)[1] == lead.model]
    ahead = [lead for lead in better if ranks.index(lead.model) < ranks.index(baseline)]
    if ahead:
        lead = min(ahead, key=lambda lead: lead.verdict == "likely")
        opening = _advise(result, f"Use {lead.model} rather than {baseline}.", lead.model)
        if lead.verdict == "likely":
            opening = f"{lead.model} is likely better than {baseline}."
        return f"{opening} {_evidence(result, lead.model, {baseline: lead})}"
    if better:
        return _split(result, baseline, better[0].model, better[0])
    beaten = {lead.model: lead for lead in result.leads if verdict_of(result, lead)[1] == baseline}
    if ranks[0] == baseline and beaten:
        return f"Keep {baseline}. {_evidence(result, baseline, beaten)}"
    if first.model in beaten:
        return _split(result, first.model, baseline, first)
    return _undecided(result, first, min(first.model, baseline, key=ranks.index))


def _split(result: Comparison, lower: str, favoured: str, lead: PairLead) -> str:
    """One model has the lower score, and the verdict favours the other."""
    return (
        f"Choose between {lower} and {favoured} by what costs you more. {lower} has the lower "
        f"{terms.score_name(result)}. {_evidence(result, favoured, {lower: lead})}"
    )


def _evidence(result: Comparison, name: str, beaten: Mapping[str, PairLead]) -> str:
    """One clause for each kind of claim, so that proven and likely are never blurred."""
    by_kind = {
        kind: [rival for rival, lead in beaten.items() if verdict_of(result, lead)[0] == kind]
        for kind in ("proven", "wins", "likely")
    }
    proofs, sentences = [], []
    if rivals := by_kind["proven"]:
        least = [_least_lead(beaten[rival], name) for rival in rivals]
        amount, shares = min(one for one, _ in least), [share for _, share in least if share]
        share = (
            f", or {terms.percent(min(shares), math.floor)}" if len(shares) == len(least) else ""
        )
        where = " on the observed outcomes" if result.data.missing_outcomes else ""
        proofs.append(
            f"lead {names_of(rivals)} in mean {terms.loss_name(result)}{where}, by at least "
            f"{rounded_down(amount)}{share}"
        )
    if rivals := by_kind["wins"]:
        proofs.append(f"win more often than it loses against {names_of(rivals)}")
    if proofs:
        sure = f"With {confidence(result.delta)} confidence{' each' * (len(proofs) > 1)}"
        sentences.append(f"{sure}, {name} is proven to {', and to '.join(proofs)}.")
    if rivals := by_kind["likely"]:
        sentences.append(f"{name} likely beats {names_of(rivals)}, by an approximate test only.")
    return " ".join(sentences)


def _least_lead(lead: PairLead, name: str) -> tuple[float, float | None]:
    """A share is of the loss of `over`, so only that of `model` is told."""
    if name == lead.model:
        return lead.lower, lead.share.lower if lead.share else None
    return -lead.upper, None


def _undecided(result: Comparison, lead: PairLead, ahead: str) -> str:
    behind = lead.over if ahead == lead.model else lead.model
    decided = any(verdict_of(result, other)[1] for other in result.leads)
    opening = "First place is not decided" if decided else "Nothing is decided"
    score = terms.score_name(result)
    if ahead in terms.barred(result):
        return f"{opening}: {ahead} did best on the rows that it forecast, but skipped others."
    if lead.estimate == 0 and "metric" not in result.config:
        return f"{opening}: {ahead} and {behind} tied in {score}."
    if terms.is_trifling(lead):
        return (
            f"{opening}, and little is at stake: with {confidence(result.delta)} confidence, "
            f"{ahead} and {behind} differ by under {terms.TRIFLE:.1%} in {terms.loss_name(result)}."
        )
    won = f" It won {terms.won_by(lead, ahead)} origins." if lead.wins else ""
    return (
        f"{opening}. The best guess is {ahead}: it ranks ahead of {behind} by {score}, but at "
        f"{confidence(result.delta)} confidence that could be luck.{won}"
    )


def scope(result: Comparison) -> str:
    layout = result.layout
    period = ""
    if layout.first and layout.last:
        ends = [time.removesuffix(" 00:00:00") for time in (layout.first, layout.last)]
        first, last = (time[:16] if time.endswith(":00") else time for time in ends)
        period = f", {first} to {last}"
    streams = f" in {counted(layout.streams, 'stream')}" if layout.streams > 1 else ""
    origins = counted(layout.origins, "origin")
    return f"This speaks of the period evaluated only: {origins}{streams}{period}."
