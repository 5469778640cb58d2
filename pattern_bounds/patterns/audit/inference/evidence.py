"""True clusters in, estimates and limits out: Theorem 1 of docs/theory/audit.md."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.audit.inference.clustering import Clustering, ClusterSample
from pattern_bounds.stats.limits import Limit


@dataclass(frozen=True)
class Ratio:
    """One number 1 − Σtx/Σt: its estimate, and its bound on either side at a given level."""

    estimate: float | None
    lower: Callable[[float], float | None] = lambda level: None
    upper: Callable[[float], float | None] = lambda level: None


@dataclass(frozen=True, eq=False)
class Evidence:
    """Without `chance`, the sample was not drawn: its clusters count once each, and bound nothing
    unless they hold every record."""

    sample: ClusterSample
    chance: Floats | None
    limit: Limit
    max_size: int | None
    exact: bool = False

    def metrics(self, candidate: Clustering) -> dict[str, Ratio]:
        shared, true, predicted = self._sizes(candidate)
        ones, most_links = np.ones(len(shared)), (self.max_size or 1) - 1
        return {
            "bcubed_precision": self._ratio(ones, 1 - shared / predicted, 1),
            "bcubed_recall": self._ratio(ones, 1 - shared / true, 1),
            "pair_precision": self._ratio(
                predicted - 1, predicted - shared, candidate.size_at() - 1
            ),
            "pair_recall": self._ratio(true - 1, true - shared, most_links),
        }

    def gains(self, new: Clustering, old: Clustering) -> tuple[float, dict[str, Ratio]]:
        """The share s of records that changed, and ratios r such that the gain is s·(2r − 1)."""
        changed = new.differs_from(old)
        weights = changed[self.sample.members].astype(float)
        shared, true, predicted = self._sizes(new)
        old_shared, _, old_predicted = self._sizes(old)
        rises = {
            "bcubed_precision": shared / predicted - old_shared / old_predicted,
            "bcubed_recall": (shared - old_shared) / true,
        }
        whole = changed if self.chance is not None else weights
        return float(whole.mean()), {
            metric: self._ratio(weights, weights * (1 - rise) / 2, changed.view(np.int8))
            for metric, rise in rises.items()
        }

    def _sizes(self, clustering: Clustering) -> tuple[Ints, Ints, Ints]:
        sample = self.sample
        true = sample.sizes[sample.of_member]
        return sample.overlaps(clustering), true, clustering.size_at(sample.members)

    def _ratio(self, t: Floats | Ints, tx: Floats | Ints, ceiling: Ints | int) -> Ratio:
        """`t` and `tx` are for the sample's members; `ceiling` is t̄, for every record."""
        if self.chance is None:
            value = _one_minus(tx.sum(dtype=float), t.sum(dtype=float))
            return Ratio(value, lambda _: value, lambda _: value) if self.exact else Ratio(value)
        weight, error = self._by_draw(t), self._by_draw(tx)
        estimate = _one_minus((error / self._reach).sum(), (weight / self._reach).sum())
        if isinstance(ceiling, int):
            scale = ceiling / self._least_chance
        else:
            scale = float((ceiling / self.chance).max())
        if not scale:
            return Ratio(estimate)
        x = np.divide(error, weight, out=np.zeros(len(weight)), where=weight > 0)
        # A skipped draw takes the worst value that it could have, on whichever side is bounded.
        worst = np.ones(len(self.sample.of_draw) - len(x))
        w = np.append(weight / (scale * self._reach), worst)

        def limit(errors: Floats, level: float) -> float:
            return self.limit(np.append(errors, worst), level, w)

        return Ratio(
            estimate,
            cache(lambda level: 1 - limit(x, level)),
            cache(lambda level: limit(1 - x, level)),
        )

    def _by_draw(self, of_members: Floats | Ints) -> Floats:
        sample = self.sample
        return np.bincount(sample.of_member, of_members)[sample.reviewed].astype(float)

    @cached_property
    def _reach(self) -> Floats:
        """For each reviewed draw, the chance of reaching its cluster."""
        assert self.chance is not None
        return self._by_draw(self.chance[self.sample.members])

    @cached_property
    def _least_chance(self) -> float:
        assert self.chance is not None
        return float(self.chance.min())


def _one_minus(error: float, weight: float) -> float | None:
    return float(np.clip(1 - error / weight, 0, 1)) if weight else None
