"""--min-lead: whether some model is certified to lead the baseline by more than a mark."""

from collections.abc import Callable, Sequence

from pattern_bounds.report.text import rounded, rounded_down
from pattern_bounds.series.leads.result import Gate, Lead


def gate_of(
    leads: Sequence[Lead], mark: float, barred: set[str], projected: Callable[[], int | None]
) -> Gate:
    """`leads` are over the baseline, largest first. `projected` is for the first of them."""
    allowed = [lead for lead in leads if lead.model not in barred]
    surest = max(allowed or leads, key=lambda lead: lead.lower)
    if allowed and surest.lower > mark:
        text = (
            f"{surest.model} led {surest.over} by at least {rounded_down(surest.lower)}, "
            f"which is above --min-lead {mark:g}."
        )
        return Gate(min_lead=mark, passed=True, model=surest.model, origins_needed=None, text=text)

    best, needed = leads[0], None
    if best.estimate <= mark:
        why = f"The largest, that of {best.model}, was {rounded(best.estimate)}."
    elif best.model in barred:
        why = f"{best.model} skipped forecasts, so it cannot pass."
    elif needed := projected():
        why = f"Roughly {needed:,} origins would pass {best.model}, if its lead held."
    else:
        why = f"More origins like these would not pass {best.model}."
    text = f"No lead over {best.over} is certified above {mark:g}. {why}"
    return Gate(min_lead=mark, passed=False, model=best.model, origins_needed=needed, text=text)
