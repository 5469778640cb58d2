"""A report in, its opening sentences out: the bound, and the baseline that it is compared with."""

from pattern_bounds.report.result import Status
from pattern_bounds.report.text import confidence, rounded, rounded_up
from pattern_bounds.selection.report import Candidate, Report, Selected

# What each loss of a series is called, and its unit, in terms of the target column.
SERIES_LOSSES = {
    "absolute": ("mean absolute error", "in the units of {}"),
    "squared": ("mean squared error", "in the squared units of {}"),
    "pinball": ("mean pinball loss", "in the units of {}"),
    "interval": ("mean interval score", "in the units of {}"),
    "zero-one": ("share of wrong labels", ""),
    "brier": ("Brier score", ""),
    "log": ("log loss", "in nats"),
}
NAIVE = "repeating the last value"


def headline(report: Report) -> str:
    selected = report.selected
    quantity, unit = _quantity(report)
    claim = (
        f"the {quantity} of '{label_of(selected)}' is at most {rounded_up(selected.bound)}"
        f"{unit and f' ({unit})'} with {confidence(report.delta)} confidence"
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


def comparison(report: Report) -> str:
    """What an informative bound is below, and what it is not. The headline covers the others."""
    if not report.selected.informative or report.baseline_risk is None:
        return ""
    sentence = f"That is below the loss of {_baseline(report)}"
    if report.naive_risk is None:
        return f"{sentence}."
    link = "and" if report.selected.bound < report.naive_risk else "but not below that"
    return f"{sentence}, {link} of {NAIVE} ({rounded(report.naive_risk)})."


def label_of(candidate: Candidate | Selected) -> str:
    return candidate.label or candidate.name


def baseline_name(report: Report) -> str:
    return "the best constant" if report.engine == "mixing" else "never linking"


def _quantity(report: Report) -> tuple[str, str]:
    config = report.config
    if report.engine == "mixing":
        name, unit = SERIES_LOSSES.get(config.get("loss", ""), ("mean loss", ""))
        target = f"'{config['target']}'" if "target" in config else "the target"
        return f"long-run {name}", unit.format(target)
    return "expected loss", "on a scale of 0 to 1"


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
    return f"is not below the loss of {_baseline(report)}"


def _baseline(report: Report) -> str:
    assert report.baseline_risk is not None
    return f"{baseline_name(report)} ({rounded(report.baseline_risk)})"
