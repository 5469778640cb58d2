"""A grouping in, its report out."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.discover import next_steps, notices
from pattern_bounds.patterns.discover.linker import Grouping
from pattern_bounds.patterns.discover.local_models import LocalMatching
from pattern_bounds.patterns.discover.result import (
    DOUBTFUL,
    AlignedColumn,
    AnswerCounts,
    ChangeCounts,
    Discovery,
    DiscoveryData,
    Explanation,
    LearnedFrom,
    NamedTable,
    Size,
)
from pattern_bounds.patterns.discover.tables.load import Tables
from pattern_bounds.reading.guess import Guess


def report(
    grouping: Grouping,
    *,
    formulas: int = 0,
    questions: int | None = None,
    why: Explanation | None = None,
) -> Discovery:
    """`formulas` and `questions` count the cells that were guarded and the pairs asked."""
    linker, matching, model, rows = (
        grouping.linker,
        grouping.matching,
        grouping.model,
        grouping.rows,
    )
    options, records, trained, previous = (
        linker.options,
        linker.records,
        linker.trained,
        linker.previous,
    )
    is_local, earned = isinstance(matching, LocalMatching), model.certificate
    held_out = matching.held_out if isinstance(matching, LocalMatching) else model.held_out
    about_labels = trained or earned
    delta, same = (earned or options).delta, grouping.answers.decided()[2]
    can_learn = not is_local and (held_out is None or questions is not None) and questions != 0
    guesses = [*records.tables.guesses(), *grouping.answers.guesses]
    guesses += [*(previous.guesses if previous else ()), *(trained.guesses if trained else ())]
    found = Discovery(
        schema_version=1,
        engine="discover",
        delta=delta,
        data=_data(records.tables, guesses),
        learned_from=_learned_from(grouping),
        links=linker.links,
        alignment=_alignment(records.tables),
        answers=AnswerCounts(
            same=int(same.sum()),
            different=int((~same).sum()),
            unknown_ids=grouping.answers.unknown_ids,
            contradictory=len(matching.contradictory),
        ),
        patterns=int(matching.clusters.max()) + 1,
        sizes=_sizes(matching.clusters, rows.confidence),
        confidence_tenths=_tenths(rows.confidence),
        score="distance" if model.score.kind == "distance" else "learned",
        columns=_in_order(model.score.names, records.tables),
        left_out=matching.left_out,
        threshold=matching.threshold,
        own_threshold=matching.own_threshold,
        pairs_scored=matching.pairs_scored,
        held_out=held_out,
        certificate=earned,
        score_is_certified=is_local and earned is not None,
        changes=ChangeCounts(**grouping.changes.counts()) if grouping.changes else None,
        questions=questions,
        why=why,
        next_command=next_steps.next_command(records, options) if can_learn else None,
        audit_command=next_steps.audit_command(records, options),
        assumptions=earned.assumptions if earned else (),
        warnings=(
            *notices.about_labels(about_labels.warnings if about_labels else (), held_out),
            *matching.warnings,
            *notices.about_answers(grouping),
            *(previous.warnings if previous else ()),
            *notices.formulas(formulas),
        ),
        config=options.recorded() | {"delta": delta},
    )
    found._rows = rows
    return found


def _learned_from(grouping: Grouping) -> LearnedFrom:
    if grouping.linker.options.model is not None:
        return "model"
    if grouping.linker.trained is not None:
        return "labels"
    return "answers" if len(grouping.answers.decided()[0]) else "records"


def _data(tables: Tables, guesses: Sequence[Guess]) -> DiscoveryData:
    # A run's files are usually saved alike, and one note then serves for all.
    once: dict[str, Guess] = {}
    for guess in guesses:
        # Spaces do not count in a comparison, and the cells are written back as they were.
        if "spaces" not in (guess.option or ""):
            once.setdefault(guess.text, guess)
    return DiscoveryData(
        sha256=tables.table.sha256,
        rows=tables.table.rows,
        guesses=tuple(once.values()),
        tables=tuple(
            NamedTable(name=name, rows=part.rows, sha256=part.sha256)
            for name, part in zip(tables.names, tables.parts, strict=True)
        ),
    )


def _in_order(names: Sequence[str], tables: Tables) -> tuple[str, ...]:
    return tuple(
        sorted(names, key=lambda name: tables.table.columns.index(tables.require(name, "")))
    )


def _alignment(tables: Tables) -> tuple[AlignedColumn, ...]:
    alignment = tables.alignment
    parts = {part for split in alignment.splits.values() for part in split} - alignment.how.keys()
    return tuple(
        AlignedColumn(
            column=column,
            by=alignment.how.get(column),
            sources={tables.names[table]: own for table, own in origins.items()},
        )
        for column, origins in alignment.origins.items()
        if column not in parts
    )


def _sizes(clusters: Ints, confidence: Floats) -> tuple[Size, ...]:
    sizes = np.bincount(clusters)
    counts = np.bincount(sizes)
    doubtful = np.bincount(sizes[clusters[confidence < DOUBTFUL]], minlength=len(counts))
    return tuple(
        Size(size=size, patterns=int(counts[size]), doubtful=int(doubtful[size]))
        for size in np.flatnonzero(counts).tolist()
    )


def _tenths(confidence: Floats) -> tuple[int, ...]:
    return tuple(np.bincount(np.minimum(10 * confidence, 9).astype(int), minlength=10).tolist())
