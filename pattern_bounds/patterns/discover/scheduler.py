"""The address of --scheduler in, workers on Dask's `distributed` out."""

import logging
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.matching.workers import THREADS, Workers
from pattern_bounds.reading.context import shown
from pattern_bounds.threads import Done, cores, slices

LOCAL, LOOPBACK = "local", "127.0.0.1"
SECONDS_TO_ANSWER, SECONDS_FOR_A_WORKER = 10, 120
PARTS_A_TASK, TASKS_A_THREAD = 6, 4
MOST_LOSSES = 3
# By Dask's default, Linux is handed back every temporary array, which triples the time.
MALLOC = {"MALLOC_TRIM_THRESHOLD_": 2**28, "MALLOC_MMAP_THRESHOLD_": 2**25}


def check_dask(address: str | None) -> None:
    if address is not None and find_spec("distributed") is None:
        raise InputError(
            "--scheduler needs Dask. Install pattern-bounds with its extra `dask`: in a clone, "
            "pip install '.[dask]'."
        )


@contextmanager
def workers_at(address: str | None) -> Iterator[Workers]:
    """With no address, this machine's threads."""
    if address is None:
        yield THREADS
        return
    from distributed import Client

    with ExitStack() as stack:
        target = stack.enter_context(local_cluster(cores())) if address == LOCAL else address
        try:
            client = Client(target, timeout=SECONDS_TO_ANSWER, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler {shown(address)}: no Dask scheduler answers there. Give an address "
                "such as tcp://HOST:8786, or 'local'."
            ) from error
        yield DaskWorkers(stack.enter_context(client))


def local_cluster(workers: int) -> Any:
    """Processes of one thread each, which no other machine can reach."""
    from distributed import LocalCluster

    # The workers inherit these. Dask passes its own default in the same way.
    for name, value in MALLOC.items():
        os.environ.setdefault(name, str(value))
    return LocalCluster(
        host=LOOPBACK,
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=0,
        silence_logs=logging.CRITICAL,
        dashboard_address=None,
        # Without a dashboard the scheduler still serves its health, by default on port 8787.
        scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0"},
    )


class DaskWorkers(Workers):
    """Dask places the tasks, and runs a lost worker's again. Data that it loses is sent again."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._shared, self._sent = None, None
        # The workers of a cluster elsewhere may be reachable only through its scheduler.
        self._is_here = client.cluster is not None
        self._wait()
        try:
            releases = set(client.run(_release).values())
        except Exception:  # whatever a worker raised as it imported this module
            releases = {None}
        if releases - {_release()}:
            raise InputError(
                f"--scheduler: not every worker has pattern-bounds {_release()}. Install it there."
            )

    def map(
        self, work: Callable[..., Done], shared: object, parts: Sequence[object], *settings: object
    ) -> Iterator[Done]:
        from distributed import KilledWorker

        tasks = deque(parts[some] for some in slices(len(parts), PARTS_A_TASK))
        for _ in range(MOST_LOSSES + 1):
            try:
                yield from self._results(work, shared, settings, tasks)
                return
            except (CancelledError, KilledWorker, OSError):
                self._sent = None
                self._wait()
        raise InputError(
            "--scheduler: the cluster keeps losing its workers. See their logs; they may need "
            "more memory."
        )

    def _results(
        self, work: Callable[..., Done], shared: Any, settings: object, tasks: deque[Any]
    ) -> Iterator[Done]:
        """A task leaves `tasks` once its results are here. Only a few are under way at a time."""
        if not tasks:
            return
        client = self._client
        if self._sent is None or self._shared is not shared:
            self._shared, self._sent = shared, self._send(shared)
        arguments, running = (work, self._sent, self._send(settings)), deque[Any]()
        while tasks:
            room = min(len(tasks), TASKS_A_THREAD * max(sum(client.nthreads().values()), 1))
            while len(running) < room:
                running.append(client.submit(_each, *arguments, tasks[len(running)], pure=False))
            results = running.popleft().result()
            tasks.popleft()
            yield from results

    def _send(self, data: object) -> Any:
        parcels = [_Parcel(data)]
        return self._client.scatter(parcels, broadcast=True, direct=self._is_here, hash=False)[0]

    def _wait(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except OSError as error:
            raise InputError(
                "--scheduler: the cluster has no worker, or no longer answers. Start some workers."
            ) from error


class _Parcel:
    """Dask would take a bare tuple apart."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _each(
    work: Callable[..., Done], shared: _Parcel, settings: _Parcel, parts: Sequence[object]
) -> list[Done]:
    return [work(shared.content, *settings.content, part) for part in parts]


def _release() -> str:
    """It also imports the work's code, so that a missing library shows at once."""
    import_module("pattern_bounds.patterns.matching.search.candidates")
    return version("pattern-bounds")
