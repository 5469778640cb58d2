"""A terminal's commands in, actions at the desk and the place of the cursor out."""

import secrets

from pattern_bounds.patterns.audit.review.desk import ReviewDesk, Reviewer
from pattern_bounds.patterns.audit.review.view import DrawView, ListedRecord, Mark, ShownRecord
from pattern_bounds.patterns.audit.words import draws_named
from pattern_bounds.reading.context import counted


class Session:
    """`view` is None once no draw is left. `cursor` may be one past the `listed` rows."""

    def __init__(self, desk: ReviewDesk, reviewer: str | None, start: int | None) -> None:
        self.desk, self._who = desk, Reviewer(secrets.token_hex(8), reviewer)
        self.view: DrawView | None = None
        self.listed: list[ListedRecord] = []
        self.cursor, self.message = 0, ""
        # The rows that have been on the screen. Enter can reject no other.
        self.seen: set[int] = set()
        self._is_warned = False
        self._show(desk.next(self._who) if start is None else desk.open(self._who, start))

    def mark(self, mark: Mark) -> None:
        if self.view is None or self.cursor == len(self.listed):
            return
        count, row = len(self.listed), self.listed[self.cursor].record.row
        self._update(self.desk.mark(self._who, self.view.number, row, mark))
        self.cursor = self._unanswered_from(self.cursor + 1)
        if added := sum(one.mark is None for one in self.listed[count:]):
            self.message = f"Added {counted(added, 'neighbour')} of that match to the list."

    def move(self, steps: int) -> None:
        self.cursor = min(max(self.cursor + steps, 0), len(self.listed))
        self._is_warned = False

    def finish(self) -> None:
        """Whatever was on the screen and has no mark is another record."""
        if self.view is None:
            return
        blank = [one.record.row for one in self.view.listed if one.mark is None]
        if unseen := [row for row in blank if row not in self.seen]:
            self.cursor = [one.record.row for one in self.listed].index(unseen[0])
            self.message = f"Look at {counted(len(unseen), 'more record')} first, from here on."
            return
        if blank and not self._is_warned and all(one.mark != "y" for one in self.listed):
            self._is_warned = True
            self.message = "Nothing is marked the same. Press Enter again to record no matches."
            return
        view = self.desk.confirm(self._who, self.view.number, blank)
        if any(one.mark is None for one in view.listed):
            self._update(view)
            self.cursor, self.message = self._unanswered_from(0), "The list has grown meanwhile."
            return
        self._show(self.desk.next(self._who))
        if view.status == "disputed":
            self.message = (
                f"Saved, but {draws_named(sorted((view.number, *view.others)))} disagree, and "
                "count as skipped. Press g to reopen one."
            )

    def skip(self) -> None:
        if self.view is not None:
            self.desk.skip(self._who, self.view.number)
            self._show(self.desk.next(self._who))

    def undo(self) -> None:
        earlier, view = {one.record.row: one.mark for one in self.listed}, self.desk.undo(self._who)
        if self.view is None or view.number != self.view.number:
            self._show(view)
            return
        self._update(view)
        changed = (earlier.get(one.record.row) != one.mark for one in self.listed)
        self.cursor = next((at for at, is_changed in enumerate(changed) if is_changed), 0)

    def reopen(self, number: int) -> None:
        self._show(self.desk.open(self._who, number))

    def search(self, text: str) -> None:
        """Puts the records found at the cursor. They count only if they get a mark."""
        if self.view is None or not text:
            return
        listed = {one.record.row: one for one in self.listed}
        hits = {
            one.row: listed.get(one.row, ListedRecord(one, None))
            for one in self.desk.search(text)
            if one != self.view.drawn and not (one.row in listed and listed[one.row].mark == "y")
        }
        before = [one for one in self.listed[: self.cursor] if one.record.row not in hits]
        after = [one for one in self.listed[self.cursor :] if one.record.row not in hits]
        self.listed, self.cursor = [*before, *hits.values(), *after], len(before)
        self.message = f"Found {len(hits)} besides the matches, listed from the cursor on."

    @property
    def compared(self) -> ShownRecord | None:
        return self.listed[self.cursor].record if self.cursor < len(self.listed) else None

    def _show(self, view: DrawView | None) -> None:
        self.view, self.listed = view, list(view.listed) if view else []
        self.seen, self._is_warned = set(), False
        is_settled = view is not None and view.status in ("reviewed", "disputed")
        self.cursor = 0 if is_settled else self._unanswered_from(0)
        self.progress = self.desk.progress()

    def _update(self, view: DrawView) -> None:
        """Rows keep their places, and new ones go last."""
        fresh = {one.record.row: one for one in view.listed}
        was_listed = {one.record.row for one in self.view.listed} if self.view else set()
        kept = [
            fresh.pop(one.record.row, one)
            for one in self.listed
            if one.record.row in fresh or one.record.row not in was_listed
        ]
        self.view, self.listed, self._is_warned = view, [*kept, *fresh.values()], False
        self.progress = self.desk.progress()

    def _unanswered_from(self, start: int) -> int:
        """Answers that follow from others are passed over, so no pair is asked about twice."""
        rest = range(start, len(self.listed))
        return next((at for at in rest if self.listed[at].mark in (None, "?")), len(self.listed))
