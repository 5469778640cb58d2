"""A folder that others are changing in, its reviews as they stand now out."""

from pathlib import Path

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit.folder.answers import Answer, AnswerLog
from pattern_bounds.patterns.audit.folder.directory import ANSWERS, PLAN, Folder
from pattern_bounds.patterns.audit.folder.marks import Marks
from pattern_bounds.patterns.audit.folder.plan import read_plan
from pattern_bounds.patterns.audit.folder.reviews import all_marks, digest, gathered
from pattern_bounds.patterns.audit.inference.components import JoinedReviews
from pattern_bounds.patterns.audit.review.view import Mark, marks_of


class ReviewState:
    """Reads again only what has changed. `problem` says why the worksheets' marks may be old."""

    def __init__(self, folder: Folder, reading: FileOptions) -> None:
        self.folder, self._reading = folder, reading
        self.log = AnswerLog(folder.path / ANSWERS)
        self._stamps = self._files()
        self._sheets: list[Marks] = all_marks(folder, reading)
        self.problem: str | None = None
        self.log.read_on(folder.plan)
        self.reviews = self._joined()

    def refresh(self) -> None:
        folder, steps, stamps = self.folder, len(self.log.steps), self._files()
        if changed := stamps != self._stamps:
            self.folder = Folder(folder.path, read_plan(folder.path / PLAN), folder.store)
            self._stamps, self.problem = stamps, None
            try:
                self._sheets = all_marks(self.folder, self._reading)
            except InputError as error:
                # Somebody else's slip in a worksheet must not stop this review.
                self.problem = str(error)
        self.log.read_on(self.folder.plan)
        if changed or len(self.log.steps) > steps:
            self.reviews = self._joined()

    def answer(self, number: int) -> Answer:
        """The draw's answer, with the worksheets' marks taken over. Where they differ, it is ?."""
        draws = self.folder.plan.draws
        if not 1 <= number <= len(draws):
            raise InputError(f"The draws go from 1 to {len(draws):,}.")
        record = draws[number - 1].record
        answer = self.log.latest.get(number, Answer(draw=number, record=record))
        marks, done, replaces = marks_of(answer), answer.done, set(answer.replaces)
        added = dict.fromkeys(answer.added)
        for review in (
            one for sheet in self._sheets for one in sheet.reviews if one.draw == number
        ):
            if digest(review) in answer.replaces:
                continue
            replaces.add(digest(review))
            done |= review.done
            added |= dict.fromkeys(
                row for row in review.listed if row not in draws[number - 1].suggested
            )
            said: dict[int, Mark] = dict.fromkeys(review.different, "n")
            said |= dict.fromkeys(review.same, "y") | dict.fromkeys(review.unsure, "?")  # type: ignore[arg-type]
            marks |= {
                row: mark if marks.get(row, mark) == mark else "?" for row, mark in said.items()
            }
        done &= marks.pop(record, None) is None
        update = {"done": done, "added": tuple(added), "replaces": tuple(sorted(replaces))}
        return with_marks(answer, marks).model_copy(update=update)

    def _joined(self) -> JoinedReviews:
        return JoinedReviews(gathered(self.folder.plan, self._sheets, self.log.latest))

    def _files(self) -> list[tuple[Path, int, int] | None]:
        return [_stamp(path) for path in (self.folder.path / PLAN, *self.folder.worksheets())]


def _stamp(path: Path) -> tuple[Path, int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None  # A spreadsheet removes a file for a moment as it saves.
    return path, found.st_mtime_ns, found.st_size


def with_marks(answer: Answer, marks: dict[int, Mark]) -> Answer:
    fields = {"same": "y", "different": "n", "unsure": "?"}
    return answer.model_copy(
        update={
            name: tuple(sorted(row for row in marks if marks[row] == mark))
            for name, mark in fields.items()
        }
    )
