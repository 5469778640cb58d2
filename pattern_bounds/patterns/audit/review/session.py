"""A review in progress: where the reviewer is, and what each key does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Floats
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.answers import Answer, read_answers, save_answer
from pattern_bounds.patterns.audit.folder.directory import ANSWERS, Folder
from pattern_bounds.patterns.audit.folder.marks import Marks
from pattern_bounds.patterns.audit.folder.named_records import as_number, with_ids_like
from pattern_bounds.patterns.audit.folder.reviews import (
    Review,
    gathered,
    sample_of,
    true_clusters,
)
from pattern_bounds.patterns.audit.inference.design import chances
from pattern_bounds.patterns.audit.inference.evidence import Evidence
from pattern_bounds.patterns.audit.inference.intervals import interval
from pattern_bounds.patterns.audit.result import Interval
from pattern_bounds.patterns.audit.review.suggestions import text_search
from pattern_bounds.patterns.matching.local.search.look_alikes import LookAlikes
from pattern_bounds.stats.limits import LIMITS

SEARCH_RESULTS = 10
CANDIDATES_WATCHED = 3


@dataclass(frozen=True)
class Place:
    """`draw` is None once every draw has been seen. `cursor` may be one past the `listed` rows."""

    draw: int | None
    listed: tuple[int, ...] = ()
    cursor: int = 0


class Session:
    def __init__(self, folder: Folder, sheets: Sequence[Marks], start: int | None) -> None:
        self.folder, self._sheets = folder, sheets
        self._answers = read_answers(folder.path / ANSWERS, folder.plan)
        self._history: list[tuple[Place, Answer]] = []
        self.message = ""
        self._take_stock()
        self.place = self._first_open_after(0)
        if start is not None:
            self.reopen(start)

    @property
    def answer(self) -> Answer:
        number = self.place.draw
        assert number is not None
        blank = Answer(draw=number, record=self.folder.plan.draws[number - 1].record)
        return self._answers.get(number, blank)

    def mark(self, same: bool) -> None:
        place = self.place
        if place.cursor == len(place.listed):
            return
        answer, row = self.answer, place.listed[place.cursor]
        marks = {True: set(answer.same) - {row}, False: set(answer.different) - {row}}
        marks[same].add(row)
        yes, no = tuple(sorted(marks[True])), tuple(sorted(marks[False]))
        self._save(Answer(draw=answer.draw, record=answer.record, same=yes, different=no))
        self.move(1)

    def move(self, steps: int) -> None:
        place = self.place
        cursor = min(max(place.cursor + steps, 0), len(place.listed))
        self.place = Place(place.draw, place.listed, cursor)

    def finish(self) -> None:
        """Whatever is not marked the same is another record."""
        if self.place.draw is None:
            return
        answer = self.answer.model_copy(update={"done": True})
        [review] = gathered([], {answer.draw: answer})
        true_clusters([review], self.folder)
        for other in self._reviews:
            if other.draw != answer.draw and other.cluster & review.cluster:
                true_clusters([other, review], self.folder)
        self._save(answer)
        self.place = self._first_open_after(answer.draw)

    def skip(self) -> None:
        if self.place.draw is not None:
            self._history.append((self.place, self.answer))
            self.place = self._first_open_after(self.place.draw)

    def undo(self) -> None:
        if not self._history:
            raise InputError("Nothing to undo. Press g to reopen an earlier draw.")
        place, answer = self._history[-1]
        self._write(answer)
        self.place = place
        self._history.pop()

    def reopen(self, number: int) -> None:
        if not 1 <= number <= len(self.folder.plan.draws):
            raise InputError(f"The draws go from 1 to {len(self.folder.plan.draws):,}.")
        for marks in self._sheets:
            if number in marks.done:
                raise InputError(f"Draw {number} was answered in {marks.name}. Change it there.")
        self.place = self._opened(number)

    def search(self, text: str) -> None:
        """Puts the records found, by id or by text, at the cursor."""
        place, plan = self.place, self.folder.plan
        if place.draw is None or not text:
            return
        found = [
            row
            for hits in with_ids_like({as_number(text)}, self.folder).values()
            for row, _, _ in hits
        ]
        if plan.features:
            found += self._search.find(text, most=SEARCH_RESULTS).tolist()
        settled = {self.answer.record, *self.answer.same}
        hits = dict.fromkeys(row for row in found if row not in settled)
        before = [row for row in place.listed[: place.cursor] if row not in hits]
        after = [row for row in place.listed[place.cursor :] if row not in hits]
        self._history.append((place, self.answer))
        self.place = Place(place.draw, (*before, *hits, *after), len(before))
        self.message = (
            f"Found {len(hits)} besides the matches, listed from the cursor on. u drops them."
        )

    def _save(self, answer: Answer) -> None:
        earlier = self.answer
        self._write(answer)
        self._history.append((self.place, earlier))

    def _write(self, answer: Answer) -> None:
        save_answer(self.folder.path / ANSWERS, answer)
        earlier = self._answers.get(answer.draw)
        self._answers[answer.draw] = answer
        if answer.done or (earlier is not None and earlier.done):
            self._take_stock()

    def _first_open_after(self, number: int) -> Place:
        draws = self.folder.plan.draws
        later = range(number + 1, len(draws) + 1)
        found = next((n for n in later if draws[n - 1].record not in self._known), None)
        return Place(None) if found is None else self._opened(found)

    def _opened(self, number: int) -> Place:
        draw, answer = self.folder.plan.draws[number - 1], self._answers.get(number)
        same, answered = (answer.same, {*answer.same, *answer.different}) if answer else ((), set())
        # What other draws have tied to this cluster, so that a contradiction can be settled here.
        others = ({other.record, *other.same} for other in self._answers.values())
        tied = [row for rows in others if rows & {draw.record, *same} for row in sorted(rows)]
        listed = tuple(row for row in dict.fromkeys((*draw.suggested, *tied)) if row != draw.record)
        unanswered = (at for at, row in enumerate(listed) if row not in answered)
        return Place(number, listed, 0 if answer and answer.done else next(unanswered, len(listed)))

    def _take_stock(self) -> None:
        plan, config = self.folder.plan, self.folder.plan.config
        self._reviews = gathered(self._sheets, self._answers)
        self.bounds: dict[str, tuple[Interval, Interval]] = {}
        try:
            self._known: dict[int, Review] = true_clusters(self._reviews, self.folder)
        except InputError as error:
            self._known = {row: review for review in self._reviews for row in review.cluster}
            self.message = str(error)
        else:
            sample = sample_of(self._reviews, self._known, plan)
            evidence = Evidence(sample, self._chance, LIMITS[config.limit], config.max_size)
            candidates = self.folder.store.clusterings[0]
            level = config.delta / plan.places
            for at in np.linspace(0, len(candidates) - 1, min(len(candidates), CANDIDATES_WATCHED)):
                ratios = evidence.metrics(candidates[int(at)])
                precision, recall = (
                    ratios[f"{config.metric}_{m}"] for m in ("precision", "recall")
                )
                self.bounds[candidates[int(at)].name] = (
                    interval(precision, level),
                    interval(recall, level),
                )
        self.reviewed = sum(draw.record in self._known for draw in plan.draws)

    @cached_property
    def _chance(self) -> Floats:
        return chances(*self.folder.store.clusterings)

    @cached_property
    def _search(self) -> LookAlikes:
        return text_search(self.folder.store, self.folder.plan.features)
