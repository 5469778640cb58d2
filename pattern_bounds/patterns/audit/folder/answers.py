"""answers.jsonl in, each draw's latest answer from the terminal or the browser out, and back."""

from collections import defaultdict
from pathlib import Path

from pydantic import ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.journal import Journal
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.record import Record


class Answer(Record):
    """All that has been said of one draw. Records are counted from 0, as in the plan.

    `added` were listed besides the plan's suggestions, as neighbours of the `followed` matches or
    by a search. `replaces` names the worksheets' reviews that this took over and carried on.
    `session` is None in format 1, and `undoes` is the number of an earlier line.
    """

    draw: int
    record: int
    same: tuple[int, ...] = ()
    different: tuple[int, ...] = ()
    unsure: tuple[int, ...] = ()
    done: bool = False
    skipped: bool = False
    added: tuple[int, ...] = ()
    followed: tuple[int, ...] = ()
    replaces: tuple[str, ...] = ()
    reviewer: str | None = None
    session: str | None = None
    undoes: int | None = None


class AnswerLog:
    """Lines are only added, and a draw's last one counts."""

    def __init__(self, path: Path) -> None:
        self.journal = Journal(path)
        self.latest: dict[int, Answer] = {}
        # By line: the answer, and the one that it followed in its draw.
        self.steps: dict[int, tuple[Answer, Answer | None]] = {}
        # By session: the lines that it may undo, oldest first.
        self.undoable: dict[str | None, list[int]] = defaultdict(list)

    def read_on(self, plan: AuditPlan) -> None:
        for number, line in self.journal.new_lines():
            answer = _parsed(line, plan)
            if answer is None:
                raise InputError(
                    f"{self.journal.path}, line {number}: this is no answer to a draw of this "
                    "audit. Put the original file back, or remove the line."
                )
            self.steps[number] = answer, self.latest.get(answer.draw)
            self.latest[answer.draw] = answer
            own = self.undoable[answer.session]
            if answer.undoes is None:
                own.append(number)
            else:
                del own[-1:]


def _parsed(line: bytes, plan: AuditPlan) -> Answer | None:
    try:
        answer = Answer.model_validate_json(line)
    except ValidationError:
        return None
    rows = (*answer.same, *answer.different, *answer.unsure, *answer.added, *answer.followed)
    if not (
        1 <= answer.draw <= len(plan.draws)
        and (draw := plan.draws[answer.draw - 1]).record == answer.record
        and all(0 <= row < plan.data.rows for row in rows)
    ):
        return None
    if answer.session is None and answer.done:
        # In format 1, a finished draw rejected every suggestion that it did not confirm.
        different = {*answer.different, *draw.first_list} - set(answer.same)
        return answer.model_copy(update={"different": tuple(sorted(different))})
    return answer
