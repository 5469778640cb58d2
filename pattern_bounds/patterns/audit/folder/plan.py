"""The settings and the sample of a draw in, plan.json out, and back."""

import hashlib
import json
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import ValidationError

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.result import AuditedRecords, Chosen
from pattern_bounds.patterns.audit.settings import AuditSettings
from pattern_bounds.record import Record

FORMAT: Final = 2


class Origin(Record):
    """A file that the draw read. `beside` is its path as seen from the folder."""

    path: str
    beside: str
    sha256: str


class Draw(Record):
    """Records are counted from 0, in the order of the data.

    `suggested` are in the worksheet's order. `cut` is how many of them came from a cluster that
    was too large to list whole, and None if there was no such cluster.

    Format 2 adds the rest. `chance` is the record's of being drawn. The worksheet leaves out those
    `asked_before`, as an earlier draw has the same pair. The last `follow_ups` of the suggestions
    are neighbours of the `followed` matches.
    """

    record: int
    suggested: tuple[int, ...]
    cut: int | None = None
    chance: float | None = None
    asked_before: tuple[int, ...] = ()
    followed: tuple[int, ...] = ()
    follow_ups: int = 0

    @property
    def first_list(self) -> tuple[int, ...]:
        return self.suggested[: len(self.suggested) - self.follow_ups]

    @property
    def shown(self) -> tuple[int, ...]:
        return self.record, *self.suggested


class AuditPlan(Record):
    format: Literal[1, 2]
    config: AuditSettings
    data: AuditedRecords
    origins: dict[str, Origin]
    id_column: str
    source_column: str | None
    features: tuple[str, ...]
    groups: tuple[tuple[str, ...], ...]  # of columns, as records.zip keeps them
    candidates: tuple[Chosen, ...]
    against: str | None
    against_is_column: bool = True  # of the data, and not of --against-file
    fingerprint: str
    draws: tuple[Draw, ...]

    @property
    def places(self) -> int:
        """K: the candidates, and the places reserved for later ones."""
        return len(self.candidates) + self.config.reserve

    @property
    def key_columns(self) -> list[str]:
        return [column for column in (self.id_column, self.source_column) if column is not None]


def plan_bytes(plan: AuditPlan) -> bytes:
    """A line for each field and for each draw, sealed with a checksum."""
    saved = plan.model_dump(mode="json")
    saved["draws"] = [one.model_dump(mode="json", exclude_defaults=True) for one in plan.draws]
    saved["checksum"] = _checksum(saved)
    draws = ",\n".join(f"  {json.dumps(draw)}" for draw in saved.pop("draws"))
    fields = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in saved.items())
    return f'{{\n{fields} "draws": [\n{draws}\n ]\n}}\n'.encode()


def read_plan(path: Path) -> AuditPlan:
    damaged = InputError(
        f"{path} was edited or damaged after the draw, and the bounds hold only for the sample as "
        "it was drawn. Put the original back."
    )
    try:
        saved = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(
            f"There is no {path}. Name the folder that 'pbound audit draw --into' wrote."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Name an audit's folder.") from None
    except (ValueError, RecursionError):
        raise damaged from None
    if not isinstance(saved, dict):
        raise damaged
    if isinstance(version := saved.get("format"), int) and version > FORMAT:
        raise InputError(f"{path} was written by a later pbound, in format {version}. Upgrade.")
    if saved.pop("checksum", None) != _checksum(saved):
        raise damaged
    try:
        return AuditPlan.model_validate(saved)
    except ValidationError:
        raise damaged from None


def _checksum(saved: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(saved, sort_keys=True).encode()).hexdigest()
