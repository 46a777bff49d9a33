"""A real Dask cluster on loopback, whose workers are processes."""

import os

import psutil
import pytest
from distributed import Client, LocalCluster

from boggle.best import find_best
from boggle.running.cluster import dask_executor

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def cluster():
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        yield cluster


def test_the_command_gives_the_same_answer_on_a_cluster(cluster, command):
    search = ["best", "--size", "2x3", "--words", "common", "--runs", 4, "--json"]
    here, there = command(*search), command(*search, "--scheduler", cluster.scheduler_address)
    assert (there.status, there.rows[0]["runs"]) == (0, 4)
    assert there.rows == here.rows


def test_a_run_that_learns_is_the_same_on_a_cluster(cluster):
    with dask_executor(cluster.scheduler_address) as executor:
        there = find_best(2, 2, "common", runs=1, method="combine", executor=executor)
    assert there == find_best(2, 2, "common", runs=1, method="combine")


def test_killing_a_worker_in_mid_search_changes_nothing(cluster):
    killed = []

    def kill_one_that_is_busy(best):
        busy = [worker for worker, chunks in client.processing().items() if chunks]
        if busy and not killed:
            killed.append(best.runs)
            psutil.Process(pids[busy[0]]).kill()

    with Client(cluster, set_as_default=False) as client:
        pids = client.run(os.getpid)
        with dask_executor(cluster.scheduler_address) as executor:
            options = {"executor": executor, "progress": kill_one_that_is_busy}
            best = find_best(3, 4, "common", runs=8, **options)
    assert len(killed) == 1
    assert best == find_best(3, 4, "common", runs=8)
