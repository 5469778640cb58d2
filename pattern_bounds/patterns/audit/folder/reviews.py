"""A folder's worksheets and answers in, one record of all its reviews out."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit.folder.answers import Answer, AnswerLog
from pattern_bounds.patterns.audit.folder.directory import ANSWERS, Folder
from pattern_bounds.patterns.audit.folder.marks import Marks, read_marks, read_sheet
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.inference.components import JoinedReviews, Review
from pattern_bounds.patterns.audit.words import draws_named, pbound
from pattern_bounds.reading.context import some


def all_marks(folder: Folder, reading: FileOptions, side: bool = False) -> list[Marks]:
    return [read_marks(read_sheet(path, reading, side), folder) for path in folder.worksheets()]


def read_reviews(folder: Folder, sheets: Sequence[Marks]) -> JoinedReviews:
    log = AnswerLog(folder.path / ANSWERS)
    log.read_on(folder.plan)
    return JoinedReviews(gathered(folder.plan, sheets, log.latest))


def gathered(
    plan: AuditPlan, sheets: Sequence[Marks], answers: Mapping[int, Answer]
) -> list[Review]:
    """A worksheet's review counts unless an answer took it over, and again once it is changed."""
    reviews = [
        review
        for marks in sheets
        for review in marks.reviews
        if review.draw not in answers or digest(review) not in answers[review.draw].replaces
    ]
    reviews += [as_review(answer, plan) for answer in answers.values()]
    # A ? on a drawn row says nothing of its cluster, but takes back a copy that finished the draw.
    finished = {review.draw for review in reviews if review.done}
    return [
        one if one.draw in finished else replace(one, unsure=one.unsure - {one.record})
        for one in reviews
    ]


def as_review(answer: Answer, plan: AuditPlan) -> Review:
    draw = plan.draws[answer.draw - 1]
    return Review(
        answer.draw,
        answer.record,
        ANSWERS,
        tuple(dict.fromkeys((*draw.suggested, *answer.added))),
        *map(frozenset, (answer.same, answer.different, answer.unsure)),  # type: ignore[arg-type]
        done=answer.done,  # type: ignore[misc]
        followed=frozenset((*draw.followed, *answer.followed)),
    )


def digest(review: Review) -> str:
    """Names what a review says, whichever file it is saved in."""
    said = [sorted(rows) for rows in (review.same, review.different, review.unsure)], review.done
    return hashlib.sha256(repr(said).encode()).hexdigest()[:16]


def deleted_draws(sheets: Iterable[Marks], plan: AuditPlan) -> list[int]:
    return sorted(set(range(1, len(plan.draws) + 1)).difference(*(s.present for s in sheets)))


def check_complete(sheets: Sequence[Marks], folder: Folder) -> None:
    if deleted := deleted_draws(sheets, folder.plan):
        where = some([marks.name for marks in sheets]) or f"{folder.path}, with no worksheet,"
        restore = pbound("audit", "draw", "--restore", "--into", folder.path)
        raise InputError(
            f"{where} lacks the drawn row of {draws_named(deleted)}. A draw may be left blank, but "
            f"not deleted. Put it back, or run: {restore}"
        )
