"""Shows long loops as bars on a terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pattern_bounds.progress import watcher

QUIET_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import Progress

    bars = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)

    def watch(steps: Sequence[Any], description: str) -> Iterator[Any]:
        started = time.monotonic()
        task = None
        try:
            for done, step in enumerate(steps):
                if task is None and time.monotonic() - started > QUIET_SECONDS:
                    bars.start()
                    task = bars.add_task(description, total=len(steps))
                if task is not None:
                    bars.update(task, completed=done)
                yield step
        finally:
            if task is not None:
                bars.remove_task(task)
                # A server may now run for hours, and prints lines of its own.
                if not bars.tasks:
                    bars.stop()

    token = watcher.set(watch)
    try:
        yield
    finally:
        watcher.reset(token)
        if bars.live.is_started:
            bars.stop()
