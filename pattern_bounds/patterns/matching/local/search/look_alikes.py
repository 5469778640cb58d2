"""The records most like a few given ones, or like a line of text. Every record is compared."""

from collections.abc import Sequence

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.matching.local.search.best import highest
from pattern_bounds.patterns.matching.local.search.free_text import best_answers
from pattern_bounds.patterns.matching.local.search.likeness import Index, content_hashes
from pattern_bounds.patterns.matching.local.search.shortlist import closer_likeness, outstanding
from pattern_bounds.patterns.matching.local.search.space import space_of
from pattern_bounds.patterns.matching.local.search.text import text_columns
from pattern_bounds.progress import tracked
from pattern_bounds.threads import in_threads, slices

MOST_DRAWN_AT_ONCE = 32
PAIRS_AT_ONCE = 2**25
RECORDS_AT_ONCE = 8192
SHORTLIST = 1000
MOST_TIMES_USUAL = 5


class LookAlikes:
    """`texts` and `numbers` hold one array a column, with "" and NaN for an empty cell."""

    def __init__(self, texts: Sequence[Texts], numbers: Sequence[Floats] = ()) -> None:
        records = len([*texts, *numbers][0])
        self._columns, self._numbers = text_columns(texts), numbers
        self._by_content = np.argsort(content_hashes(self._columns, numbers, records))
        self._index = Index(self._columns, space_of(numbers, None, records))

    def of(self, drawn: Ints, usual: int = 12) -> list[Ints]:
        """For each drawn row the `usual` best others, and more where more are very alike."""
        drawn, most, found = np.asarray(drawn), MOST_TIMES_USUAL * usual, []
        at_once = min(1 + PAIRS_AT_ONCE // (1 + self._index.records), MOST_DRAWN_AT_ONCE)
        for part in tracked(slices(len(drawn), at_once), "Finding look-alikes"):
            shortlists = self._shortlists(drawn[part], max(SHORTLIST, most + 1))
            for row, shortlist in zip(drawn[part], shortlists, strict=True):
                found.append(self._chosen(row, shortlist[shortlist != row], usual))
        return found

    def find(self, text: str, most: int = 20) -> Ints:
        """The rows that best hold the words of the text; none if no word is near any."""
        return best_answers(text, self._index, self._columns, self._numbers, self._by_content)[
            :most
        ]

    def _shortlists(self, drawn: Ints, count: int) -> list[Ints]:
        index, asked = self._index, self._index.batch(drawn)
        likeness = np.empty((len(drawn), index.records), dtype=np.float32)

        def compare(part: slice) -> None:
            batch = index.batch(self._by_content[part])
            for place in range(len(drawn)):
                likeness[place, part] = index.likeness(asked[place : place + 1], batch)

        in_threads(compare, slices(index.records, RECORDS_AT_ONCE))
        return in_threads(lambda row: self._by_content[highest(row, count)], likeness)

    def _chosen(self, row: int, others: Ints, usual: int) -> Ints:
        if not len(others):
            return others
        likeness = closer_likeness(self._index, self._columns, row, others)
        order = np.argsort(-likeness, kind="stable")
        count = max(outstanding(likeness[order], strangers=1 + usual / 3), usual)
        return others[order[: min(count, MOST_TIMES_USUAL * usual)]]
