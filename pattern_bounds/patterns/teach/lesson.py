"""A reviewer's answers in; each saved at once, and the next question out, with no wait."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.linker import Grouping, Linker
from pattern_bounds.patterns.teach import edits
from pattern_bounds.patterns.teach.answer_file import AnswerFile, Pair, PairMarks
from pattern_bounds.patterns.teach.learner import BackgroundLearner


@dataclass(frozen=True)
class LessonStep:
    """One thing that can be undone. `asked` is its question, if it answered one."""

    number: int
    mark: str
    before: PairMarks
    asked: Pair | None


class Lesson:
    """Any thread may call it. Doing a thing twice is doing it once."""

    def __init__(self, linker: Linker, file: AnswerFile) -> None:
        self.linker, self.file = linker, file
        self.learner = BackgroundLearner(linker, file.judged)
        self._lock, self._numbers = threading.RLock(), count(1)
        self._steps: list[LessonStep] = []
        self._showing: Pair | None = None
        # The learner's step at which each row was last answered about.
        self._touched: dict[int, int] = {}

    @property
    def last_step(self) -> LessonStep | None:
        return next(reversed(self._steps), None)

    def question(self) -> Pair | None:
        """It stays the same until it is answered. None if there is none, for now or for good."""
        with self._lock:
            if self._showing is None:
                learned = self.learner.latest
                marks = self.file.marks(learned.questions)
                # An answer that is not yet learned may have settled these records' other pairs.
                settling = {row for row, step in self._touched.items() if step > learned.step}
                fresh = (p for p in marks if marks[p] is None and settling.isdisjoint(p))
                self._showing = next(fresh, None)
            return self._showing

    def answer(self, left: int, right: int, mark: str) -> None:
        if left == right:
            raise InputError("That is one record twice.")
        if mark == "y":
            edits.check_may_join([left, right], self.linker)
        self._record([(left, right)], mark)

    def split(self, leaving: Sequence[int], members: Sequence[int]) -> None:
        self._record(edits.splitting(leaving, members), "n")

    def join(self, first: Sequence[int], second: Sequence[int]) -> None:
        with self._lock:
            self._record(edits.joining(first, second, self.linker, self.file.judged), "y")

    def undo(self, number: int) -> LessonStep | None:
        """Takes back the last step, if it is still the one that has this number."""
        with self._lock:
            if (step := self.last_step) is None or step.number != number:
                return None
            self._save(step.before)
            self._showing = step.asked or self._showing
            return self._steps.pop()

    def finished(self) -> Grouping:
        """What `discover` makes of the file as it is now. Only this waits for learning."""
        with self._lock:
            self.file.refresh()
            self.learner.give(self.file.judged)
        return self.learner.caught_up().groups.grouping

    def _record(self, pairs: Iterable[Pair], mark: str) -> None:
        with self._lock:
            self.file.refresh()
            marks = self.file.marks(pairs)
            before = {pair: old for pair, old in marks.items() if old != mark}
            if before:
                self._save(dict.fromkeys(before, mark))
            showing = self._showing
            is_answered = showing is not None and (showing in marks or showing[::-1] in marks)
            if before:
                asked = showing if is_answered and len(marks) == 1 else None
                self._steps.append(LessonStep(next(self._numbers), mark, before, asked))
            if is_answered or any(row in (showing or ()) for pair in before for row in pair):
                self._showing = None

    def _save(self, marks: PairMarks) -> None:
        try:
            self.file.refresh()
            self.file.save(marks)
        finally:
            self.learner.give(self.file.judged)
        self._touched |= {row: self.learner.step for pair in marks for row in pair}
