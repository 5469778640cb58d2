"""A reviewer's answers, as the matcher takes them: pairs of rows, each the same or not."""

from dataclasses import dataclass

import numpy as np

from pattern_bounds.arrays import Bools, Ints


@dataclass(frozen=True)
class PairAnswers:
    """A pair may come twice, either way round, and answers may conflict."""

    left: Ints
    right: Ints
    same: Bools

    @classmethod
    def none(cls) -> "PairAnswers":
        return cls(np.zeros(0, dtype=int), np.zeros(0, dtype=int), np.zeros(0, dtype=bool))

    def __len__(self) -> int:
        return len(self.same)

    def __getitem__(self, which: Ints | Bools) -> "PairAnswers":
        return PairAnswers(self.left[which], self.right[which], self.same[which])
