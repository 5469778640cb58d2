"""A path in, an audit's folder out: made whole or not at all, and opened wherever it is."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.plan import AuditPlan, Origin, read_plan
from pattern_bounds.patterns.audit.folder.store import Store
from pattern_bounds.report.files import check_outputs

PLAN, STORE, WORKSHEET, ANSWERS = "plan.json", "records.zip", "worksheet.csv", "answers.jsonl"
USES = "uses.jsonl"
TEXT_SUFFIXES = {".csv", ".tsv", ".txt"}
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
# Excel's lock files, and the hidden ones of macOS, LibreOffice and text editors.
NOT_DOCUMENTS = ("~$", ".")


@dataclass(frozen=True)
class Folder:
    path: Path
    plan: AuditPlan
    store: Store

    @classmethod
    def open(cls, where: Any) -> Self:
        if not isinstance(where, str | os.PathLike):
            raise InputError("Give the path of the folder that the draw wrote.")
        path = Path(os.path.expanduser(where))  # noqa: PTH111 (never raises)
        plan = read_plan(path / PLAN)
        return cls(path, plan, Store(path / STORE, plan))

    def worksheets(self) -> list[Path]:
        """The worksheet, and the copies that Excel or several reviewers have saved beside it."""
        return sorted(path for path in self.path.iterdir() if _is_worksheet(path.name))

    def other_tables(self) -> list[str]:
        """The names of those that are not read, though a reviewer may have saved them."""
        names = (path.name for path in self.path.iterdir())
        return sorted(name for name in names if _is_table(name) and not _is_worksheet(name))

    def places_of(self, origin: Origin) -> tuple[Path, Path]:
        """Where a file of the draw was, and where it is if it moved with the folder."""
        return Path(origin.path), self.path / origin.beside

    def refuse_to_overwrite(self, outputs: Mapping[str, Path | None]) -> None:
        inputs = [path for origin in self.plan.origins.values() for path in self.places_of(origin)]
        for flag, path in outputs.items():
            if path is None:
                continue
            check_outputs({flag: path}, inputs)
            real = Path(os.path.realpath(path))
            ours = real.name.lower() in (PLAN, STORE, ANSWERS, USES) or _is_worksheet(real.name)
            if ours and real.parent == Path(os.path.realpath(self.path)):
                raise InputError(f"{flag} {path} is a file of the audit itself. Name another.")


def _is_table(name: str) -> bool:
    has_suffix = Path(name).suffix.lower() in TEXT_SUFFIXES | WORKBOOK_SUFFIXES
    return has_suffix and not name.startswith(NOT_DOCUMENTS)


def _is_worksheet(name: str) -> bool:
    return _is_table(name) and "worksheet" in name.lower()


def check_new(path: Path) -> None:
    if str(path) == "-":
        raise InputError("--into needs a folder. Name a new one.")
    if os.path.lexists(path):
        raise InputError(
            f"--into {path} exists, and a draw never writes over a review. Name a new folder, or "
            "extend an open-ended audit with --more."
        )


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A folder to fill, which takes its name only once it is complete."""
    draft = path.parent / f".pbound-{secrets.token_hex(8)}.tmp"
    try:
        draft.mkdir(parents=True)
        yield draft
        check_new(path)
        draft.rename(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Name a place that can be written."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
