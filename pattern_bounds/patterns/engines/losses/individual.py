"""Patterns and candidates in, each pattern's misses and false links out."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.patterns.data.batches import CELLS, equal_sized
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.candidates.cost import Cost
from pattern_bounds.patterns.engines.candidates.partitions import Partitions
from pattern_bounds.patterns.engines.losses.enumeration import Enumeration
from pattern_bounds.patterns.engines.losses.overlaps import Overlaps
from pattern_bounds.patterns.engines.losses.pairings import NO_PARTNER, Pairings
from pattern_bounds.patterns.engines.losses.pattern_sets import (
    PatternSets,
    cells_held,
    pattern_sets,
)
from pattern_bounds.patterns.engines.losses.work import (
    SECOND,
    Effort,
    SetScorer,
    check_feasible,
    cost_of,
    set_counts,
)
from pattern_bounds.progress import tracked
from pattern_bounds.selection.pattern_sections import Sampling
from pattern_bounds.stats.rademacher import MOST_ROWS_ENUMERATED
from pattern_bounds.threads import slices

# A pattern is enumerated if that takes no more than its equal share of these.
MISS_BUDGET = 3 * SECOND
LINK_BUDGET = 20 * SECOND
EXACT_RISK_BUDGET = 5 * SECOND


@dataclass(frozen=True)
class IndividualLosses:
    """Matrices are [pattern, candidate].

    The certified bound reads only `misses` and the pairings, where each pattern's treatment
    depends on that pattern alone. The empirical risk may be worked out in any way.
    """

    misses: Floats
    empirical_misses: Floats
    empirical_links: Floats
    link_risks: Floats  # the means of `empirical_links`
    exact: bool
    sampling: Sampling | None = None


def individual_losses(
    candidates: SetScorer | Partitions,
    selector: str,
    data: Patterns,
    pairings: Pairings,
    effort: Effort,
    rng: np.random.Generator,
) -> IndividualLosses:
    """The losses; the links within pairs are recorded in `pairings`."""
    if isinstance(candidates, Partitions):
        return _partition_losses(candidates, selector, data, pairings)
    enumeration = Enumeration(candidates, selector, data)
    exact_cost = float(enumeration.costs().sum())
    if effort.exact:
        check_feasible(
            exact_cost,
            f"--exact on {len(data):,} observations in patterns of up to "
            f"{data.patterns.sizes.max():,}",
            effort.way_out,
        )
    work = _SampledWork(candidates, selector, data, pairings, effort, rng)
    misses = work.misses()
    work.record_links()
    sampled = int((work.samples_misses | work.samples_links).sum())
    sampling = Sampling(size=work.samples, floor=0.0, units=sampled) if sampled else None
    wants_sampling = effort.samples is not None and sampled > 0
    if effort.exact or (exact_cost <= EXACT_RISK_BUDGET and not wants_sampling):
        own, joined = enumeration.scores(np.arange(len(data.patterns)))
        links = joined / (len(data) - data.patterns.sizes)[:, None]
        return IndividualLosses(misses, 1 - own, links, links.mean(axis=0), True, sampling)
    rates, risks = pairings.estimated_rates, pairings.estimated_risks
    return IndividualLosses(misses, misses, rates, risks, False, sampling)


def never_linking_misses(selector: str, sizes: Ints) -> Floats:
    """The misses of the candidate that accepts single observations only."""
    if selector == "pairs":
        return (sizes > 1).astype(float)
    return 1 - sizes / set_counts(selector, sizes)


def shifted_losses(losses: IndividualLosses, alpha: float, selector: str, sizes: Ints) -> Floats:
    """Each loss less that of the zero function, which misses every set and links nothing."""
    zero_function = (set_counts(selector, sizes) > 0)[:, None]
    # Signs are drawn against single precision, unless there are few enough rows to enumerate.
    kept_as = np.float32 if len(sizes) > MOST_ROWS_ENUMERATED else np.float64
    shifted: Floats = np.empty(losses.misses.shape, dtype=kept_as)
    for rows in slices(len(shifted), CELLS // shifted.shape[1]):
        misses = losses.empirical_misses[rows] - zero_function[rows]
        shifted[rows] = alpha * misses + (1 - alpha) * losses.empirical_links[rows]
    return shifted


class _SampledWork:
    """The misses and the links within pairs, with large patterns sampled."""

    def __init__(
        self,
        candidates: SetScorer,
        selector: str,
        data: Patterns,
        pairings: Pairings,
        effort: Effort,
        rng: np.random.Generator,
    ) -> None:
        self._candidates, self._selector, self._patterns = candidates, selector, data.patterns
        self._pairings, self._rng = pairings, rng
        self.samples = effort.samples or candidates.pattern_samples
        partners, sizes = pairings.partners, data.patterns.sizes
        self._outsiders: Ints = np.zeros_like(sizes)
        for partner in partners:
            self._outsiders += np.where(partner == NO_PARTNER, 0, sizes[partner])
        whole = cost_of(candidates, selector, sizes)
        self.samples_misses, self.samples_links = self._decide(whole, effort)
        self._check(whole, effort)

    def _decide(self, whole: Cost, effort: Effort) -> tuple[Bools, Bools]:
        """Which patterns are sampled for their misses, and which for their links."""
        sizes = self._patterns.sizes
        large = (set_counts(self._selector, sizes) > self.samples) & (not effort.exact)
        if effort.samples is not None:
            return large, large
        # The choice must not depend on a partner, so the pattern's own size stands in for theirs.
        link_cost = whole.own + len(self._pairings.partners) * sizes * whole.per_outsider
        return (
            large & (whole.own > MISS_BUDGET / len(sizes)),
            large & (link_cost > LINK_BUDGET / len(sizes)),
        )

    def _check(self, whole: Cost, effort: Effort) -> None:
        sizes = self._patterns.sizes
        drawn = cost_of(self._candidates, self._selector, sizes, self.samples)
        cost = np.where(self.samples_misses, drawn.own, whole.own)
        cost += np.where(self.samples_links, drawn.own, whole.own)
        cost += self._outsiders * np.where(
            self.samples_links, drawn.per_outsider, whole.per_outsider
        )
        check_feasible(
            float(cost.sum()),
            f"Scoring {sizes.sum():,} observations in patterns of up to {sizes.max():,}",
            effort.way_out,
        )

    def misses(self) -> Floats:
        misses = np.zeros((len(self._patterns), len(self._candidates)))
        batches = self._batches(self.samples_misses, len(self._candidates))
        for batch, sampled in tracked(batches, "Scoring patterns"):
            misses[batch] = 1 - self._sets(batch, sampled).own()
        return misses

    def record_links(self) -> None:
        rounds = len(self._pairings.partners)
        batches = self._batches(
            self.samples_links, self._outsiders + rounds * len(self._candidates)
        )
        may_join = self._candidates.may_join(self._patterns, self._selector)
        for batch, sampled in tracked(batches, "Scoring pairs of patterns"):
            partners = self._pairings.partners[:, batch].ravel()
            paired = np.flatnonzero(partners != NO_PARTNER)
            paired = paired[may_join(batch[paired % len(batch)], partners[paired])]
            position, outsider = self._patterns[partners[paired]].members()
            slots = paired[position]
            sets = self._sets(batch, sampled)
            linked, links = sets.joined(slots % len(batch), outsider, slots)
            row, candidate = np.nonzero(links)
            turn, pattern = np.divmod(linked[row], len(batch))
            self._pairings.add(turn, batch[pattern], candidate, links[row, candidate])

    def _batches(self, sampled: Bools, further_cells: Ints | int) -> list[tuple[Ints, bool]]:
        sizes = self._patterns.sizes
        sets = np.where(sampled, self.samples, set_counts(self._selector, sizes))
        cells = cells_held(self._selector, sizes, sets) + further_cells
        return [(batch, bool(sampled[batch[0]])) for batch in equal_sized(sizes, cells)]

    def _sets(self, batch: Ints, sampled: bool) -> PatternSets:
        sample = (self.samples, self._rng) if sampled else None
        return pattern_sets(self._candidates, self._selector, self._patterns[batch], sample)


def _partition_losses(
    candidates: Partitions, selector: str, data: Patterns, pairings: Pairings
) -> IndividualLosses:
    misses, links = np.zeros((2, len(data.patterns), len(candidates)))
    for k in tracked(range(len(candidates)), "Counting overlaps"):
        overlaps = Overlaps(data, candidates.groups[k])
        misses[:, k] = overlaps.misses(selector)
        links[:, k] = overlaps.false_link_rates(selector)
        to_partners = overlaps.links_to(pairings.partners, selector)
        turn, pattern = np.nonzero(to_partners)
        pairings.add(turn, pattern, np.full(len(turn), k), to_partners[turn, pattern])
    return IndividualLosses(misses, misses, links, links.mean(axis=0), True)
