"""uses.jsonl in, what this audit's reviews have been used for out, and back."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import USES
from pattern_bounds.patterns.audit.folder.journal import Journal
from pattern_bounds.patterns.audit.folder.lock import locked
from pattern_bounds.record import Record


class ReviewUse(Record):
    """The fingerprints of the clusterings that --later `tried`, or that a matcher `learned`."""

    tried: tuple[str, ...] = ()
    learned: bool = False


def read_uses(folder: Path) -> list[ReviewUse]:
    try:
        return [
            ReviewUse.model_validate_json(line) for _, line in Journal(folder / USES).new_lines()
        ]
    except ValidationError:
        raise InputError(f"{folder / USES} was edited or damaged. Put the original back.") from None


def add_use(folder: Path, use: ReviewUse) -> Sequence[ReviewUse]:
    """Returns the uses that came before it."""
    with locked(folder):
        earlier = read_uses(folder)
        if use not in earlier:
            Journal(folder / USES).append(use)
    return earlier
