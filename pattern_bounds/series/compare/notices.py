"""What a comparison rests on, and what its reader must be told."""

from collections.abc import Iterator, Sequence

from pattern_bounds.reading.context import counted
from pattern_bounds.report.result import Assumption, Notice
from pattern_bounds.series.compare.result import ForecastData, ModelScore, PairLead
from pattern_bounds.series.compare.scoring.origins import Origins

SKIPPERS_NAMED = 2
MOSTLY_CAPPED = 0.8


def assumptions_of(
    horizon: int | None, independent: bool, loss_range: float | None, dropped_rows: int
) -> tuple[Assumption, ...]:
    """`horizon` is None if a column holds the cutoffs, and `loss_range` unless losses are given."""
    when = "at its cutoff"
    if horizon is not None:
        when = f"{counted(horizon, 'step')} before its outcome (--horizon)"
    texts = {
        "no-lookahead": f"Each forecast was made {when}, from what was known then.",
        "fixed-candidates": "No model, setting or row was chosen by these outcomes.",
        "independent-series": independent and "The series are independent, and none leads another.",
        "loss-range": loss_range and f"No loss could have exceeded {loss_range:g}.",
        "missing-forecasts": dropped_rows and "A missing forecast was missing from the start.",
        "growing-file": "Reruns only add origins, and change no outcome, model or setting.",
    }
    return tuple(
        Assumption(id=name, status="declared", text=text)
        for name, text in texts.items()
        if isinstance(text, str)
    )


def row_notices(
    data: ForecastData, models: Sequence[ModelScore], allow_skips: bool
) -> Iterator[Notice]:
    skippers = sorted((model for model in models if model.skipped), key=lambda m: -m.skipped)
    if skippers:
        who = ", ".join(f"{model.skipped:,} by {model.name}" for model in skippers[:SKIPPERS_NAMED])
        more = ", …" if len(skippers) > SKIPPERS_NAMED else ""
        rule = "A model that skips beats no one: fill in its fallback, or give --allow-skips."
        if allow_skips:
            rule = "A model that skipped the hard rows looks better than it is."
        text = f"Rows were skipped ({who}{more}), and count for no model. {rule}"
        yield Notice(id="skipped-forecasts", text=text)
    if data.missing_outcomes:
        text = (
            f"No outcome on {counted(data.missing_outcomes, 'row')} of {data.scored_rows:,}. "
            "Each counts as a tie, which shrinks every lead and both its limits, but not its share."
        )
        yield Notice(id="missing-outcomes", text=text)


def clash_notice(place: str) -> Notice:
    text = (
        f"{place} has the series, time and cutoff of another row, and other values. Such rows "
        "were averaged. If they are of two series, give --series."
    )
    return Notice(id="repeated-rows", text=text)


def cap_notices(
    leads: Sequence[PairLead], names: Sequence[str], means: Sequence[float]
) -> Iterator[Notice]:
    """`means` are the models' mean losses without the cap, if there is one."""
    if not means:
        return
    uncapped = dict(zip(names, means, strict=True))
    for lead in leads:
        ahead, behind = (lead.model, lead.over) if lead.lower > 0 else (lead.over, lead.model)
        if not lead.lower <= 0 <= lead.upper and uncapped[ahead] > uncapped[behind]:
            text = (
                f"{ahead} leads {behind} only because of the cap: without it, its mean loss is the "
                "higher. If large errors cost you more, raise --max-loss."
            )
            yield Notice(id="capped", text=text)
            return


def low_cap_notices(cap: float | None, mean_losses: Sequence[float]) -> Iterator[Notice]:
    if cap is not None and min(mean_losses) > MOSTLY_CAPPED * cap:
        text = f"Most losses are near the cap of {cap:g}, where all models tie. Raise --max-loss."
        yield Notice(id="low-cap", text=text)


def gate_notices(origins: Origins, guessed_loss: str | None) -> Iterator[Notice]:
    """What was taken from the file, and may differ between two runs on it."""
    if origins.overlap > origins.first_overlap:
        text = (
            f"The overlap grew from {origins.first_overlap:,} to {origins.overlap:,} origins "
            "within this file. If you rerun the gate as it grows, fix the most with --streams."
        )
        yield Notice(id="changing-overlap", text=text)
    if guessed_loss in ("brier", "zero-one"):
        text = f"Later rows could change the default loss. Fix it with --loss {guessed_loss}."
        yield Notice(id="changing-loss", text=text)


def unused_notice(flag: str, reason: str) -> Notice:
    return Notice(id="unused-option", text=f"{flag} had no effect: {reason}.")
