"""answers.jsonl: the terminal's answers. Lines are only added, and a draw's last one counts."""

import os
from pathlib import Path

from pydantic import ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.record import Record


class Answer(Record):
    """All that has been said of one draw. Records are counted from 0, as in the plan."""

    draw: int
    record: int
    same: tuple[int, ...] = ()
    different: tuple[int, ...] = ()
    done: bool = False


def read_answers(path: Path, plan: AuditPlan) -> dict[int, Answer]:
    try:
        lines = path.read_bytes().splitlines()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Make it readable.") from None
    answers = {}
    for number, line in enumerate(lines, 1):
        # A line that a crash or a full disk cut short was never confirmed as saved.
        if not line.rstrip().endswith(b"}"):
            continue
        try:
            answer = Answer.model_validate_json(line)
        except ValidationError:
            answer = None
        if answer is None or not _belongs(answer, plan):
            raise InputError(
                f"{path}, line {number}: this is no answer to a draw of this audit. Put the "
                "original file back, or remove the line."
            )
        answers[answer.draw] = answer
    return answers


def _belongs(answer: Answer, plan: AuditPlan) -> bool:
    return (
        1 <= answer.draw <= len(plan.draws)
        and plan.draws[answer.draw - 1].record == answer.record
        and all(0 <= row < plan.data.rows for row in (*answer.same, *answer.different))
    )


def save_answer(path: Path, answer: Answer) -> None:
    try:
        with path.open("a+b") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
            fresh_line = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(fresh_line + answer.model_dump_json().encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. The earlier answers are saved; make room or "
            "make it writable, and go on."
        ) from None
