"""Sessions in; the draw that each has claimed out, so that no two reviewers get the same one.

A claim is only a courtesy: no answer and no bound depends on it. It ends with its process, or when
its session has been idle for a while.
"""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

CLAIMS = ".claims"
IDLE_SECONDS = 600


class Claims:
    """Each process keeps its own in a file, beside a lock that shows it is alive.

    Call every method with the folder's lock held.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / CLAIMS / f"{secrets.token_hex(8)}.json"
        self._alive = FileLock(self._path.with_suffix(".lock"), thread_local=False)
        self._own: dict[str, tuple[int, float]] = {}

    def of(self, session: str) -> int | None:
        return self._own[session][0] if session in self._own else None

    def of_others(self, session: str) -> set[int]:
        claims = [claim for name, claim in self._own.items() if name != session]
        for path in set(self._path.parent.glob("*.json")) - {self._path}:
            with suppress(OSError, ValueError):
                claims += _if_alive(path)
        return {draw for draw, since in claims if time.time() - since < IDLE_SECONDS}

    def take(self, session: str, draw: int | None) -> None:
        self._own.pop(session, None)
        if draw is not None:
            self._own[session] = draw, time.time()
        # On a full disk it is the answer that must fail aloud.
        with suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)
            if not self._alive.is_locked:
                self._alive.acquire(timeout=0)
            self._path.write_text(json.dumps(list(self._own.values())), encoding="ascii")

    def close(self) -> None:
        self._own.clear()
        self._alive.release()
        with suppress(OSError):
            _remove(self._path)
            self._path.parent.rmdir()


def _if_alive(path: Path) -> list[tuple[int, float]]:
    try:
        with FileLock(path.with_suffix(".lock"), timeout=0):
            pass
    except Timeout:
        return [(draw, since) for draw, since in json.loads(path.read_bytes())]
    _remove(path)
    return []


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_suffix(".lock").unlink(missing_ok=True)
