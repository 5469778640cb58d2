"""`discover` on a million records. It takes several minutes."""

from benchmarks.discover_speed import HEADER, timed
from benchmarks.figures import Figures
from simulations.people import people


def measure(scale: float) -> list[Figures]:
    labelled, most = people(3000, "hard", 201), max(10_000, round(1_000_000 * scale))
    return [
        Figures(
            f"Discovering {most:,} people",
            "Whole processes on a CSV of simulated people, with 3,000 labelled records.",
            HEADER,
            [
                timed("discover --train", labelled, people(n, "hard", 202))
                for n in (most // 10, most)
            ],
        )
    ]
