"""A table and a model, learned or saved, in; its patterns and their report out."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.keys import Keys, find_keys
from pattern_bounds.patterns.discover import notices, summary
from pattern_bounds.patterns.discover.checks import check_cells, check_table, collection_codes
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.pair_file import pair_lines
from pattern_bounds.patterns.discover.result import Discovery, DiscoveryData, HeldOut
from pattern_bounds.patterns.discover.rows import Rows
from pattern_bounds.patterns.matching.local.cluster.merging import Judge
from pattern_bounds.patterns.matching.local.cluster.partition import confidences, partition
from pattern_bounds.patterns.matching.local.cluster.records import read_records
from pattern_bounds.patterns.matching.local.cluster.scored import CandidatePairs
from pattern_bounds.patterns.matching.local.cluster.threshold import threshold_for
from pattern_bounds.patterns.model.file import Model, load_model, model_bytes
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.files import Content, write_all
from pattern_bounds.selection.report import Report


def run(
    source: Source,
    options: DiscoverOptions,
    train: Callable[[DiscoverOptions], tuple[Model, Report]],
) -> Discovery:
    model = None if options.model is None else load_model(options.model)
    table, training = read_table(source, options, nested=True), None
    check_table(table)
    if model is None:
        model, training = train(options)
    _check_suits(model, options)
    check_cells(table, len(model.score.names))
    keys = _keys(table, model, options)
    collections = collection_codes(table, keys.collection_column)
    pairs = CandidatePairs(read_records(model.score, table, np.arange(table.rows), collections))
    own = _own_threshold(model, pairs, collections)
    threshold = own if options.threshold is None else options.threshold
    judge = Judge(_sign(model) * threshold, model.tuning.slope)
    patterns = partition(pairs, judge)
    confidence = confidences(pairs, judge, patterns).round(3)
    given = source if isinstance(source, pd.DataFrame) else None
    rows = Rows(table, given, patterns + 1, confidence)
    earned = model.certificate
    delta, about_labels = (earned or options).delta, training or earned
    found = Discovery(
        schema_version=1,
        engine="discover",
        delta=delta,
        data=DiscoveryData(
            sha256=table.sha256,
            rows=table.rows,
            guesses=summary.once_each(table.guesses, training.data.guesses if training else ()),
        ),
        patterns=int(patterns.max()) + 1,
        sizes=summary.sizes_of(patterns, confidence),
        confidence_tenths=summary.tenths_of(confidence),
        score=model.score.kind,
        columns=model.score.names,
        threshold=threshold,
        own_threshold=own,
        pairs_scored=len(pairs),
        held_out=HeldOut(
            records=model.tuning.records,
            threshold=_sign(model) * model.tuning.threshold,
            bcubed_f1=model.tuning.bcubed_f1,
            true_pairs_found=model.tuning.true_pairs_found,
            true_pairs_reached=model.tuning.true_pairs_reached,
        ),
        certificate=earned,
        audit_command=summary.audit_command(options.into, keys),
        assumptions=earned.assumptions if earned else (),
        warnings=(
            *notices.about_labels(about_labels.warnings if about_labels else (), model.tuning),
            *notices.held_out(model.tuning),
            *pairs.records.warnings,
            *notices.formulas(rows.formulas()),
        ),
        config=options.recorded() | {"delta": delta},
    )
    found._rows = rows
    files: dict[Path | None, Content] = {
        options.into: rows.csv(),
        options.pairs_into: pair_lines(pairs, judge, keys),
        options.save_model: model_bytes(model),
    }
    write_all({path: content for path, content in files.items() if path is not None})
    return found


def _check_suits(model: Model, options: DiscoverOptions) -> None:
    if _sign(model) < 0 and (options.threshold or 0) < 0:
        raise InputError("A distance is never negative. Give a --threshold of 0 or more.")
    earned = model.certificate
    if earned and "delta" in options.model_fields_set and options.delta != earned.delta:
        raise InputError(
            f"The model's bound was earned with --delta {earned.delta:g}. Leave --delta "
            "out, or train again with it."
        )


def _keys(table: Table, model: Model, options: DiscoverOptions) -> Keys:
    collection = None
    if options.collection is not None:
        collection = table.require(options.collection, "--collection")
    elif collection := table.find(model.collection or "collection"):
        table.note(f"No link crosses the values of {collection!r}.", "--collection")
    # The labelled records' ids may have a name that these lack.
    id = options.id if options.model is not None else None
    id = id or (table.find(model.id) if model.id is not None else None)
    source = options.source
    if options.model is None and source is not None:
        source = table.find(source)
    keys = find_keys(table, id, source, collection_column=collection)
    if options.pairs_into is not None:
        keys.check("--pairs-into")
    return keys


def _own_threshold(model: Model, pairs: CandidatePairs, collections: Ints) -> float:
    """As the user would give it, and rounded as it is printed, so that it repeats the run."""
    chosen = _sign(model) * threshold_for(model.tuning, pairs.scores, pairs.count, collections)
    return float(f"{chosen if _sign(model) > 0 else max(0.0, chosen):.4g}")


def _sign(model: Model) -> int:
    return -1 if model.score.kind == "distance" else 1
