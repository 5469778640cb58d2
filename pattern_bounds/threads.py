"""Shares work among the cores. NumPy releases the interpreter's lock while it computes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Part = TypeVar("Part")
Done = TypeVar("Done")

# Each thread holds its part's temporary arrays.
MOST_THREADS = 16
# For passes over a whole table, whose parts are large.
FOR_TABLES = 4


def cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(allowed) or os.cpu_count() or 1, MOST_THREADS)


def in_threads(
    work: Callable[[Part], Done], parts: Iterable[Part], most: int = MOST_THREADS
) -> list[Done]:
    return list(as_ready(work, parts, most))


def as_ready(
    work: Callable[[Part], Done], parts: Iterable[Part], most: int = MOST_THREADS
) -> Iterator[Done]:
    """The results in order. None is held once it has been taken."""
    parts = list(parts)
    if (count := min(len(parts), cores(), most)) <= 1:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(count) as pool:
        yield from pool.map(work, parts)


def as_made(work: Callable[[Part], Done], parts: Iterable[Part], most: int) -> Iterator[Done]:
    """The results in order. This thread makes the next part while `most` are being worked on."""
    with ThreadPoolExecutor(most) as pool:
        running: deque[Future[Done]] = deque()
        for part in parts:
            running.append(pool.submit(work, part))
            if len(running) > most:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def slices(count: int, size: int) -> list[slice]:
    size = max(size, 1)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
