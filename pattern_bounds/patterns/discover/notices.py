"""What a run found in, the warnings of `discover` out."""

from collections.abc import Sequence

from pattern_bounds.patterns.matching.local.cluster.threshold import Tuning
from pattern_bounds.report.result import Notice

FEW_FOUND = 0.8
POOR_F1 = 0.8
FEW_HELD_OUT = 75
# An engine's warnings about its bound or its candidates, which say nothing of a partition.
ABOUT_THE_BOUND = {"low-precision", "poor-partition", "grid-edge", "sampling-floor"}


def about_labels(warnings: Sequence[Notice], tuning: Tuning) -> list[Notice]:
    # Among a few patterns, any good column looks like a copy of the label.
    quiet = ABOUT_THE_BOUND | ({"label-copy"} if tuning.records < FEW_HELD_OUT else set())
    return [warning for warning in warnings if warning.id not in quiet]


def held_out(tuning: Tuning) -> list[Notice]:
    if tuning.records < FEW_HELD_OUT:
        text = (
            f"The threshold and the F1 above rest on only {tuning.records} held-out records, so "
            "trust neither. Label a few hundred patterns."
        )
        return [Notice(id="few-labels", text=text)]
    if tuning.bcubed_f1 >= POOR_F1:
        return []
    text = f"B-cubed F1 was only {tuning.bcubed_f1:.2f} on the held-out labelled records. "
    if tuning.true_pairs_reached is not None and tuning.true_pairs_reached < FEW_FOUND:
        text += "The search missed many true pairs: leave unhelpful columns out with --features."
    else:
        text += "Label more patterns, or add columns that tell them apart."
    return [Notice(id="poor-partition", text=text)]


def formulas(count: int) -> list[Notice]:
    text = f"An apostrophe was put before cells that a spreadsheet would run: {count:,} of them."
    return [Notice(id="formula-cells", text=text)] if count else []
