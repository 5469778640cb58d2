"""The pairs with a baseline and the gates' marks in; whether one model passes them all out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pattern_bounds.errors import InputError
from pattern_bounds.report.text import rounded, rounded_down
from pattern_bounds.series.compare.bounds.wins import origins_to_prove
from pattern_bounds.series.compare.judging.pairs import JudgedPair, Rules
from pattern_bounds.series.compare.result import LeadGate
from pattern_bounds.series.compare.scoring.sample import ScoredRows


@dataclass(frozen=True)
class GateMarks:
    """--min-lead is a `lead` in the loss's units, or a `share` of the baseline's loss."""

    lead: float | None
    share: float | None
    wins: float | None

    def lead_for(self, pair: JudgedPair) -> float | None:
        """Per observed outcome if it is negative, since missing outcomes shrink a deficit."""
        if self.share is None:
            return self.lead
        return self.share * pair.rival_loss / (pair.observed if self.share < 0 else 1)

    def spare(self, pair: JudgedPair) -> list[float]:
        """By how much each limit clears its mark."""
        lead, mark, spares = pair.lead, self.lead_for(pair), []
        if mark is not None:
            spares.append(lead.lower / _divisor(pair, mark) - mark)
        if self.wins is not None and lead.wins is not None:
            spares.append(lead.wins.lower - self.wins)
        return spares

    @property
    def lead_text(self) -> str:
        return f"{self.lead:g}" if self.share is None else f"{100 * self.share:g}%"


def _divisor(pair: JudgedPair, mark: float) -> float:
    return pair.observed if mark < 0 else 1.0


def gate_of(
    sample: ScoredRows,
    pairs: Sequence[JudgedPair],
    rules: Rules,
    marks: GateMarks,
    vetoes: Mapping[str, str],
) -> LeadGate:
    """`pairs` are best first. `vetoes` say why some models cannot pass, whatever their limits."""
    loss = sample.data.loss
    if (marks.share or 0) < 0 and loss and not (loss.cap or loss.name in ("brier", "zero-one")):
        raise InputError(
            "One huge outcome would make any deficit a small share of this loss, so --min-lead "
            "cannot be a negative percentage. Give it in the loss's units, or give --max-loss."
        )
    if marks.lead is None and marks.share is None:
        # Wins never favour a model that is proven worse, unless --min-lead allows the deficit.
        behind = (pair.lead for pair in pairs if pair.lead.upper < 0)
        vetoes = {lead.model: f"{lead.over} has a proven lead over it" for lead in behind} | {
            **vetoes
        }
    clear = [pair for pair in pairs if min(marks.spare(pair)) > 0]
    passing = [pair for pair in clear if pair.lead.model not in vetoes]
    allowed = [pair for pair in pairs if pair.lead.model not in rules.barred]
    pair = max(passing, key=marks.spare) if passing else (clear or allowed or pairs)[0]
    needed = None
    lead, mark = pair.lead, marks.lead_for(pair)
    if passing:
        text = _passed(pair, marks)
    elif clear:
        text = f"{lead.model} is above the mark, but {vetoes[lead.model]}, so it cannot pass."
    else:
        text, needed = _failed(sample, pair, rules, marks)
    return LeadGate(
        min_lead=mark,
        min_wins=marks.wins,
        passed=bool(passing),
        model=lead.model,
        origins_needed=needed,
        text=text,
    )


def _passed(pair: JudgedPair, marks: GateMarks) -> str:
    lead, mark, parts = pair.lead, marks.lead_for(pair), []
    if mark is not None:
        least, where = lead.lower / _divisor(pair, mark), _where(pair, mark)
        if marks.share is not None and lead.share:
            where = f"{where}, or {rounded_down(100 * lead.share.lower)}%"
        parts.append(
            f"{lead.model} led {lead.over} by at least {rounded_down(least)}{where}, which is "
            f"above --min-lead {marks.lead_text}."
        )
    if marks.wins is not None and lead.wins:
        parts.append(
            f"The win share of {lead.model} over {lead.over} is at least "
            f"{rounded_down(lead.wins.lower)}, which is above --min-wins {marks.wins:g}."
        )
    return " ".join(parts)


def _where(pair: JudgedPair, mark: float) -> str:
    return " on the observed outcomes" if _divisor(pair, mark) < 1 else ""


def _failed(
    sample: ScoredRows, pair: JudgedPair, rules: Rules, marks: GateMarks
) -> tuple[str, int | None]:
    lead, mark, scores = pair.lead, marks.lead_for(pair), sample.of(*pair.models)
    assert scores is not None and lead.wins is not None
    limits, needed = scores.limits(rules.delta, rules.pairs), None
    wanted = [] if mark is None else [f"lead over {lead.over} by more than {marks.lead_text}"]
    wanted += [] if marks.wins is None else [f"win share over {lead.over} above {marks.wins:g}"]
    if mark is not None and marks.spare(pair)[0] <= 0:
        divisor = _divisor(pair, mark)
        verb = "led" if lead.estimate >= 0 else "trailed"
        seen = f"{lead.model} {verb} by {rounded(abs(lead.estimate) / divisor)}{_where(pair, mark)}"
        if marks.share is not None and lead.share:
            seen += f", or {100 * abs(lead.share.estimate):.1f}%"
        if lead.estimate / divisor > mark:
            needed = limits.origins_to_pass(scores.difference(*pair.models).whole(), mark * divisor)
    else:
        assert marks.wins is not None
        seen = f"{lead.model} won {lead.wins.won:,.10g} of {lead.wins.origins:,} origins"
        each = origins_to_prove(lead.wins.won / lead.wins.origins, marks.wins, limits.stream_level)
        needed = each and max(each * limits.overlap, lead.wins.origins + 1)
    text = f"No model has a proven {' and a '.join(wanted)}. At best, {seen}."
    if lead.model in rules.barred:
        return f"{text} It skipped forecasts, so it cannot pass.", None
    return (
        f"{text} Roughly {needed:,} origins would pass it, if that held." if needed else text,
        needed,
    )
