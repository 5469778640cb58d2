"""The individual engine's losses in, its certified and its published bounds out."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.engines.bounds import individual_theorems
from pattern_bounds.patterns.engines.bounds.individual_certified import (
    every_threshold_limits,
    false_link_limit,
    miss_limit,
)
from pattern_bounds.patterns.engines.bounds.individual_repaired import ClassMean, repaired
from pattern_bounds.patterns.engines.bounds.sizes import SizeLimit
from pattern_bounds.patterns.engines.losses.every_threshold import EveryThreshold
from pattern_bounds.patterns.engines.losses.individual import IndividualLosses, shifted_losses
from pattern_bounds.patterns.engines.losses.pairings import Pairings
from pattern_bounds.patterns.engines.losses.work import set_counts
from pattern_bounds.patterns.engines.options import IndividualOptions
from pattern_bounds.patterns.engines.sources.problem import Naming
from pattern_bounds.randomness import stream
from pattern_bounds.selection import assemble
from pattern_bounds.selection.pattern_sections import Part, Parts
from pattern_bounds.selection.report import Candidate
from pattern_bounds.selection.theorem import Theorem
from pattern_bounds.stats.limits import LIMITS
from pattern_bounds.stats.rademacher import SMALL_BUDGET, rademacher_average


@dataclass(frozen=True)
class IndividualBounds:
    """With `every`, the candidates are a few of a score's thresholds, and the bounds cover all."""

    losses: IndividualLosses
    pairings: Pairings
    sizes: Ints
    size: SizeLimit
    every: EveryThreshold | None
    options: IndividualOptions

    def certified(self, naming: Naming) -> tuple[tuple[Candidate, ...], int, Parts]:
        """Every candidate's row, the position of the selected one, and its two parts."""
        alpha = self.options.alpha
        miss_risks = self.losses.empirical_misses.mean(axis=0)
        link_risks = np.minimum(self.losses.link_risks, 1)
        risks = alpha * miss_risks + (1 - alpha) * link_risks

        @cache
        def parts(k: int) -> Parts:
            miss, link = self._limits(k)
            return Parts(miss=_part(miss_risks[k], miss), false_link=_part(link_risks[k], link))

        def bound(k: int) -> float:
            return min(1.0, alpha * parts(k).miss.bound + (1 - alpha) * parts(k).false_link.bound)

        selected = assemble.best_first(risks)[0]
        rows = assemble.candidate_rows(naming.names, risks, bound, naming.thresholds, naming.labels)
        return rows, selected, parts(selected)

    def published(self, selected: int, risk: float) -> list[Theorem]:
        last = self._repaired(selected)
        if self.every is not None:
            return [*individual_theorems.for_unlisted_class(), last]
        options, size = self.options, self.size
        shifted = shifted_losses(self.losses, options.alpha, options.selector, self.sizes)
        as_published = individual_theorems.published(
            len(shifted),
            options.delta,
            options.alpha,
            max_size=size.size,
            tail=size.tail,
            observations=int(self.sizes.sum()),
            empirical=risk,
            quasi_rademacher=rademacher_average(shifted, stream(options.seed, "signs")).value,
            candidates=shifted.shape[1],
            exact=self.losses.exact,
        )
        return [*as_published, last]

    def _limits(self, k: int) -> tuple[float, float]:
        (n, candidates), misses = self.losses.misses.shape, self.losses.misses[:, k]
        delta, limit = self.options.delta, LIMITS[self.options.limit]
        size, eta = self.size.size, self.size.eta
        if self.every is not None:
            links = self.pairings.link_shares(k, size)
            return every_threshold_limits(misses, links, self.sizes, size, delta, eta, limit)
        link = false_link_limit(
            self.pairings.link_rates(k),
            self.pairings.pair_sizes,
            n=n,
            max_size=size,
            delta=delta,
            candidates=candidates,
            eta=eta,
            limit=limit,
        )
        return miss_limit(misses, delta, candidates, eta, limit), link

    def _repaired(self, selected: int) -> Theorem:
        options, size = self.options, self.size
        of_misses, of_links = self._complexities(stream(options.seed, "repaired signs"))
        links = next(self.pairings.link_shares(selected, size.size))
        return repaired(
            ClassMean(float(self.losses.misses[:, selected].mean()), of_misses),
            ClassMean(float(links.mean()), of_links),
            self.sizes,
            max_size=size.size,
            alpha=options.alpha,
            delta=options.delta,
            eta=size.eta,
            limit=LIMITS[options.limit],
        )

    def _complexities(self, rng: np.random.Generator) -> tuple[float, float]:
        """The Rademacher averages of the misses, less the zero function's, and of h."""
        if self.every is not None:
            return self.every.miss_complexity(rng), self.every.link_complexity(self.size.size, rng)
        misses, zero_function = (
            self.losses.misses,
            set_counts(self.options.selector, self.sizes) > 0,
        )
        shifted = np.subtract(misses, zero_function[:, None], dtype=np.float32)
        of_misses = rademacher_average(shifted, rng, SMALL_BUDGET).value
        links = shifted[: len(misses) // 2]  # the same memory
        for k in range(links.shape[1]):
            links[:, k] = next(self.pairings.link_shares(k, self.size.size))
        return of_misses, rademacher_average(links, rng, SMALL_BUDGET).value


def _part(risk: float, limit: float) -> Part:
    return Part(empirical_risk=float(risk), bound=max(limit, float(risk)))
