"""A Discovery in, the summary that the terminal shows out."""

import sys
from itertools import pairwise

from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.reading.context import counted
from pattern_bounds.report.page import Page
from pattern_bounds.report.result import Overview, overview_of
from pattern_bounds.report.text import confidence, literal, rounded, rounded_up

SIZE_CLASSES = (1, 2, 3, 6, 21, 10**12)


def show(found: Discovery, options: DiscoverOptions) -> None:
    if options.into is None:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(found._held_rows().csv())
        sys.stdout.buffer.flush()
    stream = sys.stderr if options.into is None else sys.stdout
    page, summary = Page(stream), overview(found)
    written = "" if options.into is None else f" The rows are in {options.into}."
    page.say(summary.sentence + written, style="bold")
    page.skip()
    page.table(summary.header, summary.rows, "lrrr")
    page.skip()
    page.say(_threshold(found, options.threshold is not None))
    page.skip()
    page.say(_proven(found))
    if options.details:
        page.heading("Columns compared")
        page.item(", ".join(found.columns))
        page.heading("What the bound assumes")
        for assumption in found.assumptions:
            page.item(f"{assumption.id} ({assumption.status}): {assumption.text}")
    page.skip()
    save = "" if options.into is not None else "save the rows as found.csv and "
    page.say(f"To bound this partition's precision and recall, {save}review a sample:")
    # On one line however long, so that it can be pasted.
    print(f"  {literal(found.audit_command)}", file=stream)


@overview_of.register
def overview(found: Discovery) -> Overview:
    rows = []
    for low, above in pairwise(SIZE_CLASSES):
        if some := [size for size in found.sizes if low <= size.size < above]:
            least, most = some[0].size, some[-1].size
            counts = (
                sum(size.patterns for size in some),
                sum(size.patterns * size.size for size in some),
                sum(size.doubtful for size in some),
            )
            name = f"{least:,}" if least == most else f"{least:,} to {most:,}"
            rows.append([name, *(f"{count:,}" for count in counts)])
    sentence = f"Found {counted(found.patterns, 'pattern')} in {counted(found.data.rows, 'row')}."
    return Overview(sentence, ["size", "patterns", "rows", "rows with confidence < 0.8"], rows)


def _threshold(found: Discovery, given: bool) -> str:
    held_out = found.held_out
    origin = "chosen for data of this size"
    if given:
        origin = f"as you asked; the model's own is {found.own_threshold:g}"
    text = (
        f"Linked at {_cut(found, found.threshold)}, {origin}. At {rounded(held_out.threshold)}, "
        f"tuned on {held_out.records:,} held-out labelled records, their B-cubed F1 was "
        f"{held_out.bcubed_f1:.3f}; expect less in larger data."
    )
    if held_out.true_pairs_found is None:
        return text
    return (
        f"{text} The neighbour search found {held_out.true_pairs_found:.1%} of their true pairs, "
        f"and reached {held_out.true_pairs_reached:.1%} through other records."
    )


def _proven(found: Discovery) -> str:
    if (earned := found.certificate) is None:
        return "This partition is not certified."
    unit = "pattern" if earned.engine == "individual" else "collection"
    estimated = [one.id for one in earned.assumptions if one.status == earned.standing]
    standing = {
        "declared": "under the declared assumptions",
        "estimated": f"resting on the estimated assumption {' and '.join(estimated)}",
        "contradicted": f"only if {' and '.join(estimated)} held, which the data contradicted",
    }[earned.standing]
    return (
        f"This partition is not certified. The model's bound is on its expected loss on one new "
        f"{unit}, at the threshold that suits that loss ({_cut(found, earned.threshold)}): at most "
        f"{rounded_up(earned.bound)} with {confidence(earned.delta)} confidence, {standing}."
    )


def _cut(found: Discovery, threshold: float) -> str:
    if found.score == "distance":
        return f"a distance of at most {rounded(threshold)}"
    return f"a score of at least {threshold:g}"
