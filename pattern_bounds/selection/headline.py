"""The sentence that opens the table."""

from pattern_bounds.report.result import Status
from pattern_bounds.report.text import confidence, rounded, rounded_up
from pattern_bounds.selection.report import Report


def headline(report: Report) -> str:
    selected = report.selected
    claim = (
        f"the risk of '{selected.name}' is at most {rounded_up(selected.bound)} "
        f"with {confidence(report.delta)} confidence"
    )
    caveats = []
    if selected.standing == "contradicted":
        caveats.append(f"No guarantee, as the data contradicted {_ids(report, 'contradicted')}")
    if not selected.informative:
        caveats.append(f"Not informative, as the bound {_shortfall(report)}")
    sentence = f"{claim}, {_standing(report)}."
    if not caveats:
        return sentence[0].upper() + sentence[1:]
    return f"{'. '.join(caveats)}: {sentence}"


def _ids(report: Report, status: Status) -> str:
    ids = [assumption.id for assumption in report.assumptions if assumption.status == status]
    if len(ids) == 1:
        return f"the assumption {ids[0]}"
    return f"the assumptions {', '.join(ids[:-1])} and {ids[-1]}"


def _standing(report: Report) -> str:
    if report.selected.standing == "contradicted":
        return "only if every assumption held"
    if report.selected.standing == "estimated":
        return f"resting on {_ids(report, 'estimated')}, which pbound estimated"
    return "under the declared assumptions"


def _shortfall(report: Report) -> str:
    if report.baseline_risk is None:
        return f"is close to or above the largest loss, {report.largest_loss:g}"
    return (
        f"does not beat the baseline of {rounded(report.baseline_risk)} ({baseline_name(report)})"
    )


def baseline_name(report: Report) -> str:
    return "the best constant" if report.engine == "mixing" else "never linking"
