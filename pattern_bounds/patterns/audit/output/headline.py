"""A draw or a report in, its answer in a sentence out."""

from pattern_bounds.patterns.audit.result import AuditDraw, AuditedClustering, AuditReport, Interval
from pattern_bounds.patterns.audit.words import METRICS, down, near
from pattern_bounds.reading.context import counted, shown, some
from pattern_bounds.report.text import confidence


def metric_of(report: AuditReport) -> str:
    return str(report.config["metric"])


def featured(report: AuditReport) -> AuditedClustering:
    """The chosen candidate, or else the best. The printed bounds hold for all of them at once."""

    def standing(candidate: AuditedClustering) -> tuple[bool, bool, float, float]:
        f1: Interval = getattr(candidate.metrics, f"{metric_of(report)}_f1")
        is_chosen = report.chosen is not None and candidate.name == report.chosen.name
        return is_chosen, candidate.later, f1.lower or 0, f1.estimate or 0

    return max(report.candidates, key=standing)


def headline(report: AuditReport) -> str:
    candidate, kind, draws = featured(report), metric_of(report), report.draws
    precision, recall = (getattr(candidate.metrics, f"{kind}_{m}") for m in ("precision", "recall"))
    if report.basis in ("all-labels", "some-labels"):
        values = [
            near(value.estimate) if value.estimate is not None else "none"
            for value in (precision, recall)
        ]
        scope = (
            f"On all {counted(report.data.rows, 'record')}"
            if report.basis == "all-labels"
            else "On the labelled records alone"
        )
        return (
            f"{scope}, {shown(candidate.name)} has a {METRICS[f'{kind}_precision']} of {values[0]} "
            f"and a recall of {values[1]}."
        )
    if not draws.reviewed:
        return f"Nothing is certified yet: 0 of {counted(draws.size, 'draw')} reviewed."
    claims = [
        f"no bound on {name}"
        if value.lower is None
        else f"a {name} of at least {down(value.lower)}"
        for name, value in ((METRICS[f"{kind}_precision"], precision), ("recall", recall))
    ]
    is_short = any(warning.id == "short-lists" for warning in report.warnings)
    doubt = " The lists probably missed matches, so the true recall may be lower." * is_short
    return (
        f"On these {report.data.rows:,} records, {shown(candidate.name)} has {' and '.join(claims)}"
        f", each with {confidence(report.delta)} confidence ({draws.reviewed:,} of "
        f"{counted(draws.size, 'draw')} reviewed).{doubt}"
    )


def draw_headline(drawn: AuditDraw) -> str:
    if not drawn.added_draws:
        added = counted(drawn.added_rows, "row")
        return f"Added {added} to {drawn.folder}/worksheet.csv."
    audited = counted(len(drawn.candidates), "candidate")
    if thresholds := [
        f"{one.threshold:g}" for one in drawn.candidates if one.threshold is not None
    ]:
        audited = f"the threshold{'s' * (len(thresholds) > 1)} {some(thresholds, most=8)}"
    return (
        f"Wrote {counted(drawn.added_draws, 'draw')}, in {counted(drawn.added_rows, 'row')}, to "
        f"{drawn.folder}/worksheet.csv. The sample is {drawn.draws.size:,} from "
        f"{counted(drawn.data.rows, 'record')}, to audit {audited} at "
        f"{confidence(drawn.delta)} confidence."
    )
