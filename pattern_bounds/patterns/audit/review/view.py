"""A draw and the reviews so far in, what a reviewer sees out. It hides the matcher's choice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pattern_bounds.patterns.audit.folder.answers import Answer
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.inference.components import Component, JoinedReviews
from pattern_bounds.patterns.audit.result import Interval
from pattern_bounds.report.spreadsheet import unguarded

Mark = Literal["y", "n", "?"]
DrawStatus = Literal["open", "begun", "skipped", "disputed", "reviewed"]


@dataclass(frozen=True)
class ShownRecord:
    """`row` names it in every call. `cells` follow the plan's features."""

    row: int
    name: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class ListedRecord:
    """An `implied` mark follows from other answers, so the pair need not be asked about."""

    record: ShownRecord
    mark: Mark | None
    implied: bool = False
    disputed: bool = False


@dataclass(frozen=True)
class DrawView:
    """`others` are the other draws whose reviews are joined with this one."""

    number: int
    drawn: ShownRecord
    listed: tuple[ListedRecord, ...]
    status: DrawStatus
    others: tuple[int, ...]
    is_cut: bool


@dataclass(frozen=True)
class LiveBounds:
    candidate: str
    precision: Interval
    recall: Interval


@dataclass(frozen=True)
class ReviewProgress:
    """`statuses` has one for each draw. `metric` is bcubed or pair."""

    statuses: tuple[DrawStatus, ...]
    metric: str
    bounds: tuple[LiveBounds, ...]

    @property
    def size(self) -> int:
        return len(self.statuses)

    @property
    def reviewed(self) -> int:
        return self.statuses.count("reviewed")


def shown_records(folder: Folder, rows: Sequence[int]) -> list[ShownRecord]:
    at = np.array(rows, dtype=np.intp)
    columns = [folder.store.text(name, at) for name in folder.plan.features]
    return [
        ShownRecord(row, name, tuple(map(unguarded, cells)))
        for row, name, *cells in zip(rows, folder.store.names(at), *columns, strict=True)
    ]


def status_of(component: Component, answer: Answer | None) -> DrawStatus:
    if component.is_whole:
        return "reviewed"
    if component.disputed:
        return "disputed"
    if (answer is not None and answer.skipped) or (component.is_unsure and component.is_done):
        return "skipped"
    return "begun" if component.reviews else "open"


def marks_of(answer: Answer) -> dict[int, Mark]:
    groups: Mapping[Mark, Sequence[int]] = {
        "n": answer.different,
        "y": answer.same,
        "?": answer.unsure,
    }
    return {row: mark for mark, rows in groups.items() for row in rows}


def view_of(folder: Folder, reviews: JoinedReviews, answer: Answer) -> DrawView:
    draw, component = folder.plan.draws[answer.draw - 1], reviews.around(answer.record)
    marks = marks_of(answer)
    # With them, whatever keeps this cluster from being whole can be seen from any of its draws.
    joined = sorted(component.members), sorted(component.unresolved)
    rows = dict.fromkeys(
        (answer.record, *draw.suggested, *answer.added, *marks, *joined[0], *joined[1])
    )
    drawn, *records = shown_records(folder, list(rows))

    def listed(record: ShownRecord) -> ListedRecord:
        row, is_disputed = record.row, record.row in component.disputed
        if row in marks or row in component.unresolved or is_disputed:
            return ListedRecord(record, marks.get(row), disputed=is_disputed)
        if row in component.members or row in component.rejected:
            return ListedRecord(record, "y" if row in component.members else "n", implied=True)
        return ListedRecord(record, None)

    return DrawView(
        number=answer.draw,
        drawn=drawn,
        listed=tuple(map(listed, records)),
        status=status_of(component, answer),
        others=tuple(sorted({review.draw for review in component.reviews} - {answer.draw})),
        is_cut=draw.cut is not None,
    )
