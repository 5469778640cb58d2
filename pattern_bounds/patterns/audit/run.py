"""`audit review`, `report` and `labels`: true clusters in, precision and recall out."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.audit.folder.answers import read_answers
from pattern_bounds.patterns.audit.folder.directory import ANSWERS, Folder
from pattern_bounds.patterns.audit.folder.marks import read_marks, read_sheet
from pattern_bounds.patterns.audit.folder.reviews import (
    check_complete,
    gathered,
    sample_of,
    true_clusters,
)
from pattern_bounds.patterns.audit.folder.store import record_names
from pattern_bounds.patterns.audit.folder.unchanged import aligned, check_unchanged, clustering_in
from pattern_bounds.patterns.audit.inference.candidates import check_size, local_codes
from pattern_bounds.patterns.audit.inference.design import chances
from pattern_bounds.patterns.audit.inference.evidence import Evidence
from pattern_bounds.patterns.audit.inference.gate import Demands
from pattern_bounds.patterns.audit.inference.labelled import (
    check_largest,
    drawn_records,
    labelled_sample,
)
from pattern_bounds.patterns.audit.inference.mistakes import mistakes, worst_records
from pattern_bounds.patterns.audit.inference.population import (
    columns_named,
    find_collection,
    read_population,
    record_keys,
)
from pattern_bounds.patterns.audit.options import LabelsOptions, ReportOptions, ReviewOptions
from pattern_bounds.patterns.audit.output import notices
from pattern_bounds.patterns.audit.output.assemble import Family, findings
from pattern_bounds.patterns.audit.result import AuditedRecords, AuditReport, Basis, DrawCounts
from pattern_bounds.patterns.audit.settings import PROMISE
from pattern_bounds.patterns.data.truth import truth_from_column, truth_from_pairs
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import ROW_NUMBERS, Table
from pattern_bounds.stats.limits import LIMITS


def review(where: Any, options: ReviewOptions) -> None:
    from pattern_bounds.patterns.audit.review.session import Session
    from pattern_bounds.patterns.audit.review.terminal import check_terminal, converse

    folder = Folder.open(where)
    check_terminal(folder)
    if not options.as_drawn:
        check_unchanged(folder)
    marks = [read_marks(sheet, folder) for sheet in _worksheets(folder, None, options)]
    converse(Session(folder, marks, options.draw))


def report(where: Any, options: ReportOptions) -> AuditReport:
    folder = Folder.open(where)
    plan, fixed = folder.plan, folder.plan.config
    folder.refuse_to_overwrite({"--output": options.output, "--plot": options.plot})
    given = options.model_fields_set
    settings = fixed.model_copy(update=options.model_dump(include=given.intersection(PROMISE)))
    limit = notices.limit_for(fixed.open_ended, settings.limit, given)
    if not options.as_drawn:
        check_unchanged(folder)

    sheets = _worksheets(folder, options.worksheet, options)
    marks = [read_marks(sheet, folder) for sheet in sheets]
    check_complete(marks, folder)
    reviews = gathered(marks, read_answers(folder.path / ANSWERS, plan))
    known = true_clusters(reviews, folder)
    sample = sample_of(reviews, known, plan)

    candidates, against = folder.store.clusterings
    families = [Family(candidates, plan.places)]
    if options.later is not None:
        sheets.append(read_table(options.later, options, role="later"))
        columns = columns_named(sheets[-1], options.predicted, "--predicted")
        families.append(_later(folder, sheets[-1], columns, families[0].places))
    later = len(options.predicted or ())
    demands = Demands(settings.metric, settings.min_precision, settings.min_recall)
    demands.check(len(families[-1].candidates), fixed.max_size is not None)
    evidence = Evidence(sample, chances(candidates, against), LIMITS[limit], fixed.max_size)

    reviewed = [(plan.draws[at].record, at + 1) for at, c in enumerate(sample.of_draw) if c >= 0]
    cases = [(candidate, reviewed) for family in families for candidate in family.candidates]
    gate_is_late = demands != Demands(demands.metric, fixed.min_precision, fixed.min_recall)
    assumptions = {
        "complete-review": True,
        "fixed-candidates": True,
        "max-size": fixed.max_size is not None,
        "late-gate": gate_is_late,
        "later-candidates": 0 < later <= fixed.reserve,
    }
    guesses = tuple(guess for sheet in sheets for guess in sheet.guesses)
    return AuditReport(
        schema_version=1,
        engine="audit report",
        delta=settings.delta,
        data=AuditedRecords(sha256=plan.data.sha256, rows=plan.data.rows, guesses=guesses),
        basis="review",
        draws=DrawCounts(size=len(plan.draws), reviewed=len(reviewed), open_ended=fixed.open_ended),
        **findings(evidence, families, against, demands, settings.delta),
        errors=tuple(mistakes(sample, cases, folder.store.names)),
        assumptions=notices.assumed(assumptions, fixed.model_dump()),
        warnings=(
            *notices.unmarked_additions(marks),
            *notices.about_reviews(plan, marks, reviews, known),
            *notices.skipped(len(sample.of_draw) - len(reviewed), "not yet reviewed"),
            *notices.changed_settings(plan, settings),
            *notices.further_delta(later, fixed.reserve, settings.delta),
        ),
        config=options.recorded() | settings.model_dump(include=set(PROMISE)),
    )


def _worksheets(folder: Folder, given: Any, reading: ReadingOptions) -> list[Table]:
    sources = folder.worksheets() if given is None else [given]
    return [read_sheet(source, reading) for source in sources]


def _later(folder: Folder, table: Table, columns: list[str], places: int) -> Family:
    """In the places that the draw reserved, or else with a δ of their own."""
    check_size(table.rows, len(columns))
    if folder.plan.id_column == ROW_NUMBERS:
        raise InputError(
            "--later matches records by id, and the draw had none. Draw again with ids."
        )
    try:
        rows = aligned(folder, table)
        found = [
            replace(clustering_in(folder, table, c, rows), name=f"{c} (later)") for c in columns
        ]
    except InputError as error:
        raise InputError(f"{error} --later must cluster the very records of the draw.") from None
    is_reserved = len(found) <= folder.plan.config.reserve
    return Family(found, places if is_reserved else len(found), later=True)


def labels(data: Any, options: LabelsOptions) -> AuditReport:
    table = read_table(data, options)
    sides = {"pairs": options.pairs, "true-pairs": options.true_pairs}
    read = {role: read_table(s, options, role=role) for role, s in sides.items() if s is not None}
    pairs, true_pairs = read.get("pairs"), read.get("true-pairs")
    predicted = columns_named(table, options.predicted, "--predicted")
    against = options.against and table.require(options.against, "--against")
    pattern = None if true_pairs else table.require(options.pattern, "--pattern")
    if pattern in predicted:
        raise InputError(f"--predicted names {pattern!r}, which is the truth. Name another column.")
    taken = [*predicted, against, pattern]
    collection = find_collection(table, options.collection, taken)
    keys = record_keys(table, options.id, options.source, collection, pairs or true_pairs, taken)
    if true_pairs is None:
        truth = truth_from_column(table, pattern or "", options.no_label)
        truth = replace(truth, of_row=local_codes(table, truth.of_row, collection))
    else:
        truth = truth_from_pairs(true_pairs, keys)
    found = read_population(
        keys, collection, predicted, against, pairs, options.score, options.thresholds
    )

    # A record in no true pair is a cluster of one, unless --drawn says that the pairs are a sample.
    exact = bool(truth.of_row.min() >= 0) and not (true_pairs and options.drawn)
    counts = options.drawn and table.require(options.drawn, "--drawn")
    drawn = drawn_records(table, counts) if counts and not exact else None
    basis: Basis = "all-labels" if exact else "some-labels" if drawn is None else "own-sample"
    if truth.of_row.max() < 0:
        raise InputError(f"{table.name} has no labelled rows. Check the column given as --pattern.")
    sample = labelled_sample(truth.of_row, drawn)
    check_largest(truth.of_row, options.max_size, table)
    demands = Demands(options.metric, options.min_precision, options.min_recall)
    demands.check(len(found.candidates), exact or options.max_size is not None)
    chance = None if drawn is None else np.full(table.rows, 1 / table.rows)
    evidence = Evidence(sample, chance, LIMITS[options.limit], options.max_size, exact)
    families = [Family(found.candidates, len(found.candidates))]
    cases = [(candidate, worst_records(sample, candidate)) for candidate in found.candidates]
    errors = mistakes(sample, cases, partial(record_names, table, keys.columns[::-1]))
    assumptions = {
        "complete-labels": True,
        "uniform-sample": drawn is not None,
        "fixed-candidates": drawn is not None,
        "max-size": drawn is not None and options.max_size,
    }
    guesses = tuple(guess for one in (table, *read.values()) for guess in one.guesses)
    config = options.recorded() | found.settled
    return AuditReport(
        schema_version=1,
        engine="audit labels",
        delta=options.delta,
        data=AuditedRecords(sha256=table.sha256, rows=table.rows, guesses=guesses),
        basis=basis,
        draws=DrawCounts(size=len(sample.of_draw), reviewed=len(sample.reviewed), open_ended=False),
        **findings(evidence, families, found.against, demands, options.delta),
        errors=tuple(errors),
        assumptions=notices.assumed(assumptions, config),
        warnings=(
            *truth.warnings,
            *found.warnings,
            *notices.skipped(len(sample.of_draw) - len(sample.reviewed), "with no label"),
            *([notices.SOME_LABELS] if basis == "some-labels" else []),
        ),
        config=config,
    )
