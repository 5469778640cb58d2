"""Simulated patterns with a known risk at every threshold in, `--thresholds all` reports out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds import Report, individual


@dataclass(frozen=True)
class TwoPoints:
    """A pattern is two points on a line: one uniform on [0, width], the other up to 1 beyond it."""

    units: int
    width: float

    def reports(self, runs: int, **options: Any) -> Iterator[Report]:
        rng, pattern = np.random.default_rng(0), np.tile(np.arange(self.units), 2)
        for seed in range(runs):
            first = self.width * rng.random(self.units)
            frame = pd.DataFrame(
                {"pattern": pattern, "x": np.r_[first, first + rng.random(len(first))]}
            )
            yield individual(
                frame, features="x", thresholds="all", max_size=2, seed=seed, **options
            )

    def risks(self, reach: float) -> tuple[float, float]:
        """The chances that a true pair is beyond this distance, and that a false one is within."""
        gaps = (np.arange(400) + 0.5) / 400
        shifts = (np.zeros(1), gaps, -gaps, gaps[:, None] - gaps)
        within = [np.mean(self._below(reach - s) - self._below(-reach - s)) for s in shifts]
        return float(np.clip(1 - reach, 0, 1)), max(0.0, float(np.mean(within)))

    def fails(self, report: Report) -> bool:
        """Whether a part of the selected threshold's bound, or any row's bound, is too low."""
        alpha, parts = report.config["alpha"], report.selected.parts
        assert parts is not None
        for row in report.candidates:
            miss, link = self.risks(row.threshold)
            if row.bound < alpha * miss + (1 - alpha) * link:
                return True
            if row.name == report.selected.name and (
                parts.miss.bound < miss or parts.false_link.bound < link
            ):
                return True
        return False

    def selected_risk(self, report: Report) -> float:
        reach = next(row.threshold for row in report.candidates if row.name == report.selected.name)
        miss, link = self.risks(reach)
        return report.config["alpha"] * miss + (1 - report.config["alpha"]) * link

    def _below(self, value: np.ndarray) -> np.ndarray:
        """The distribution function of the difference between two patterns' first points."""
        share = np.clip(value / self.width, -1, 1)
        return 0.5 + share - share * np.abs(share) / 2
