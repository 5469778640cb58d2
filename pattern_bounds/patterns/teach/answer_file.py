"""Marks for pairs of rows in, a file of answers out, which holds each before the call returns."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from pattern_bounds.arrays import Texts
from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.data.verdicts import UNSURE
from pattern_bounds.patterns.discover.answers.questions import SIDES, save_answers, shown_columns
from pattern_bounds.patterns.discover.answers.read import JudgedPairs
from pattern_bounds.patterns.discover.linker import Linker
from pattern_bounds.reading.load import read_table

Pair = tuple[int, int]
# None takes an answer back.
PairMarks = Mapping[Pair, str | None]
VERDICTS = {"y": 1.0, "n": 0.0, "?": UNSURE}
MARKS = {verdict: mark for mark, verdict in VERDICTS.items()}


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Each save rewrites the file, so a second writer could drop an answer."""
    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0)
    if not real.parent.is_dir():
        raise InputError(f"--answers {path} is in a folder that does not exist. Create it first.")
    try:
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another teach keeps its answers in {path}. Open the address that it printed, or "
            "name another file with --answers."
        ) from None
    except OSError as error:
        raise InputError(
            f"Cannot write beside {path}: {error.strerror}. Name another place with --answers."
        ) from None
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def check_same_records(path: Path, linker: Linker) -> None:
    """A file that was found, and not named, may be about another table with the same ids."""
    if not path.exists() or not len((judged := linker.read_answers([path])).left):
        return
    theirs, records = read_table(path, ReadingOptions(), role="answers"), linker.records
    agreeing = []
    for name, column in shown_columns(records).items():
        found = filter(None, (theirs.find(name + side) for side in SIDES))
        cells = {cell for one in found for cell in theirs.text(one)}
        agreeing += [cell in cells for cell in records.table.text(column, judged.left) if cell]
    if 2 * sum(agreeing) < len(agreeing):
        raise InputError(
            f"{path} seems to hold answers about other records. Name a new file with --answers, "
            "or name that one if it is right."
        )


class AnswerFile:
    """`judged` is what `discover --answers` would read from it."""

    def __init__(self, path: Path, linker: Linker) -> None:
        self.path, self._linker = path, linker
        self.judged = linker.read_answers([path] if path.exists() else [])
        self._held: dict[str, Texts] | None = None
        self._seen: tuple[int, int] | None = None
        # Now, so that a file which cannot take an answer is refused before any is given.
        self._write([], None)

    def marks(self, pairs: Iterable[Pair]) -> dict[Pair, str | None]:
        """A pair with conflicting lines has no one mark, and any new one settles it."""
        known: dict[Pair, str | None] = {}
        judged = self.judged
        for *pair, verdict in zip(
            judged.left.tolist(), judged.right.tolist(), judged.verdicts.tolist(), strict=True
        ):
            known[pair[0], pair[1]] = None if tuple(pair) in known else MARKS[verdict]
        return {pair: known.get((min(pair), max(pair))) for pair in pairs}

    def save(self, marks: PairMarks) -> None:
        for mark in dict.fromkeys(marks.values()):
            self._write([pair for pair in marks if marks[pair] == mark], mark)

    def refresh(self) -> None:
        """Takes in what another program has saved meanwhile."""
        if (stamp := self._stamp()) not in (self._seen, None):
            self.judged, self._seen = self._linker.read_answers([self.path]), stamp
            self._held = None

    def _write(self, pairs: list[Pair], mark: str | None) -> None:
        left, right = np.sort(np.array(pairs, dtype=np.int64).reshape(-1, 2)).T
        self._held = save_answers(self.path, self._linker.records, left, right, mark, self._held)
        self._seen = self._stamp()
        old, new = self.judged, JudgedPairs(left, right, np.zeros(len(left)))
        lines = np.c_[old.left, old.right, old.verdicts][~new.lists(old.left, old.right)]
        if mark is not None:
            lines = np.r_[lines, np.c_[left, right, new.verdicts + VERDICTS[mark]]]
        lines = np.unique(lines, axis=0)
        left, right = lines[:, :2].astype(np.int64).T
        self.judged = replace(old, left=left, right=right, verdicts=lines[:, 2])

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size
        return None
