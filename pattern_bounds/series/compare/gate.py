"""--min-lead: whether some model is certified to lead the baseline by more than a mark."""

from collections.abc import Callable, Sequence

from pattern_bounds.report.text import rounded, rounded_down
from pattern_bounds.series.compare.result import LeadGate, PairLead


def gate_of(
    leads: Sequence[PairLead],
    mark: float,
    observed: float,
    barred: set[str],
    origins_to_pass: Callable[[float], int | None],
) -> LeadGate:
    """`leads` are over the baseline, largest first, and `origins_to_pass` is for the first.

    Missing outcomes shrink a deficit, so a negative mark is held to the `observed` share of rows.
    """
    share = observed if mark < 0 else 1.0
    where = " on the observed outcomes" if share < 1 else ""
    allowed = [lead for lead in leads if lead.model not in barred]
    surest = max(allowed or leads, key=lambda lead: lead.lower)
    if allowed and surest.lower / share > mark:
        text = (
            f"{surest.model} led {surest.over} by at least {rounded_down(surest.lower / share)}"
            f"{where}, which is above --min-lead {mark:g}."
        )
        return LeadGate(
            min_lead=mark, passed=True, model=surest.model, origins_needed=None, text=text
        )

    best, needed = leads[0], None
    if best.estimate / share <= mark:
        why = f"The largest, that of {best.model}, was {rounded(best.estimate / share)}{where}."
    elif best.model in barred:
        why = f"{best.model} skipped forecasts, so it cannot pass."
    elif needed := origins_to_pass(mark * share):
        why = f"Roughly {needed:,} origins would pass {best.model}, if its lead held."
    else:
        why = f"More origins like these would not pass {best.model}."
    text = f"No lead over {best.over} is certified above {mark:g}. {why}"
    return LeadGate(min_lead=mark, passed=False, model=best.model, origins_needed=needed, text=text)
