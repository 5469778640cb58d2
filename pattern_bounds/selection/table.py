"""Print a report: one screen, or everything with --details."""

import sys

from pattern_bounds.options.common import ResultOptions
from pattern_bounds.report.page import Page
from pattern_bounds.report.result import Assumption, Overview, overview_of
from pattern_bounds.report.text import confidence, rounded, rounded_down, rounded_up
from pattern_bounds.selection.headline import comparison, headline, label_of
from pattern_bounds.selection.report import UNITS, Report
from pattern_bounds.selection.table_details import print_details, share

SHOWN_CANDIDATES = 3
DETAILED_CANDIDATES = 50
# Assumptions that say the same in every run, in brief. --details prints them whole.
BRIEFLY = {
    "iid-units": "The {units} are independent draws from one source. The bound is for {scope}.",
    "fixed-candidates": "The candidates and settings were not chosen on these {units}.",
}
SCOPE = {"block": "a new one", "individual": "a new set of as many"}
# These warnings already say what to do next.
ADVISING = {"poor-partition", "drift", "no-decay", "too-short"}


def show(report: Report, options: ResultOptions) -> None:
    page = Page(sys.stdout)
    page.say(headline(report), style="bold")
    for sentence in (comparison(report), _observed(report), _lead(report)):
        if sentence:
            page.say(sentence)
    _candidates(page, report, DETAILED_CANDIDATES if options.details else SHOWN_CANDIDATES)
    if options.details:
        print_details(page, report)
        return
    page.heading("Assumed")
    for assumption in report.assumptions:
        page.item(_briefly(assumption, report))
    page.skip()
    page.say(f"Next: {_next_step(report)}--details prints the full tables.")


@overview_of.register
def overview(report: Report, count: int = SHOWN_CANDIDATES) -> Overview:
    best = sorted(report.candidates, key=lambda candidate: candidate.empirical_risk)
    rows = [
        (label_of(c), rounded(c.empirical_risk), "" if c.bound is None else rounded_up(c.bound))
        for c in best[:count]
    ]
    return Overview(headline(report), ("candidate", "observed loss", "certified bound"), rows)


def _observed(report: Report) -> str:
    observed = report.selected.observed
    if observed is None:
        return ""
    caveat = (
        " (too high: links to dropped records go uncounted)" if observed.dropped_records else ""
    )
    return (
        f"Observed, not certified: pair precision {share(observed.pair_precision)}{caveat}, "
        f"pair recall {share(observed.pair_recall)}{'' if observed.exact else ' (sampled)'}."
    )


def _lead(report: Report) -> str:
    if not report.leads:
        return ""
    lead = report.leads[0]
    if lead.contradicted or report.selected.standing == "contradicted":
        return (
            f"The lead of '{lead.model}' over '{lead.over}' ({rounded(lead.estimate)}) has no "
            "guarantee, as the losses drift or refute β. 'pbound compare' allows both."
        )
    verdict = "" if lead.lower > 0 or lead.upper < 0 else ", so either may be the better"
    return (
        f"On the same assumptions, the long-run lead of '{lead.model}' over '{lead.over}' is "
        f"between {rounded_down(lead.lower)} and {rounded_up(lead.upper)}, with "
        f"{confidence(report.delta)} confidence of its own{verdict}."
    )


def _candidates(page: Page, report: Report, count: int) -> None:
    data = report.data
    fitted = f", after fitting on {data.fit_units:,} others" if data.fit_units else ""
    of = "all thresholds (--selector pairs)" if _is_all(report) else f"{len(report.candidates):,}"
    page.heading(f"Best of {of} on {data.certified_units:,} {UNITS[report.engine]}{fitted}")
    table = overview(report, count)
    page.table(table.header, table.rows, "lrr")


def _is_all(report: Report) -> bool:
    return report.config.get("thresholds") == "all"


def _briefly(assumption: Assumption, report: Report) -> str:
    if assumption.status != "declared":
        return f"{assumption.id} ({assumption.status}): {assumption.text}"
    # With no fit split, the model was trained on the certified steps, and its text says so.
    if assumption.id not in BRIEFLY or report.config.get("fit_share") == 0:
        return assumption.text
    if assumption.id == "fixed-candidates" and _is_all(report):
        return "The score and the settings were not chosen on these patterns. The threshold may be."
    return BRIEFLY[assumption.id].format(units=UNITS[report.engine], scope=SCOPE.get(report.engine))


def _next_step(report: Report) -> str:
    if any(warning.id in ADVISING for warning in report.warnings):
        return ""
    if report.selected.observed is not None:
        return "'pbound audit' certifies a precision and a recall. "
    if report.engine == "mixing" and len(report.candidates) > 1:
        return "'pbound compare' tells whether a lead is more than luck. "
    return ""
