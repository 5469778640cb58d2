"""A comparison in; what to do next out."""

from pattern_bounds.series.compare.bounds.wins import origins_to_prove
from pattern_bounds.series.compare.result import Comparison, PairLead
from pattern_bounds.series.compare.wording import terms

# Past this many cutoffs, nobody would rerun a backtest.
MOST_CUTOFFS, MOST_ORIGINS = 1000, 10**6


def next_steps(result: Comparison) -> list[str]:
    steps = []
    # Its warning says what to do first.
    if any(terms.warned(result, doubt) for doubt in terms.CONDITIONS):
        return []
    if not result.leads:
        if needed := result.coverage[0].origins_needed:
            steps.append(f"Roughly {needed:,} origins would fix the coverage within 10 points.")
        steps.append("To judge the error, add a column of a baseline's forecasts.")
    # A gate says for itself how many origins it needs.
    elif result.gate is None and (lead := _first_unproven(result)):
        steps += _to_decide(result, lead)
    if any(interval.level is None for interval in result.coverage):
        steps.append("Give the intended coverage with --level; Prophet's default is 80.")
    if not steps and result.gate is None:
        flags = "--min-lead X" if "baseline" in result.config else "--baseline NAME --min-lead X"
        steps.append(f"{flags} makes this a gate that may run every night.")
    return steps


def _first_unproven(result: Comparison) -> PairLead | None:
    leads = [lead for lead in result.leads if lead.model == result.leads[0].model]
    unproven = (a for a in leads if terms.verdict_of(result, a)[0] in ("likely", "undecided"))
    return next(unproven, None)


def _to_decide(result: Comparison, lead: PairLead) -> list[str]:
    layout, pair, models = result.layout, f"{lead.model} and {lead.over}", len(result.models)
    if terms.is_trifling(lead):
        return [f"Choose between {pair} by cost or simplicity, or try models that differ more."]
    if lead.wins is None or (lead.model if lead.estimate > 0 else lead.over) in terms.barred(
        result
    ):
        return []
    level = result.delta / ((models - 1) * (2 if "baseline" in result.config else models))
    fewest = origins_to_prove(1, 0.5, level) or 0
    share = max(lead.wins.won, lead.wins.origins - lead.wins.won) / lead.wins.origins
    needed = origins_to_prove(share, 0.5, level)
    ahead = layout.horizon or 1
    # Outcomes that arrive late keep the cutoffs further apart than the horizon does.
    apart = max(ahead, layout.overlap)
    cutoffs = f"cutoffs {apart:,} steps apart" if apart > 1 else "cutoffs"
    winner = lead.model if 2 * lead.wins.won > lead.wins.origins else lead.over
    each = origins_to_prove(1, 0.5, level / layout.overlap) or 0
    if lead.wins.origins < layout.overlap * each:
        text = f"A proof by wins needs more origins: rerun with at least {fewest:,} {cutoffs}."
        if needed and fewest < needed <= MOST_CUTOFFS:
            text += f" At its rate of wins, {winner} needs about {needed:,}."
    elif needed and needed <= MOST_CUTOFFS:
        needed = max(needed, lead.wins.origins // layout.overlap + 1)
        text = (
            f"At this rate, about {needed:,} {cutoffs} would prove that {winner} wins more often."
        )
    elif lead.origins_needed and lead.origins_needed <= max(MOST_ORIGINS, 10 * layout.origins):
        text = f"If the lead held, roughly {lead.origins_needed:,} origins would part {pair}."
    else:
        text = f"More origins like these would hardly part {pair}."
    has_horizons = layout.overlap > 1 and ahead > 1 and "horizon" not in result.config
    if has_horizons and "by" not in result.config:
        return [text, "Or try --by horizon: short horizons overlap little."]
    return [text]
