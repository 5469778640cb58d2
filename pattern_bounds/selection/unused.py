"""An engine's options in, a warning for each one that had no effect out."""

from pattern_bounds.options.declare import flag
from pattern_bounds.report.result import Notice
from pattern_bounds.selection.options import EngineOptions


def unused_options(options: EngineOptions, fit_units: int) -> list[Notice]:
    reasons = options.without_effect()
    if options.fit_share and not fit_units:
        reasons["fit_share"] = "nothing was learned"
    return [
        Notice(id="unused-option", text=f"{flag(name)} had no effect: {reason}.")
        for name, reason in reasons.items()
        if getattr(options, name) != type(options).model_fields[name].default
    ]
