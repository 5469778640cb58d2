"""A reviewer's actions in, saved answers and the next thing to show out. It knows no screen.

Any number of desks, in any processes, and of sessions at one desk, may share a folder. Each action
takes the folder's lock, reads what the others have saved, and changes only what it names.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit.folder.answers import Answer
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.lock import locked
from pattern_bounds.patterns.audit.folder.named_records import as_number, with_ids_like
from pattern_bounds.patterns.audit.review.claims import Claims
from pattern_bounds.patterns.audit.review.progress import ProgressMeter
from pattern_bounds.patterns.audit.review.state import ReviewState, with_marks
from pattern_bounds.patterns.audit.review.suggestions import Suggester
from pattern_bounds.patterns.audit.review.view import (
    DrawView,
    Mark,
    ReviewProgress,
    ShownRecord,
    marks_of,
    shown_records,
    status_of,
    view_of,
)

SEARCH_RESULTS = 10
_WHO = {"reviewer", "session", "undoes"}


@dataclass(frozen=True)
class Reviewer:
    """`session` tells one tab or terminal from another. `name` is kept with each answer."""

    session: str
    name: str | None = None


class ReviewDesk:
    def __init__(self, folder: Folder, reading: FileOptions | None = None) -> None:
        self._state = ReviewState(folder, reading or FileOptions())
        self._suggester, self._meter = Suggester.of(folder), ProgressMeter(folder)
        self._claims, self._threads = Claims(folder.path), threading.RLock()

    @property
    def folder(self) -> Folder:
        return self._state.folder

    @property
    def problem(self) -> str | None:
        """Why a worksheet that changed could not be read. Its earlier marks stand meanwhile."""
        return self._state.problem

    def warm_up(self) -> None:
        """Indexes the records. Else the first match or search waits for that."""
        self._suggester.warm_up()

    def next(self, who: Reviewer) -> DrawView | None:
        """Claims the first draw that needs review and that nobody else has, if there is one."""
        with self._acting() as state:
            draws, latest = self.folder.plan.draws, state.log.latest
            taken = {draws[n - 1].record for n in self._claims.of_others(who.session)}
            free = []
            for number, draw in enumerate(draws, 1):
                component, answer = state.reviews.around(draw.record), latest.get(number)
                status = status_of(component, answer)
                if answer is not None and answer.skipped and answer.session == who.session:
                    taken.add(draw.record)
                elif status not in ("reviewed", "disputed") and taken.isdisjoint(component.members):
                    free.append(
                        (status == "skipped", number != self._claims.of(who.session), number)
                    )
                    taken.add(draw.record)
            number = next((n for *_, n in sorted(free) if not self._gave_up(who, n)), 0)
            self._claims.take(who.session, number or None)
        return self.open(who, number) if number else None

    def open(self, who: Reviewer, number: int) -> DrawView:
        """Any draw, finished or not. Looking at it changes nothing."""
        with self._acting() as state:
            answer = state.answer(number)
            self._claims.take(who.session, number)
        return self._view(answer if answer.done else self._with_neighbours(answer, answer.same))

    def mark(self, who: Reviewer, number: int, row: int, mark: Mark | None) -> DrawView:
        """`row` may be any record. A match brings its neighbours into the list."""
        if mark not in ("y", "n", "?", None) or not 0 <= row < self.folder.plan.data.rows:
            raise InputError("Mark a record of this audit with y, n or ?.")
        if mark == "y":
            self._suggester.neighbours(np.array([row]))  # before the lock, which others wait for
        with self._acting() as state:
            before = state.answer(number)
            if row == before.record:
                raise InputError("That is the drawn record itself. Mark another.")
            marks = marks_of(before)
            if marks.pop(row, None) == mark:
                return self._view(self._with_neighbours(before, () if before.done else before.same))
            answer = with_marks(before, marks if mark is None else marks | {row: mark})
            answer = self._with_neighbours(
                answer, {row} & {*answer.same} if answer.done else answer.same
            )
            return self._save(who, answer.model_copy(update={"skipped": False}))

    def confirm(self, who: Reviewer, number: int, seen: Collection[int]) -> DrawView:
        """Finishes a draw: those of the `seen` rows that still have no mark are other records."""
        self.open(who, number)  # finds the neighbours before the lock is taken
        with self._acting() as state:
            answer = state.answer(number)
            answer = answer if answer.done else self._with_neighbours(answer, answer.same)
            blank = {one.record.row for one in self._view(answer).listed if one.mark is None}
            marks = marks_of(answer)
            marks.update((row, "n") for row in blank.intersection(seen))
            update = {"done": answer.done or blank.issubset(seen), "skipped": False}
            return self._save(who, with_marks(answer, marks).model_copy(update=update))

    def skip(self, who: Reviewer, number: int) -> DrawView:
        """Keeps the marks. The draw is offered again to other sessions, after all fresh ones."""
        with self._acting() as state:
            answer = state.answer(number)
            if state.reviews.is_known(answer.record):
                return self._view(answer)
            return self._save(who, answer.model_copy(update={"skipped": True}))

    def last_step(self, who: Reviewer) -> int | None:
        """What `undo` would take back."""
        with self._acting() as state:
            return next(reversed(state.log.undoable[who.session]), None)

    def undo(self, who: Reviewer, step: int | None = None) -> DrawView:
        """Takes back this session's last action. Given its `step`, a repeated call does nothing."""
        with self._acting() as state:
            own = state.log.undoable[who.session]
            if step is not None and step in state.log.steps and step not in own[-1:]:
                return self._view(state.answer(state.log.steps[step][0].draw))
            if not own:
                raise InputError("There is nothing to undo. An earlier draw can be reopened.")
            undone, before = state.log.steps[own[-1]]
            if not _alike(undone, state.log.latest[undone.draw]):
                raise InputError(f"Somebody has changed draw {undone.draw} since. Reopen it.")
            before = before or Answer(draw=undone.draw, record=undone.record)
            return self._save(who, before, undoes=own[-1])

    def search(self, text: str, most: int = SEARCH_RESULTS) -> list[ShownRecord]:
        """The records with this id, then those most like the text."""
        found = self._suggester.find(text, most) if text.strip() else []
        ids = {as_number(form) for form in (text.strip(), text.strip().partition(":")[2]) if form}
        by_id = [row for hits in with_ids_like(ids, self.folder).values() for row, _, _ in hits]
        return shown_records(self.folder, list(dict.fromkeys((*by_id[:most], *found))))

    def progress(self, bounds: bool = True) -> ReviewProgress:
        """The bounds are those that the report would give now."""
        with self._acting() as state:
            plan, reviews, latest = self.folder.plan, state.reviews, dict(state.log.latest)
        return self._meter.measure(plan, reviews, latest, bounds)

    def leave(self, who: Reviewer) -> None:
        with self._acting():
            self._claims.take(who.session, None)

    def close(self) -> None:
        with self._threads, locked(self.folder.path):
            self._claims.close()

    @contextmanager
    def _acting(self) -> Iterator[ReviewState]:
        with self._threads, locked(self.folder.path):
            self._state.refresh()
            yield self._state

    def _gave_up(self, who: Reviewer, number: int) -> bool:
        """Whether this session has skipped, or finished with a doubt, a draw of this cluster."""
        state = self._state
        component = state.reviews.around(self.folder.plan.draws[number - 1].record)
        answers = (state.log.latest.get(review.draw) for review in component.reviews)
        own = (one for one in answers if one is not None and one.session == who.session)
        return any(one.skipped or (one.done and one.unsure) for one in own)

    def _with_neighbours(self, answer: Answer, matches: Collection[int]) -> Answer:
        draw, joined = self.folder.plan.draws[answer.draw - 1], self._state.reviews
        followed = {*draw.followed, *answer.followed}
        new = [r for r in matches if r not in followed and r not in joined.around(r).followed]
        if not new:
            return answer
        lists = self._suggester.neighbours(np.array(new)).values()
        decided = joined.around(answer.record).rejected
        rows = self._suggester.merged(
            lists, {*draw.shown, *answer.added, *marks_of(answer), *decided}
        )
        update = {"added": (*answer.added, *rows), "followed": (*answer.followed, *new)}
        return answer.model_copy(update=update)

    def _save(self, who: Reviewer, answer: Answer, undoes: int | None = None) -> DrawView:
        state, latest = self._state, self._state.log.latest.get(answer.draw)
        is_repeated = latest is not None and _alike(answer, latest)
        if undoes or not is_repeated or (answer.skipped and answer.session != who.session):
            signed = {"reviewer": who.name, "session": who.session, "undoes": undoes}
            state.log.journal.append(answer.model_copy(update=signed))
            state.refresh()
        self._claims.take(who.session, answer.draw)
        return self._view(state.answer(answer.draw))

    def _view(self, answer: Answer) -> DrawView:
        return view_of(self.folder, self._state.reviews, answer)


def _alike(first: Answer, second: Answer) -> bool:
    return first.model_dump(exclude=_WHO) == second.model_dump(exclude=_WHO)
