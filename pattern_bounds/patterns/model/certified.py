"""An engine's report and score in, a model with its certificate out."""

from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.matching.local.cluster.tuning import tune
from pattern_bounds.patterns.matching.local.features.saved import PairModel
from pattern_bounds.patterns.model.file import Certificate, Model
from pattern_bounds.reading.table import Table
from pattern_bounds.selection.report import Report

# The settings that say which loss was bounded. The rest of a config may hold paths.
LOSS_SETTINGS = ("loss", "selector", "linkage", "alpha", "max_size", "fit_share", "seed", "limit")


def model_of(report: Report, score: PairModel | None, table: Table, held_out: Patterns) -> Model:
    """`held_out` are the labelled records that the score did not learn from."""
    assert score is not None
    assert report.engine != "mixing"
    selected, config = report.selected, report.config
    threshold = next(row.threshold for row in report.candidates if row.name == selected.name)
    assert threshold is not None
    certificate = Certificate(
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
    return Model(
        format="pbound model",
        version=1,
        certificate=certificate,
        tuning=tune(score, table, held_out),
        collection=config.get("collection"),
        id=config.get("id"),
        score=score,
    )
