"""`audit labels`: records with true labels in, precision and recall out."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.store import record_names
from pattern_bounds.patterns.audit.inference.candidates import local_codes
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
from pattern_bounds.patterns.audit.one_thread import on_one_blas_thread
from pattern_bounds.patterns.audit.options import LabelsOptions
from pattern_bounds.patterns.audit.output import notices
from pattern_bounds.patterns.audit.output.assemble import Family, findings
from pattern_bounds.patterns.audit.result import AuditedRecords, AuditReport, Basis, DrawCounts
from pattern_bounds.patterns.data.truth import truth_from_column, truth_from_pairs
from pattern_bounds.reading.load import read_table
from pattern_bounds.stats.limits import LIMITS


@on_one_blas_thread
def labels(data: Any, options: LabelsOptions) -> AuditReport:
    table = read_table(data, options)
    sides = {
        "pairs": options.pairs,
        "true-pairs": options.true_pairs,
        "against-file": options.against_file,
    }
    read = {role: read_table(s, options, role=role) for role, s in sides.items() if s is not None}
    pairs, true_pairs = read.get("pairs"), read.get("true-pairs")
    predicted = columns_named(table, options.predicted, "--predicted")
    earlier = read.get("against-file")
    against = None if earlier else options.against and table.require(options.against, "--against")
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
    old = against or options.against
    found = read_population(
        keys, collection, predicted, old, earlier, pairs, options.score, options.thresholds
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
