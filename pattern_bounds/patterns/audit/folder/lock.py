"""A folder in, the sole right to change its files out, against every thread and process."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pattern_bounds.errors import InputError

LOCK = ".lock"
SECONDS_TO_WAIT = 60


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases it however the process ends."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / LOCK).acquire(SECONDS_TO_WAIT, 0.005))
        except Timeout:
            raise InputError(
                f"Another pbound has kept {folder} locked for {SECONDS_TO_WAIT} s. Let it finish "
                "or end it, and try again."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write in {folder}: {error.strerror}. Make room, or make it writable."
            ) from None
        yield
