"""`discover` on ten million records, against one million. It needs 16 GB."""

from benchmarks.figures import Figures
from benchmarks.people_files import discover_cost, people_file


def measure(scale: float) -> list[Figures]:
    fewer, runs = max(1000, round(1_000_000 * scale)), {}
    for records in (fewer, 10 * fewer):
        with people_file(records) as data:
            runs[records] = discover_cost(data)
    return [
        Figures(
            "Ten times the records",
            "Whole processes on simulated people, with no labels.",
            ("rows", "seconds", "ratio", "peak GB", "B-cubed F1"),
            [
                [
                    f"{records:,}",
                    f"{cost.seconds:.0f}",
                    f"{cost.seconds / runs[fewer][0].seconds:.1f}",
                    f"{cost.gigabytes:.1f}",
                    f"{f1:.3f}",
                ]
                for records, (cost, f1) in runs.items()
            ],
        )
    ]
