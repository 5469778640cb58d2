"""The discover command: a model, learned or saved, partitions new records."""

from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.keys import Keys, find_keys
from pattern_bounds.patterns.discover import notices, summary
from pattern_bounds.patterns.discover.checks import check_table, collection_codes
from pattern_bounds.patterns.discover.model import Model
from pattern_bounds.patterns.discover.options import FOR_TRAINING, DiscoverOptions
from pattern_bounds.patterns.discover.pair_file import pair_lines
from pattern_bounds.patterns.discover.result import Discovery, DiscoveryData, HeldOut
from pattern_bounds.patterns.discover.rows import Rows
from pattern_bounds.patterns.discover.saving import load_model, model_bytes, model_of
from pattern_bounds.patterns.engines import block, individual
from pattern_bounds.patterns.engines.options import BlockOptions, IndividualOptions
from pattern_bounds.patterns.matching.cluster.merging import Judge
from pattern_bounds.patterns.matching.cluster.partition import confidences, partition
from pattern_bounds.patterns.matching.cluster.records import read_records
from pattern_bounds.patterns.matching.cluster.scored import CandidatePairs
from pattern_bounds.patterns.matching.cluster.threshold import threshold_for
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.files import Content, write_all
from pattern_bounds.selection.report import Report


def run(source: Source, options: DiscoverOptions) -> Discovery:
    model = None if options.model is None else load_model(options.model)
    table, training = read_table(source, options, nested=True), None
    check_table(table)
    if model is None:
        model, training = train(options)
    _check_suits(model, options)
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
    found = Discovery(
        schema_version=1,
        engine="discover",
        delta=model.certificate.delta,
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
        certificate=model.certificate,
        audit_command=summary.audit_command(options.into, keys),
        assumptions=model.certificate.assumptions,
        warnings=(
            *notices.about_labels((training or model.certificate).warnings, model.tuning),
            *notices.held_out(model.tuning),
            *pairs.records.warnings,
            *notices.formulas(rows.formulas()),
        ),
        config=options.recorded() | {"delta": model.certificate.delta},
    )
    found._rows = rows
    files: dict[Path | None, Content] = {
        options.into: rows.csv(),
        options.pairs_into: pair_lines(pairs, judge, keys),
        options.save_model: model_bytes(model),
    }
    write_all({path: content for path, content in files.items() if path is not None})
    return found


def train(options: DiscoverOptions) -> tuple[Model, Report]:
    """What `individual --save-model` would save, or `block` for several labelled collections."""
    assert options.train is not None
    table = read_table(options.train, options, role="train", nested=True)
    names = (*FOR_TRAINING, "id", "source", "delta", "seed")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    given["learner"] = "thorough"
    if options.true_pairs is not None:
        given |= {name: getattr(options, name) for name in ReadingOptions.model_fields}
    column = table.find(options.collection or "collection")
    if column is None or len(table.codes(column).first_rows) == 1:
        report, problem = individual.certify(table, IndividualOptions(**given))
    elif options.max_size is not None:
        raise InputError("--max-size has no effect on labels in many collections. Leave it out.")
    else:
        report, problem = block.certify(table, BlockOptions(collection=column, **given))
    return model_of(report, problem.model, table, problem.certified), report


def _check_suits(model: Model, options: DiscoverOptions) -> None:
    if _sign(model) < 0 and (options.threshold or 0) < 0:
        raise InputError("A distance is never negative. Give a --threshold of 0 or more.")
    if "delta" in options.model_fields_set and options.delta != model.certificate.delta:
        raise InputError(
            f"The model's bound was earned with --delta {model.certificate.delta:g}. Leave --delta "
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
