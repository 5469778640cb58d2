"""A comparison in; its tables out, as rows of text."""

from collections.abc import Sequence
from typing import NamedTuple

from pattern_bounds.report.text import rounded, rounded_down, rounded_up
from pattern_bounds.series.compare.result import (
    Comparison,
    Coverage,
    GroupComparison,
    Likely,
    ModelScore,
    PairLead,
)
from pattern_bounds.series.compare.wording import terms
from pattern_bounds.series.compare.wording.terms import percent, percent_limits

SMALLEST_P = 0.001
VERDICTS = {
    "proven": ("proven worse", "proven better"),
    "wins": ("proven to lose more often", "proven to win more often"),
    "likely": ("likely worse", "likely better"),
}
# The columns of a breakdown, by the verdict that favours a group's best model.
STANDINGS = {
    "proven": "proven lead over",
    "wins": "proven wins over",
    "likely": "likely over",
    "undecided": "not beaten",
}


class TextTable(NamedTuple):
    """`align` has an l or an r for each column."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str


def verdict_for(result: Comparison, name: str, lead: PairLead | None) -> str:
    """What is known of this model, against the other of the pair."""
    if lead is None:
        return "no shared rows"
    verdict, favours = terms.verdict_of(result, lead)
    if not favours:
        return "undecided, and skips rows" if name in terms.barred(result) else "undecided"
    text = VERDICTS[verdict][favours == name]
    if verdict == "proven" and "metric" in result.config:
        text += f" in {terms.loss_name(result)}"
    return text + _condition(result, [lead])


def _condition(result: Comparison, leads: Sequence[PairLead]) -> str:
    doubt = terms.doubt_of(result, leads)
    return f", {terms.CONDITIONS[doubt]}" if doubt else ""


def ranking(result: Comparison) -> TextTable:
    """Every model against the baseline, or else against the best."""
    against, rows = terms.reference(result, result.models), []
    leads = terms.leads_with(against, result.leads)
    has_gaps = len({model.rows for model in result.models}) > 1
    for model in terms.ranked(result.models):
        lead, count = leads.get(model.name), [f"{model.rows:,}"] if has_gaps else []
        verdict = verdict_for(result, model.name, lead)
        if model.name == against:
            verdict = "baseline" if "baseline" in result.config else "ranked first"
        won = terms.won_by(lead, model.name) if lead else ""
        rows.append((model.name, _score(result, model), *count, won, verdict))
    header = ("model", terms.score_name(result), *["rows"] * has_gaps, "origins won", "verdict")
    order = ", ranked on the rows that each pair shares" if has_gaps else ""
    title = f"By {terms.score_title(result)}{order}; against {against}"
    return TextTable(title, header, rows, f"lr{'r' * has_gaps}rl")


def breakdown(result: Comparison) -> TextTable:
    by = str(result.config["by"])
    rows = [_group_row(result, group) for group in result.groups if group.models]
    standings = dict(STANDINGS)
    if "metric" in result.config:
        standings["proven"] = f"proven {terms.loss_name(result)} lead over"
    header = (by, "best", terms.score_name(result), *standings.values())
    used = [at for at in range(len(header)) if at < 3 or any(row[at] for row in rows)]
    names, *cells = ([row[at] for at in used] for row in (header, *rows))
    leads = [lead for group in result.groups for lead in group.leads]
    title = f"By {by}: the best model, and how it stands to the others{_condition(result, leads)}"
    return TextTable(title, names, cells, "llr".ljust(len(used), "l"))


def _group_row(result: Comparison, group: GroupComparison) -> tuple[str, ...]:
    best = terms.ranked(group.models)[0]
    rivals: dict[str, list[str]] = {kind: [] for kind in STANDINGS}
    for rival, lead in terms.leads_with(best.name, group.leads).items():
        rivals[str(lead.verdict) if lead.favours == best.name else "undecided"].append(rival)
    cells = (
        names[0] if len(names) == 1 else f"{len(names)} models" * bool(names)
        for names in rivals.values()
    )
    return group.value, best.name, _score(result, best), *cells


def coverage(intervals: Sequence[Coverage]) -> TextTable:
    rows = [
        (
            one.model,
            coverage_name(one),
            percent(one.estimate),
            percent_limits(one),
            coverage_verdict(one),
        )
        for one in intervals
    ]
    header = ("model", "of its", "coverage", "limits", "verdict")
    return TextTable("Coverage, as a mean over origins", header, rows, "llrrl")


def coverage_name(one: Coverage) -> str:
    if one.quantile is not None:
        return f"{one.quantile:g} quantile"
    return "interval" if one.level is None else f"{one.level:g}% interval"


def coverage_verdict(one: Coverage) -> str:
    if one.level is None:
        return "level unknown"
    under, over = ("too narrow", "too wide") if one.quantile is None else ("too low", "too high")
    return (
        under
        if 100 * one.upper < one.level
        else over
        if 100 * one.lower > one.level
        else "undecided"
    )


def details(result: Comparison) -> list[TextTable]:
    """Everything but the ranking."""
    models = [
        (
            m.name,
            rounded(m.mean_loss),
            _number(m.metric),
            "yes" if m.contender else "no",
            f"{m.skipped:,}",
        )
        for m in terms.ranked(result.models)
    ]
    loss, score = terms.loss_name(result), terms.score_name(result)
    header = ("model", f"{loss}, mean over origins", f"{score}, all rows", "contender", "skipped")
    tables = [TextTable("Models", header, models, "lrrlr")]
    if result.leads:
        tables += _pair_tables(result)
    if result.coverage:
        tables.append(coverage(result.coverage))
    return [*tables, breakdown(result)] if result.groups else tables


def _pair_tables(result: Comparison) -> list[TextTable]:
    leads, wins, tests = [], [], []
    for lead in result.leads:
        pair, share, likely, test = (
            (lead.model, lead.over),
            lead.share,
            lead.likely,
            lead.approximate,
        )
        shares = (percent(share.estimate), percent_limits(share)) if share else ("", "")
        leads.append((*pair, rounded(lead.estimate), limits(lead), *shares))
        won = terms.won_by(lead, lead.model), percent_limits(lead.wins) if lead.wins else ""
        wins.append((*pair, *won, verdict_for(result, lead.model, lead)))
        batches = (_p(likely.p_value), limits(likely)) if likely else ("none", "")
        tests.append((*pair, *batches, _p(test.p_value) if test else "none"))
    return [
        TextTable(
            f"Leads in {terms.loss_name(result)}",
            ("model", "over", "lead", "limits", "share", "share's limits"),
            leads,
            "llrrrr",
        ),
        TextTable(
            f"Wins by {terms.score_name(result)}, and verdicts",
            ("model", "over", "won", "win share's limits", "verdict"),
            wins,
            "llrrl",
        ),
        TextTable(
            "Approximate tests, for a single look",
            ("model", "over", "p of likely (Holm)", "its limits", "Diebold–Mariano p"),
            tests,
            "llrrr",
        ),
    ]


def limits(lead: PairLead | Likely) -> str:
    return f"{rounded_down(lead.lower)} to {rounded_up(lead.upper)}"


def _score(result: Comparison, model: ModelScore) -> str:
    return _number(terms.score_of(result, model))


def _number(value: float | None) -> str:
    return "undefined" if value is None else rounded(value)


def _p(value: float) -> str:
    return f"<{SMALLEST_P}" if value < SMALLEST_P else f"{value:.3f}"
