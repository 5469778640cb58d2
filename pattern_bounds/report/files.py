"""Saves files: each whole or not at all, and never over an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pattern_bounds.errors import InputError

# A file's bytes, or their pieces if they are too many to hold at once.
Content = bytes | Iterable[bytes]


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
        if path.is_file() and any(_same_file(path, source) for source in inputs):
            raise InputError(f"{flag} {path} is also an input of this run. Name another file.")
    except OSError as error:
        raise _unwritable(path, error) from None


def _same_file(path: Path, source: Path | int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(source))  # noqa: PTH116 (may be a descriptor)
    except (OSError, ValueError):
        return False


def write_all(contents: Mapping[Path, Content]) -> None:
    """Every file is complete under a temporary name before any takes its place."""
    drafts: dict[Path, Path] = {}
    try:
        # Devices and pipes first: a closed pipe ends the process before it can remove a draft.
        for path in sorted(contents, key=_can_be_replaced):
            content = contents[path]
            pieces = [content] if isinstance(content, bytes) else content
            if not _can_be_replaced(path):
                with path.open("wb") as file:
                    file.writelines(pieces)
                continue
            drafts[path] = _real(path).with_name(f".pbound-{secrets.token_hex(8)}.tmp")
            with drafts[path].open("xb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, drafts[path])
        for path, draft in drafts.items():
            draft.replace(_real(path))
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def _can_be_replaced(path: Path) -> bool:
    """False for a device or a pipe, which a rename would destroy."""
    return path.is_file() or not path.exists()


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror}. Name a place that can be written.")
