"""Joins the reviews into true clusters, and refuses those that cannot all be true."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.answers import Answer
from pattern_bounds.patterns.audit.folder.directory import ANSWERS, Folder
from pattern_bounds.patterns.audit.folder.marks import Marks
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.inference.clustering import ClusterSample
from pattern_bounds.patterns.audit.words import draws_named
from pattern_bounds.reading.context import shown, some


@dataclass(frozen=True)
class Review:
    draw: int
    cluster: frozenset[int]
    file: str


def gathered(sheets: Iterable[Marks], answers: Mapping[int, Answer]) -> list[Review]:
    reviews = [Review(*done, marks.name) for marks in sheets for done in marks.done.items()]
    reviews += [
        Review(answer.draw, frozenset((answer.record, *answer.same)), ANSWERS)
        for answer in answers.values()
        if answer.done
    ]
    return sorted(reviews, key=lambda review: review.draw)


def deleted_draws(sheets: Iterable[Marks], plan: AuditPlan) -> list[int]:
    return sorted(set(range(1, len(plan.draws) + 1)).difference(*(s.present for s in sheets)))


def check_complete(sheets: Sequence[Marks], folder: Folder) -> None:
    if deleted := deleted_draws(sheets, folder.plan):
        where = some([marks.name for marks in sheets]) or f"{folder.path}, with no worksheet,"
        raise InputError(
            f"{where} lacks the drawn row of {draws_named(deleted)}. A draw may be left blank, but "
            f"not deleted. Put it back, or run: pbound audit draw --restore --into {folder.path}"
        )


def true_clusters(reviews: Iterable[Review], folder: Folder) -> dict[int, Review]:
    """For each record whose true cluster is known, the first review that found it."""
    most = folder.plan.config.max_size
    known: dict[int, Review] = {}
    disputes = []
    for review in reviews:
        if most is not None and len(review.cluster) > most:
            raise InputError(
                f"Draw {review.draw} in {review.file} has {len(review.cluster):,} records in its "
                f"true cluster, and the draw declared --max-size {most}. Correct the review; or, "
                "if it is right, draw again with a larger size or none."
            )
        others = {known[row].draw: known[row] for row in sorted(review.cluster) if row in known}
        disputes += [
            (other, review) for other in others.values() if other.cluster != review.cluster
        ]
        if not others:
            known.update(dict.fromkeys(review.cluster, review))
    if disputes:
        text = _contradiction(*disputes[0], folder)
        if further := [f"{first.draw} with {second.draw}" for first, second in disputes[1:]]:
            text += f" These draws disagree too: {some(further, most=10)}."
        raise InputError(text)
    return known


def _contradiction(first: Review, second: Review, folder: Folder) -> str:
    disputed = min(first.cluster ^ second.cluster)
    both, odd = folder.store.names(np.array([min(first.cluster & second.cluster), disputed]))
    yes, no = (first, second) if disputed in first.cluster else (second, first)
    fix = "Correct one of them"
    if in_terminal := [review.draw for review in (yes, no) if review.file == ANSWERS]:
        fix += f"; 'audit review --draw {in_terminal[-1]}' reopens that one"
    elif disputed not in folder.plan.draws[no.draw - 1].shown:
        fix = f"If it is a match, add a row for it to draw {no.draw}, which does not list it"
    return (
        f"Two reviews contradict each other. Draw {yes.draw} ({yes.file}) and draw {no.draw} "
        f"({no.file}) both hold {shown(both)}, but only the first holds {shown(odd)}. {fix}."
    )


def sample_of(
    reviews: Sequence[Review], known: Mapping[int, Review], plan: AuditPlan
) -> ClusterSample:
    """A draw whose record is in a reviewed cluster counts as reviewed."""
    numbers = {draw: at for at, draw in enumerate(sorted({one.draw for one in known.values()}))}
    members = sorted(known)
    of_draw = [numbers[known[d.record].draw] if d.record in known else -1 for d in plan.draws]
    if plan.config.open_ended:
        # The sample ends where the reviewer stopped. A far later draw that happens to be known
        # must not turn all those before it into skipped ones.
        end = max((review.draw for review in reviews), default=0)
        while end < len(of_draw) and of_draw[end] >= 0:
            end += 1
        del of_draw[end:]
    of_member = [numbers[known[row].draw] for row in members]
    return ClusterSample(
        *(np.array(values, dtype=np.intp) for values in (members, of_member, of_draw))
    )
