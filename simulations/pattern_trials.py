"""Simulated patterns in, the failures of the block and individual bounds out."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

import pattern_bounds
from pattern_bounds import InputError, Report
from simulations import pattern_laws as laws

DELTA = 0.2
LAWS = (
    laws.given_losses("0/1 losses", 1000, usual=0, chance_of_one=0.1),
    laws.given_losses("rare large losses", 300, usual=0.02, chance_of_one=0.011),
    laws.giant_collections(100),
    laws.sampled_pairs(100),
    laws.split_or_merged("pairs, split or merged", 400, giants=0, giant_size=2),
    laws.split_or_merged("rare giant patterns", 200, giants=0.005, giant_size=100),
    laws.sampled_subsets(60),
)
TAIL_LAW = laws.geometric_sizes(1000, 0.4)
# Large enough for every theorem to be below 1.
PUBLISHED_LAWS = (
    laws.giant_collections(1000),
    laws.split_or_merged("pairs, split or merged", 5000, giants=0, giant_size=2),
    laws.geometric_sizes(5000, 0.15),
)


def reports_on(law: laws.Law, candidates: int, runs: int, **options: Any) -> Iterator[Report]:
    rng, engine = np.random.default_rng(0), getattr(pattern_bounds, law.engine)
    for seed in range(runs):
        frame, own = law.draw(rng, law.units, candidates)
        # Under a tail, up to one sample in a thousand has too large a pattern, and gets no bound.
        with suppress(*([InputError] if "tail_c" in own else [])):
            yield engine(frame, seed=seed, **{"delta": DELTA} | own | options)


def fails(report: Report, law: laws.Law) -> bool:
    selected = report.selected
    parts = (selected.parts.miss, selected.parts.false_link) if selected.parts else (selected,)
    return any(part.bound < risk for part, risk in zip(parts, law.risks, strict=True))


def published_values(reports: list[Report]) -> dict[str, np.ndarray]:
    """Each row that has a value in every run."""
    columns = zip(*(report.published for report in reports), strict=True)
    return {
        rows[0].id: np.array([row.value for row in rows])
        for rows in columns
        if all(row.value is not None for row in rows)
    }
