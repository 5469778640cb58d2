"""What a run found in, the warnings of `discover` out."""

from collections.abc import Sequence

from pattern_bounds.patterns.discover.linker import Grouping
from pattern_bounds.patterns.model.evidence import HeldOut
from pattern_bounds.reading.context import counted, some
from pattern_bounds.report.result import Notice

FEW_FOUND = 0.8
POOR = 0.8
FEW_HELD_OUT = 75
# An engine's warnings about its bound or its candidates, which say nothing of a partition.
ABOUT_THE_BOUND = {"low-precision", "poor-partition", "grid-edge", "sampling-floor"}


def about_labels(warnings: Sequence[Notice], held_out: HeldOut | None) -> list[Notice]:
    if held_out is None:
        return []
    # Among a few patterns, any good column looks like a copy of the label.
    quiet = ABOUT_THE_BOUND | ({"label-copy"} if held_out.records < FEW_HELD_OUT else set())
    kept = [warning for warning in warnings if warning.id not in quiet]
    # Labels that miss most matches explain any poor figure, and need another remedy.
    is_sample = any(warning.id == "sampled-pairs" for warning in kept)
    return kept if is_sample else [*kept, *_about_accuracy(held_out)]


def _about_accuracy(held_out: HeldOut) -> list[Notice]:
    if held_out.records < FEW_HELD_OUT:
        text = (
            f"The figures above rest on only {held_out.records} held-out records, so do not trust "
            "them. Label a few hundred patterns."
        )
        return [Notice(id="few-labels", text=text)]
    figures = {
        "pair precision": held_out.pair_precision,
        "pair recall": held_out.pair_recall,
        "B-cubed F1": held_out.bcubed_f1,
    }
    poor = [f"{name} was {x:.2f}" for name, x in figures.items() if x is not None and x < POOR]
    if not poor:
        return []
    text = f"On the held-out labelled records, {' and '.join(poor)}. "
    if held_out.true_pairs_reached is not None and held_out.true_pairs_reached < FEW_FOUND:
        text += "The search missed many true pairs: leave unhelpful columns out with --features."
    else:
        text += "Label more patterns, or add columns that tell them apart."
    return [Notice(id="poor-partition", text=text)]


def about_answers(grouping: Grouping) -> list[Notice]:
    answers, label, warnings = grouping.answers, grouping.linker.records.label, []
    left, right, same = answers.decided()
    if len(broken := grouping.matching.contradictory):
        named = [f"{label(left[k])},{label(right[k])} ({'ny'[int(same[k])]})" for k in broken[:3]]
        text = (
            f"{counted(len(broken), 'answer')} could not be obeyed, because of other answers, "
            f"--links or a collection: {some(named, len(broken))}. --why explains a pair."
        )
        warnings.append(Notice(id="contradictory-answers", text=text))
    if answers.unknown_ids:
        text = (
            f"Left out: {counted(answers.unknown_ids, 'answer')} on records that the data lacks. "
            "If it should have them, check the ids: 7, 7.0 and 007 differ."
        )
        warnings.append(Notice(id="unused-answers", text=text))
    if grouping.linker.options.answers and not len(answers.left) + answers.unknown_ids:
        text = (
            "--answers holds no answer yet. Write y or n in the column 'same', and save the file."
        )
        warnings.append(Notice(id="no-answers", text=text))
    return warnings


def formulas(count: int) -> list[Notice]:
    text = (
        f"An apostrophe was put before {counted(count, 'cell')} that a spreadsheet would run. For "
        "a program to read, give --raw-cells."
    )
    return [Notice(id="formula-cells", text=text)] if count else []
