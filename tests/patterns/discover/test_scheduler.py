import os
import socket
from pathlib import Path

import psutil
import pytest

from pattern_bounds.patterns.discover import scheduler
from pattern_bounds.patterns.matching.features import comparisons
from pattern_bounds.patterns.matching.search import candidates

OLD = Path(__file__).parents[2] / "saved" / "model" / "1" / "people.json"
FLAGS = ("discover", "new.csv", "--model")


@pytest.fixture(scope="module")
def cluster():
    with scheduler.local_cluster(2) as started:
        yield started


def test_a_local_cluster_listens_on_the_loopback_only(cluster):
    processes = [os.getpid(), *(nanny.pid for nanny in cluster.workers.values())]
    sockets = [one for pid in processes for one in psutil.Process(pid).net_connections()]
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
    assert cluster.scheduler_spec["options"]["dashboard"] is False


@pytest.mark.parametrize("large", [0, 10**6])
def test_a_cluster_gives_the_same_rows(pbound, model, new, cluster, monkeypatch, large):
    monkeypatch.setattr(candidates, "LARGE", large)
    before = cluster.scheduler.n_tasks
    there = pbound(*FLAGS, model, "--scheduler", cluster.scheduler_address)
    assert cluster.scheduler.n_tasks >= before + 2
    assert (there.status, there.out) == (0, pbound(*FLAGS, model).out)


def test_an_address_that_does_not_answer_is_refused(pbound, model, new, monkeypatch):
    monkeypatch.setattr(scheduler, "SECONDS_TO_ANSWER", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{silent.getsockname()[1]}", "odd://127.0.0.1"):
            status, _, err = pbound(*FLAGS, model, "--scheduler", address, "--into", "a.csv")
            assert (status, "no Dask scheduler answers" in " ".join(err.split())) == (2, True)
    assert not Path("a.csv").exists()


def test_workers_of_another_release_are_refused(pbound, model, new, cluster, monkeypatch):
    monkeypatch.setattr(scheduler, "version", lambda name: "0.0")
    assert "not every worker" in pbound(*FLAGS, model, "--scheduler", cluster.scheduler_address).err


def test_without_dask_or_with_an_old_model_it_is_refused(pbound, model, new, monkeypatch):
    assert "one machine" in " ".join(pbound(*FLAGS, OLD, "--scheduler", "local").err.split())
    monkeypatch.setattr(scheduler, "find_spec", lambda name: None)
    assert "needs Dask" in pbound(*FLAGS, model, "--scheduler", "local").err


@pytest.mark.parametrize("loss", ["data", "worker"])
def test_a_loss_midway_changes_nothing(pbound, model, new, cluster, monkeypatch, loss):
    expected, results, lost = pbound(*FLAGS, model).out, scheduler.DaskWorkers.map, []

    def interrupted(self, work, shared, parts, *settings):
        for done, result in enumerate(results(self, work, shared, parts, *settings)):
            if done == 1 and work is comparisons.Comparer._levels:
                lost.append(len(parts) - done)
                if loss == "worker":
                    psutil.Process(cluster.workers[0].pid).kill()
                else:
                    self._sent.cancel(force=True)
            yield result

    monkeypatch.setattr(scheduler.DaskWorkers, "map", interrupted)
    monkeypatch.setattr(scheduler, "PARTS_A_TASK", 1)
    monkeypatch.setattr(scheduler, "TASKS_A_THREAD", 1)
    monkeypatch.setattr(comparisons, "TERMS_AT_ONCE", 2**14)
    assert pbound(*FLAGS, model, "--scheduler", cluster.scheduler_address).out == expected
    assert lost[0] > 8
