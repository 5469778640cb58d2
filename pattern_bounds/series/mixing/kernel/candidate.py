"""A table in; a kernel model's losses on the rows after its fit split out."""

import math
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.randomness import stream
from pattern_bounds.report.result import Notice
from pattern_bounds.series.data.columns import listed, named_columns, target_column
from pattern_bounds.series.data.losses import Loss
from pattern_bounds.series.data.table import ForecastTable
from pattern_bounds.series.data.times.timeline import Timeline
from pattern_bounds.series.input_options import SMALLEST_SCALE, LossName, refuse_cap_on_labels
from pattern_bounds.series.mixing.dependence.models import Beta, Independent
from pattern_bounds.series.mixing.dependence.published_layout import published_layout
from pattern_bounds.series.mixing.kernel.functions import Expansion, Kernel
from pattern_bounds.series.mixing.kernel.inputs import (
    Target,
    centre_and_scale,
    default_features,
    read_inputs,
    read_target,
)
from pattern_bounds.series.mixing.kernel.margin import errors, ramp
from pattern_bounds.series.mixing.kernel.settings import KernelSettings
from pattern_bounds.series.mixing.kernel.training import (
    Goal,
    kernel_grid,
    train_by_validation,
    train_in_ball,
)
from pattern_bounds.series.mixing.sample.scored import Ball, Scored

FEWEST_TRAINING_ROWS = 4
DEFAULT_DEGREE = 3
MARGIN_SHARES = np.geomspace(1e-3, 1, 25)
# Among classifiers whose errors differ by little more than noise, the wider margin wins.
MARGIN_WEIGHT = 0.01
MARGIN_ROWS = 30_000


@dataclass(frozen=True)
class _Model:
    """It predicts `centre` + h(x). `limit` is ρ for a classifier and Λ for a regression."""

    h: Expansion
    limit: float
    centre: float = 0.0


def score_kernel_model(
    table: ForecastTable, timeline: Timeline, name: str, settings: KernelSettings, beta: Beta | None
) -> Scored:
    column, lags = target_column(table, timeline, name), settings.lags or 0
    fit_steps = int(settings.fit_share * timeline.steps)
    # With no fit split, the first steps only supply the lags.
    start = fit_steps if settings.fit_share else lags
    fit_rows, first = timeline.first_row_of(fit_steps), timeline.first_row_of(start)
    _refuse_few_rows(
        table, fit_rows if settings.fit_share else len(timeline.rows) - first, settings
    )

    target = read_target(table, timeline, column, fit_rows, settings.loss)
    _refuse_other_task(column, target.loss, settings)
    if settings.features:
        features = named_columns(table, settings.features, "--features", column)
    else:
        features = [] if lags else default_features(table, timeline, column, fit_rows)
    inputs = read_inputs(table, timeline, features, target, lags, fit_rows)
    complete = ~np.isnan(inputs).any(axis=1) & ~np.isnan(target.values)

    rows = np.flatnonzero(complete[: fit_rows or None])
    _refuse_few_rows(table, len(rows), settings)
    if target.loss == "zero-one":
        layout = published_layout(timeline.steps - start, settings.delta, 1, beta or Independent())
        blocks = layout.blocks if layout else 1
        model = _classifier(inputs[rows], target.values[rows], blocks, settings)
    else:
        model = _regression(inputs[rows], target.values[rows], target.loss, settings)

    losses, ball = _apply(model, inputs[first:], target.values[first:], target.loss)
    return Scored(
        names=(model.h.kernel.describe(),),
        losses=losses[:, None],
        cap=1.0 if target.loss == "zero-one" else settings.max_loss,
        fixed_text=_fixed_text(column, features, lags, fit_steps),
        defaults={
            "loss": target.loss,
            "kernel": "rbf",
            "degree": DEFAULT_DEGREE if settings.kernel == "poly" else None,
        },
        loss=target.loss,
        truth=target.labels[first:],
        start=start,
        fit_steps=fit_steps,
        ball=ball,
        notices=_new_labels(column, target),
    )


def _classifier(inputs: Floats, signs: Floats, blocks: int, settings: KernelSettings) -> _Model:
    def best_margin(h: Expansion, rows: Floats, margins: Floats) -> tuple[float, float]:
        """The least of the first two terms of Theorem 3's subsample form, and the ρ with it."""
        price = 2 * math.sqrt(h.kernel.diagonal(rows).mean() / blocks)
        widest = max(float(np.abs(margins).max()), SMALLEST_SCALE)
        tried = [settings.margin] if settings.margin else (widest * MARGIN_SHARES).tolist()
        return min((float(ramp(margins, rho).mean()) + price / rho, rho) for rho in tried)

    def risk(h: Expansion, rows: Floats, targets: Floats) -> float:
        margins = targets * h(rows)
        margin_bound, _ = best_margin(h, rows, margins)
        if not settings.fit_share:
            return margin_bound
        return float(errors(margins).mean()) + MARGIN_WEIGHT * min(margin_bound, 1)

    h = _train(inputs, signs, Goal("zero-one", risk, _on_unit_sphere), settings)
    rows, targets = inputs[-MARGIN_ROWS:], signs[-MARGIN_ROWS:]
    return _Model(h, best_margin(h, rows, targets * h(rows))[1])


def _regression(inputs: Floats, values: Floats, loss: LossName, settings: KernelSettings) -> _Model:
    # Training in units of the target's spread changes the numerics only: h is scaled back.
    centre, scale = centre_and_scale(values)
    if not settings.fit_share:
        centre = 0.0

    def risk(h: Expansion, rows: Floats, targets: Floats) -> float:
        return float(Loss(loss, settings.max_loss).of(scale * targets, scale * h(rows)).mean())

    def confine(h: Expansion) -> Expansion:
        return h if settings.norm is None else _within(h, settings.norm / scale)

    h = _train(inputs, (values - centre) / scale, Goal(loss, risk, confine), settings)
    return _Model(h.times(scale), settings.norm or scale * h.norm(), centre)


def _train(inputs: Floats, targets: Floats, goal: Goal, settings: KernelSettings) -> Expansion:
    kernels = _kernels(settings, inputs)
    rng = stream(settings.seed, "kernel model")
    if settings.fit_share:
        return train_by_validation(kernels, inputs, targets, goal, rng)
    return train_in_ball(kernels[0], inputs, targets, goal, rng)


def _kernels(settings: KernelSettings, inputs: Floats) -> list[Kernel]:
    degree = settings.degree or DEFAULT_DEGREE
    kernels = kernel_grid(settings.kernel or "rbf", settings.gamma, degree, inputs.shape[1])
    kernels[-1].diagonal(inputs)  # The last has the largest γ, so it is the one to overflow.
    return kernels


def _on_unit_sphere(h: Expansion) -> Expansion:
    norm = h.norm()
    return h.times(1 / norm if norm > 0 else 0.0)


def _within(h: Expansion, limit: float) -> Expansion:
    norm = h.norm()
    return h.times(limit / norm) if norm > limit else h


def _apply(model: _Model, inputs: Floats, targets: Floats, loss: LossName) -> tuple[Floats, Ball]:
    complete = ~np.isnan(inputs).any(axis=1) & ~np.isnan(targets)
    diagonal, values = np.full((2, len(inputs)), np.nan)
    diagonal[complete] = model.h.kernel.diagonal(inputs[complete])
    values[complete] = model.centre + model.h(inputs[complete])
    margins = targets * values if loss == "zero-one" else None
    losses = Loss(loss).of(targets, values) if margins is None else errors(margins)
    return losses, Ball(model.limit, diagonal, model.h.kernel.radius, margins)


def _refuse_few_rows(table: ForecastTable, rows: int, settings: KernelSettings) -> None:
    if rows < FEWEST_TRAINING_ROWS:
        share = ", a larger --fit-share" if settings.fit_share else ""
        raise InputError(
            f"{table.name} leaves {rows} complete row(s) to train a kernel model on, and it needs "
            f"{FEWEST_TRAINING_ROWS}. Give more data{share}, or fewer --lags or --features."
        )


def _refuse_other_task(column: str, loss: LossName, settings: KernelSettings) -> None:
    if loss == "zero-one":
        refuse_cap_on_labels(settings.max_loss)
        if settings.norm is not None:
            raise InputError(
                f"The target {column!r} has two values, so the model is a classifier. Give "
                "--margin in place of --norm, or --loss absolute for a regression."
            )
    elif settings.margin is not None:
        raise InputError(
            f"The model of {column!r} is a regression, which has no margin. "
            "Give --norm in place of --margin."
        )


def _new_labels(column: str, target: Target) -> tuple[Notice, ...]:
    count = int((target.values == 0).sum()) if target.loss == "zero-one" else 0
    text = (
        f"The target {column!r} has two values in the fit split, but another in {count:,} later "
        "row(s). They count as errors. If it is a quantity, give --loss absolute."
    )
    return (Notice(id="new-labels", text=text),) if count else ()


def _fixed_text(column: str, features: list[str], lags: int, fit_steps: int) -> str:
    inputs = [listed(features)] if features else []
    inputs += [f"its last {lags:,} value(s)"] if lags else []
    model = f"The model predicts {column!r} from {' and '.join(inputs)}."
    if fit_steps:
        return f"{model} It was learned from the first {fit_steps:,} steps alone."
    return f"{model} Its kernel, and its margin or norm, were fixed before this data was seen."
