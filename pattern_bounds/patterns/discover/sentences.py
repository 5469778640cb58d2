"""A Discovery in, sentences out on its columns, how it was learned and how far to trust it."""

from collections.abc import Iterator

from pattern_bounds.patterns.discover.result import AlignedColumn, Discovery
from pattern_bounds.patterns.model.evidence import Certificate, HeldOut
from pattern_bounds.reading.context import counted, some
from pattern_bounds.report.text import confidence, rounded, rounded_up

MOST_COLUMNS = 8
LINKS = {"all": "Linked", "across": "Linked across tables", "one-to-one": "Linked one to one"}


def about(found: Discovery, threshold_is_given: bool, *, whole: bool = False) -> Iterator[str]:
    """With `whole`, no list of columns is cut short."""
    if found.alignment:
        yield _alignment(found, len(found.alignment) if whole else MOST_COLUMNS)
    cut = f"{LINKS[found.links]} at {_cut(found, found.threshold)}"
    if threshold_is_given:
        cut += f", as you asked; its own choice is {found.own_threshold:g}"
    trust = (
        _doubt(found) if found.held_out is None else _accuracy(found.held_out, threshold_is_given)
    )
    yield f"{_learned(found)} {cut}. {trust}"
    if found.certificate is not None and not found.score_is_certified:
        yield "The engine's bound (--details) is for a simpler score than the one used here."
    if found.changes is not None:
        counts = (f"{count:,} {change}" for change, count in found.changes if count)
        yield f"Patterns since the earlier run: {', '.join(counts)}."


def _alignment(found: Discovery, most: int) -> str:
    def listed(by: str | None) -> str:
        columns = [_paired(column) for column in found.alignment if column.by == by]
        return some(columns, most=len(columns) if by == "content" else most)

    parts = [f"by {by}: {text}" for by in ("hand", "name", "content") if (text := listed(by))]
    text = f"Columns paired {'; '.join(parts)}."
    if unpaired := listed(None):
        text += f" Unpaired: {unpaired}."
    is_guessed = any(column.by in ("content", None) for column in found.alignment)
    return text + " --align overrides this." * is_guessed


def _paired(column: AlignedColumn) -> str:
    if column.by is None:
        return f"{column.column} (in {next(iter(column.sources))})"
    return " = ".join(dict.fromkeys(" + ".join(own) for own in column.sources.values()))


def _learned(found: Discovery) -> str:
    answers = found.answers.same + found.answers.different if found.answers else 0
    source = {"model": "Used the saved model", "labels": "Learned from the labels"}
    also = f" and {counted(answers, 'answer')}" if answers else ""
    return f"{source.get(found.learned_from or '', 'Learned from the records')}{also}."


def _doubt(found: Discovery) -> str:
    doubtful = sum(size.doubtful for size in found.sizes)
    rows = (
        f"{counted(doubtful, 'row')} ({doubtful / found.data.rows:.1%})" if doubtful else "no row"
    )
    return f"The accuracy is unknown, and {rows} {'are' if doubtful > 1 else 'is'} doubtful."


def _accuracy(held_out: HeldOut, threshold_is_given: bool) -> str:
    shares = {"precision": held_out.pair_precision, "recall": held_out.pair_recall}
    figures = [f"pair {name} {x:.3f}" for name, x in shares.items() if x is not None]
    figures.append(f"B-cubed F1 {held_out.bcubed_f1:.3f}")
    if held_out.bcubed_f1_unlinked is not None:
        figures[-1] += f" (linking nothing scores {held_out.bcubed_f1_unlinked:.3f})"
    own = ", at its own threshold" * threshold_is_given
    return (
        f"On {held_out.records:,} held-out labelled records{own}: {', '.join(figures)}. Expect "
        "less in larger data."
    )


def bound(found: Discovery, earned: Certificate) -> str:
    unit = "pattern" if earned.engine == "individual" else "collection"
    estimated = [one.id for one in earned.assumptions if one.status == earned.standing]
    standing = {
        "declared": "under the declared assumptions",
        "estimated": f"resting on the estimated assumption {' and '.join(estimated)}",
        "contradicted": f"only if {' and '.join(estimated)} held, which the data contradicted",
    }[earned.standing]
    score = "The score" if found.score_is_certified else "A score of each pair by itself"
    return (
        f"{score}, at the threshold that suits its loss ({_cut(found, earned.threshold)}), has an "
        f"expected loss on one new {unit} of at most {rounded_up(earned.bound)} with "
        f"{confidence(earned.delta)} confidence, {standing}."
    )


def _cut(found: Discovery, threshold: float) -> str:
    if found.score == "distance":
        return f"a distance of at most {rounded(threshold)}"
    return f"a score of at least {threshold:.12g}"
