"""A comparison in; the names, numbers and pairs that its sentences are made of out."""

import math
from collections.abc import Callable, Sequence

from pattern_bounds.series.compare.result import (
    Comparison,
    Coverage,
    ModelScore,
    PairLead,
    Share,
    Verdict,
    Wins,
)
from pattern_bounds.series.data.losses import LOSS_TITLES
from pattern_bounds.series.data.metrics import METRICS

# A lead that is certainly a smaller share of the loss is no reason to choose a model.
TRIFLE = 1e-3
NAMED = 3
USUAL_LEVEL = 85
# For each warning that contradicts an assumption: what the verdicts then hang on.
CONDITIONS = {
    "horizon-unknown": "if one step ahead",
    "series-move-together": "if the series were independent",
}


def loss_name(result: Comparison) -> str:
    config = result.config
    if "loss" not in config:
        return "loss"
    capped = "capped " if "max_loss" in config else ""
    return f"{capped}{'scaled ' if 'season' in config else ''}{LOSS_TITLES[config['loss']]}"


def score_name(result: Comparison) -> str:
    """What ranks the models and wins an origin."""
    metric = result.config.get("metric")
    return METRICS[metric].title if metric else loss_name(result)


def score_title(result: Comparison) -> str:
    name = "weighted " * ("weights" in result.config) + score_name(result)
    if "metric" in result.config:
        return f"{name} over all rows"
    units = "origins" if result.layout.units == result.layout.origins else "series and origins"
    return f"{name}, as a mean over {units}"


def score_of(result: Comparison, model: ModelScore) -> float | None:
    return model.metric if "metric" in result.config else model.mean_loss


def ranked(models: Sequence[ModelScore]) -> list[ModelScore]:
    return sorted(models, key=lambda model: model.rank or model.mean_loss)


def reference(result: Comparison, models: Sequence[ModelScore]) -> str:
    """The model that the others are measured against: the baseline, or else the best."""
    return result.leads[0].over if "baseline" in result.config else ranked(models)[0].name


def leads_with(name: str, leads: Sequence[PairLead]) -> dict[str, PairLead]:
    """By the other model's name."""
    own = (lead for lead in leads if name in (lead.model, lead.over))
    return {lead.over if lead.model == name else lead.model: lead for lead in own}


def verdict_of(result: Comparison, lead: PairLead) -> tuple[Verdict, str | None]:
    """With whom it favours. A report of an earlier release has only the limits of its leads."""
    if lead.verdict is not None:
        return lead.verdict, lead.favours
    ahead = lead.model if lead.lower > 0 else lead.over if lead.upper < 0 else None
    return ("undecided", None) if ahead in (None, *barred(result)) else ("proven", ahead)


def barred(result: Comparison) -> set[str]:
    allowed = result.config.get("allow_skips")
    return {model.name for model in result.models if model.skipped and not allowed}


def warned(result: Comparison, warning: str) -> bool:
    return any(notice.id == warning for notice in result.warnings)


def doubt_of(result: Comparison, leads: Sequence[PairLead]) -> str | None:
    """The warning that voids some of these verdicts. Only leads rest on independent series."""
    if warned(result, "horizon-unknown"):
        return "horizon-unknown"
    has_proofs = any(verdict_of(result, lead)[0] == "proven" for lead in leads)
    return "series-move-together" if has_proofs and warned(result, "series-move-together") else None


def is_trifling(lead: PairLead) -> bool:
    if lead.share is None:
        return lead.lower == lead.upper
    return max(-lead.share.lower, lead.share.upper) < TRIFLE


def unusualness(level: float | None, quantile: float | None) -> tuple[bool, float]:
    """Orders coverages for showing: lone quantiles, and then the levels nearest 80% and 90%."""
    return quantile is None, abs((level or 0) - USUAL_LEVEL)


def won_by(lead: PairLead, name: str) -> str:
    if lead.wins is None:
        return ""
    won = lead.wins.won if name == lead.model else lead.wins.origins - lead.wins.won
    return f"{won:,.10g} of {lead.wins.origins:,}"


def names_of(names: Sequence[str], link: str = "and") -> str:
    if len(names) > NAMED:
        names = [*names[: NAMED - 1], f"{len(names) - NAMED + 1:,} others"]
    return f" {link} ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def percent(share: float, rounding: Callable[[float], int] = round) -> str:
    """To a tenth of a percent."""
    whole = rounding(share * 1000)
    return f"{whole / 10:.1f}%" if abs(whole) < 10**7 else f"{whole / 10:.2e}%"


def percent_limits(limits: Coverage | Share | Wins) -> str:
    return f"{percent(limits.lower, math.floor)} to {percent(limits.upper, math.ceil)}"
