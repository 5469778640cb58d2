"""A certified series in; each candidate's bound, its blocks and its sensitivity to β out."""

from collections.abc import Mapping, Sequence

from pattern_bounds.selection.series_sections import Layout, Sensitivity
from pattern_bounds.series.mixing.bounds.certificate import certify
from pattern_bounds.series.mixing.bounds.clipped_limit import ClippedLimit
from pattern_bounds.series.mixing.bounds.published import ball_bound, layout_of
from pattern_bounds.series.mixing.dependence.layout import BlockLayout
from pattern_bounds.series.mixing.dependence.swings import find_swings
from pattern_bounds.series.mixing.sample.certified import CertifiedSeries

FACTORS = (0.25, 0.5, 1.0, 2.0, 4.0)


class Certifier:
    """Bounds a sample's candidates, in the loss's units.

    A model trained on the certified rows has only its bound over the ball, and no block layout.
    """

    def __init__(self, sample: CertifiedSeries, limit: str, floors: Mapping[int, float]) -> None:
        """`floors` are what some candidates' bounds must reach for the sake of slow swings."""
        self._sample, self._limit_name, self._floors = sample, limit, floors
        self._layout: BlockLayout | None = None
        self._limits: dict[int, ClippedLimit] = {}
        if not sample.scored.trained_in_sample:
            steps, candidates = sample.losses.shape
            self._layout = sample.dependence.layout(steps, sample.part.delta, candidates)

    def bound(self, candidate: int) -> float:
        return max(self._from_blocks(candidate), self._floors.get(candidate, 0.0))

    def sensitivity(self, selected: int, risk: float, delta: float) -> tuple[Sensitivity, ...]:
        """Each factor gets its own layout, and its own gap after a fit split."""

        def bound_at(factor: float) -> float:
            if factor == 1:
                return self.bound(selected)
            other = self._sample.under(self._sample.dependence.stretched(factor), delta)
            if other is None:
                return self._sample.largest
            return Certifier(other, self._limit_name, self._floors).bound(selected)

        return tuple(Sensitivity(factor=f, bound=max(bound_at(f), risk)) for f in FACTORS)

    def layout(self, selected: int) -> Layout:
        layout, bound = self._blocks(selected), self.bound(selected)
        raised = bound > self._from_blocks(selected)
        return layout.model_copy(update={"floor": bound}) if raised else layout

    def _from_blocks(self, candidate: int) -> float:
        if self._layout is None:
            return ball_bound(self._sample)
        return self._sample.largest * self._limit(candidate, self._layout).bound

    def _blocks(self, selected: int) -> Layout:
        sample, layout = self._sample, self._layout
        if layout is None:
            return self._paper_layout()
        return Layout(
            blocks=layout.blocks,
            length=layout.length,
            gap=layout.gap,
            coupling=layout.coupling,
            spacing=layout.spacing,
            allowance=sample.largest * layout.allowance,
            ceiling=sample.largest * self._limit(selected, layout).ceiling,
        )

    def _limit(self, candidate: int, layout: BlockLayout) -> ClippedLimit:
        if candidate not in self._limits:
            losses = self._sample.losses[:, candidate]
            self._limits[candidate] = certify(losses, layout, self._limit_name)
        return self._limits[candidate]

    def _paper_layout(self) -> Layout:
        sample, paper = self._sample, layout_of(self._sample)
        assert paper is not None
        return Layout(
            blocks=paper.blocks,
            length=paper.length,
            gap=paper.length,
            coupling=sample.part.delta - paper.level,
            spacing=None,
            allowance=0.0,
            ceiling=sample.largest,
        )


def floors_of(sample: CertifiedSeries, best: Sequence[int]) -> dict[int, float]:
    """Empty unless β is estimated and the losses show long memory. In the loss's units."""
    dependence, losses = sample.dependence, sample.losses
    if not dependence.is_estimated:
        return {}
    swings = find_swings([losses[:, candidate] for candidate in best])
    if swings is None:
        return {}
    level = sample.part.delta / losses.shape[1]
    return {k: sample.largest * swings.floor(place, level) for place, k in enumerate(best)}
