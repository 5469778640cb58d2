"""An engine's report and its labelled records in, a model with its certificate out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.patterns.data.labels import Labels
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.matching.local.cluster.tuning import tune
from pattern_bounds.patterns.matching.local.features.saved import Distance, PairModel
from pattern_bounds.patterns.matching.records import Links, RecordSet
from pattern_bounds.patterns.matching.training import train
from pattern_bounds.patterns.model.evidence import Certificate, HeldOut
from pattern_bounds.patterns.model.file import Model
from pattern_bounds.selection.report import Report

# The settings that say which loss was bounded. The rest of a config may hold paths.
LOSS_SETTINGS = ("loss", "selector", "linkage", "alpha", "max_size", "fit_share", "seed", "limit")


def model_of(
    report: Report,
    score: PairModel | None,
    labels: Labels,
    held_out: Patterns,
    links: Links = "all",
) -> Model:
    """`held_out` are the labelled records that the engine's `score` did not learn from.

    A bound needs a local score. The matcher, which also weighs a pair against its rivals, groups
    better, so it learns from the same columns and split and takes the learned score's place.
    """
    assert score is not None
    keys: dict[str, Any] = {name: report.config.get(name) for name in ("collection", "id")}
    if isinstance(score, Distance):
        tuning = tune(score, labels.table, held_out)
        return Model(certificate=_certificate(report), tuning=tuning, score=score, **keys)
    fit = ~np.isin(labels.rows, held_out.rows)
    matcher, accuracy = train(labelled_records(labels, score.names, links), labels.pattern, fit)
    return Model(
        certificate=_certificate(report),
        held_out=HeldOut(**accuracy.model_dump()),
        score=matcher,
        **keys,
    )


def labelled_records(labels: Labels, columns: Sequence[str], links: Links) -> RecordSet:
    """Labels from one table teach any rule of `links`, as if all were allowed."""
    table, keys = labels.table, labels.keys
    cells = {name: table.text(name, labels.rows) for name in columns if name != keys.source_column}
    tables, collections = (
        None if column is None else pd.factorize(table.text(column, labels.rows), sort=True)[0]
        for column in (keys.source_column, keys.collection_column)
    )
    links = links if tables is not None and tables.any() else "all"
    return RecordSet(cells, tables, collections, links, table.context.options)


def _certificate(report: Report) -> Certificate:
    assert report.engine != "mixing"
    selected, config = report.selected, report.config
    threshold = next(row.threshold for row in report.candidates if row.name == selected.name)
    assert threshold is not None
    return Certificate(
        engine=report.engine,
        candidate=selected.name,
        threshold=threshold,
        empirical_risk=selected.empirical_risk,
        bound=selected.bound,
        delta=report.delta,
        standing=selected.standing,
        certified_units=report.data.certified_units,
        assumptions=report.assumptions,
        settings={name: config[name] for name in LOSS_SETTINGS if name in config},
        # This one limits the bound. Others may quote a cell, which a model must not hold.
        warnings=tuple(warning for warning in report.warnings if warning.id == "label-copy"),
    )
