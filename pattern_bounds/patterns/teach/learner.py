"""Answers in, at any pace; the groups and questions that follow from them out, a little later."""

import threading
import traceback
from collections import deque
from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.answers.read import JudgedPairs
from pattern_bounds.patterns.discover.linker import Linker
from pattern_bounds.patterns.teach.answer_file import Pair
from pattern_bounds.patterns.teach.groups import GroupIndex

# Enough for the quickest reviewer to go on with while a large table is learned.
QUESTIONS_AHEAD = 100
RECENT_STEPS = 20


@dataclass(frozen=True)
class LearnedSoFar:
    """What was learned after `step` changes. The last `recent` of them `regrouped` some rows."""

    step: int
    groups: GroupIndex
    questions: list[Pair]
    recent: int
    regrouped: int


class BackgroundLearner:
    """Answers that arrive while it learns are learned together, in the next round."""

    def __init__(self, linker: Linker, answers: JudgedPairs) -> None:
        self._linker, self._changed = linker, threading.Condition()
        self._earlier: deque[tuple[int, Ints]] = deque()
        self._answers, self.step, self._tried, self._is_stopped = answers, 0, 0, False
        self.problem: str | None = None
        self.latest = self._learn(answers, 0)
        self._thread = threading.Thread(target=self._keep_learning, daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return self._tried < self.step

    def give(self, answers: JudgedPairs) -> None:
        """Returns at once."""
        with self._changed:
            if answers is not self._answers:
                self._answers, self.step = answers, self.step + 1
                self._changed.notify_all()

    def caught_up(self) -> LearnedSoFar:
        """Waits until every answer given so far is learned."""
        with self._changed:
            step = self.step
            self._changed.wait_for(lambda: self._tried >= step or self._is_stopped)
        if self.latest.step < step:
            raise InputError(self.problem or "pbound is stopping.")
        return self.latest

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._changed.notify_all()
        self._thread.join()

    def _keep_learning(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.is_busy or self._is_stopped)
                if self._is_stopped:
                    return
                answers, step = self._answers, self.step
            try:
                self.latest, self.problem = self._learn(answers, step), None
            except Exception as error:  # the answers are saved, so the reviewer may go on
                traceback.print_exc()
                self.problem = f"The answers are saved, but learning failed: {error}"
            with self._changed:
                self._tried = step
                self._changed.notify_all()

    def _learn(self, answers: JudgedPairs, step: int) -> LearnedSoFar:
        grouping = self._linker.group(answers)
        left, right = grouping.questions(QUESTIONS_AHEAD)
        clusters, earlier = grouping.matching.clusters, self._earlier
        earlier.append((step, clusters))
        while len(earlier) > 1 and earlier[1][0] <= step - RECENT_STEPS:
            earlier.popleft()
        since, before = earlier[0]
        questions = list(zip(left.tolist(), right.tolist(), strict=True))
        return LearnedSoFar(
            step, GroupIndex(grouping), questions, step - since, regrouped(before, clusters)
        )


def regrouped(before: Ints, after: Ints) -> int:
    """How many rows have gained or lost a companion."""
    both = np.unique(before.astype(np.int64) << 32 | after, return_inverse=True)[1]
    old, new, kept = (np.bincount(labels)[labels] for labels in (before, after, both))
    return int(((kept != old) | (kept != new)).sum())
