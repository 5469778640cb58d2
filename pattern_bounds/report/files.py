"""Paths and bytes in, files out: all of them whole or none, and never over an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from pattern_bounds.errors import InputError

# A file's bytes, or their pieces if they are too many to hold at once.
Content = bytes | Iterable[bytes]
# Complete files under temporary names, by the paths that they are to take.
Drafts = dict[Path, Path]

_waiting: ContextVar[Drafts | None] = ContextVar("waiting", default=None)


def check_outputs(outputs: Mapping[str, Path], inputs: Sequence[Path | int]) -> None:
    """`outputs` are keyed by their flags. `inputs` are paths or open file descriptors."""
    flags: dict[Path, str] = {}
    for flag, path in outputs.items():
        _check_target(flag, path, inputs)
        if (first := flags.setdefault(_real(path), flag)) != flag:
            raise InputError(f"{first} and {flag} both name {path}. Give two files.")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _check_target(flag: str, path: Path, inputs: Sequence[Path | int]) -> None:
    if str(path) == "-":
        raise InputError(f"{flag} needs a file. For a report on standard output, use --json.")
    try:
        if path.is_dir():
            raise InputError(f"{flag} {path} is a folder. Name a file in it.")
        if not _real(path).parent.is_dir():
            raise InputError(f"{flag} {path} is in a folder that does not exist. Create it first.")
        if path.is_file() and any(same_file(path, source) for source in inputs):
            raise InputError(f"{flag} {path} is also an input of this run. Name another file.")
    except OSError as error:
        raise _unwritable(path, error) from None


def same_file(path: Path, source: Path | int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(source))  # noqa: PTH116 (may be a descriptor)
    except (OSError, ValueError):
        return False


def write_all(contents: Mapping[Path, Content]) -> None:
    """Every file is complete under a temporary name before any takes its place."""
    with together():
        write_with_report(contents)


@contextmanager
def together() -> Iterator[None]:
    """What `write_with_report` is given inside takes its place at the end, or not at all."""
    drafts: Drafts = {}
    token = _waiting.set(drafts)
    try:
        yield
        for path, draft in drafts.items():
            try:
                draft.replace(_real(path))
            except OSError as error:
                raise _unwritable(path, error) from None
    finally:
        _waiting.reset(token)
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def write_with_report(contents: Mapping[Path, Content]) -> None:
    """As `write_all`, but during a command the files wait for all its others, such as -o."""
    if (drafts := _waiting.get()) is None:
        write_all(contents)
        return
    # Devices and pipes first: a closed pipe ends the process before it can remove a draft.
    for path in sorted(contents, key=_can_be_replaced):
        content = contents[path]
        try:
            _draft(path, [content] if isinstance(content, bytes) else content, drafts)
        except OSError as error:
            raise _unwritable(path, error) from None


def _draft(path: Path, pieces: Iterable[bytes], drafts: Drafts) -> None:
    if not _can_be_replaced(path):
        with path.open("wb") as file:
            file.writelines(pieces)
        return
    drafts[path] = _real(path).with_name(f".pbound-{secrets.token_hex(8)}.tmp")
    with drafts[path].open("xb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, drafts[path])


def _can_be_replaced(path: Path) -> bool:
    """False for a device or a pipe, which a rename would destroy."""
    return path.is_file() or not path.exists()


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror}. Name a place that can be written.")
