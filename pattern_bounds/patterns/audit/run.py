"""`audit review` and `audit report`: a folder's reviews in, precision and recall out."""

from typing import Any

from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.marks import read_marks, read_sheet
from pattern_bounds.patterns.audit.folder.reviews import check_complete, read_reviews
from pattern_bounds.patterns.audit.folder.unchanged import check_unchanged
from pattern_bounds.patterns.audit.inference.design import chances
from pattern_bounds.patterns.audit.inference.evidence import Evidence
from pattern_bounds.patterns.audit.inference.gate import Demands
from pattern_bounds.patterns.audit.inference.mistakes import mistakes
from pattern_bounds.patterns.audit.inference.population import columns_named
from pattern_bounds.patterns.audit.later import try_later
from pattern_bounds.patterns.audit.one_thread import on_one_blas_thread
from pattern_bounds.patterns.audit.options import ReportOptions, ReviewOptions
from pattern_bounds.patterns.audit.output import notices
from pattern_bounds.patterns.audit.output.assemble import Family, findings
from pattern_bounds.patterns.audit.output.review_notices import about_reviews
from pattern_bounds.patterns.audit.result import AuditedRecords, AuditReport, DrawCounts
from pattern_bounds.patterns.audit.review.desk import ReviewDesk
from pattern_bounds.patterns.audit.settings import PROMISE
from pattern_bounds.reading.load import read_table
from pattern_bounds.stats.limits import LIMITS


def open_desk(where: Any, options: ReviewOptions) -> ReviewDesk:
    folder = Folder.open(where)
    if not options.as_drawn:
        check_unchanged(folder)
    return ReviewDesk(folder, options)


@on_one_blas_thread
def review(where: Any, options: ReviewOptions) -> None:
    from pattern_bounds.patterns.audit.review.terminal import check_terminal, converse

    check_terminal(Folder.open(where))
    converse(open_desk(where, options), options.reviewer, options.draw)


@on_one_blas_thread
def report(where: Any, options: ReportOptions) -> AuditReport:
    folder = Folder.open(where)
    plan, fixed = folder.plan, folder.plan.config
    folder.refuse_to_overwrite(
        {"--output": options.output, "--plot": options.plot, "--html": options.html}
    )
    given = options.model_fields_set
    settings = fixed.model_copy(update=options.model_dump(include=given.intersection(PROMISE)))
    limit = notices.limit_for(fixed.open_ended, settings.limit, given)
    demands = Demands(settings.metric, settings.min_precision, settings.min_recall)
    demands.check(len(options.predicted or plan.candidates), fixed.max_size is not None)
    if not options.as_drawn:
        check_unchanged(folder)

    sources = folder.worksheets() if options.worksheet is None else [options.worksheet]
    tables = [read_sheet(source, options) for source in sources]
    marks = [read_marks(sheet, folder) for sheet in tables]
    check_complete(marks, folder)
    reviews = read_reviews(folder, marks)
    sample = reviews.sample([draw.record for draw in plan.draws], fixed.open_ended)
    counts, warnings = about_reviews(folder, marks, reviews)
    if (max_size := reviews.standing(fixed.max_size)) is None and fixed.max_size is not None:
        warnings.append(notices.too_large(reviews.largest, fixed.max_size))

    candidates, against = folder.store.clusterings
    families, later = [Family(candidates, plan.places)], None
    if options.later is not None:
        tables.append(read_table(options.later, options, role="later"))
        columns = columns_named(tables[-1], options.predicted, "--predicted")
        later = try_later(folder, tables[-1], columns, settings.delta)
        families.append(later.family)
    evidence = Evidence(sample, chances(candidates, against), LIMITS[limit], max_size)

    reviewed = [(plan.draws[at].record, at + 1) for at, c in enumerate(sample.of_draw) if c >= 0]
    cases = [(candidate, reviewed) for family in families for candidate in family.candidates]
    assumptions = {
        "complete-review": True,
        "fixed-candidates": True,
        "max-size": max_size,
        "late-gate": demands != Demands(demands.metric, fixed.min_precision, fixed.min_recall),
        "independent-later": later,
        "later-candidates": later and later.is_reserved,
    }
    guesses = tuple(guess for table in tables for guess in table.guesses)
    may_lack_marks = options.worksheet is None and len(reviewed) < len(plan.draws)
    return AuditReport(
        schema_version=1,
        engine="audit report",
        delta=settings.delta,
        data=AuditedRecords(sha256=plan.data.sha256, rows=plan.data.rows, guesses=guesses),
        basis="review",
        draws=DrawCounts(size=len(plan.draws), reviewed=len(reviewed), open_ended=fixed.open_ended),
        **findings(evidence, families, against, demands, settings.delta),
        errors=tuple(mistakes(sample, cases, folder.store.names)),
        reviews=counts,
        later_tries=later.tries if later else None,
        assumptions=notices.assumed(assumptions, fixed.model_dump()),
        warnings=(
            *warnings,
            *notices.skipped(len(sample.of_draw) - len(reviewed), "left open or skipped"),
            *notices.unread(folder.other_tables() if may_lack_marks else ()),
            *notices.changed_settings(plan, settings),
            *(later.warnings if later else ()),
        ),
        config=options.recorded() | settings.model_dump(include=set(PROMISE)),
    )
