import os
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import PackageNotFoundError
from itertools import count

import dask
import numpy as np
import psutil
import pytest
from distributed import LocalCluster

from boggle import InputError, load_words
from boggle.running.cluster import dask_executor
from boggle.running.executors import in_order, open_executor, worker_count
from boggle.survey import survey

WORDS = load_words("common")[::20]


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    )


def test_results_come_in_order_though_the_first_chunk_ends_last():
    second_done = threading.Event()
    chunks = [partial(second_done.wait, 60), second_done.set]
    with ThreadPoolExecutor(2) as pool:
        assert list(in_order(chunks, pool, at_once=2)) == [True, None]


def test_chunks_are_asked_for_only_as_they_are_needed():
    numbers = count()
    results = in_order((partial(abs, -number) for number in numbers), None, at_once=3)
    assert [next(results), next(results)] == [0, 1]
    results.close()
    assert next(numbers) == 4


def test_a_chunks_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_order([partial(divmod, 1, 0)], None, at_once=1))


def test_the_number_of_workers_is_the_one_asked_for():
    with open_executor(5) as five, open_executor() as default:
        assert (worker_count(five), worker_count(default)) == (5, os.cpu_count())


@contextmanager
def worker_process(cluster):
    options = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
    options += ["--dashboard-address", "127.0.0.1:0", cluster.scheduler_address]
    with psutil.Popen([sys.executable, "-m", "distributed.cli.dask_worker", *options]) as worker:
        try:
            cluster.wait_for_workers(2, timeout=120)
            yield worker
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.kill()


@pytest.mark.thorough
def test_a_survey_on_dask_survives_a_worker_that_is_killed_in_mid_run():
    expected, done = survey("duke4", 150_000, 1, WORDS), []

    def progress(boards):
        done.append(boards)
        if len(done) == 1:
            worker.kill()

    with (
        dask.config.set({"distributed.comm.timeouts.connect": "5s"}),  # the wait for the dead one
        local_cluster(1) as cluster,
        worker_process(cluster) as worker,
        dask_executor(cluster.scheduler_address, timeout=60) as executor,
    ):
        assert worker_count(executor) == 2
        found = survey("duke4", 150_000, 1, WORDS, executor=executor, progress=progress)
        assert len(cluster.scheduler.workers) == 1
    assert len(done) > 4  # more chunks than had been handed out before the kill
    assert np.array_equal(found.scores, expected.scores)
    assert (found.best_index, found.best_board) == (expected.best_index, expected.best_board)


@pytest.mark.thorough
def test_boggle_stats_gives_one_answer_with_and_without_a_scheduler(command):
    stats = ("stats", "--boards", 20_000, "--rng", "java", "--words", "common", "--json")
    with local_cluster(1) as cluster:
        on_dask = command(*stats, "--scheduler", cluster.scheduler_address)
    assert on_dask.status == 0
    assert on_dask.rows == command(*stats).rows


@pytest.mark.thorough
def test_a_scheduler_that_stops_in_mid_run_is_reported():
    with (
        local_cluster(1) as cluster,
        pytest.raises(InputError, match="dropped the work"),
        dask_executor(cluster.scheduler_address, timeout=2) as executor,
    ):
        survey("duke4", 10**7, 1, WORDS, executor=executor, progress=lambda _: cluster.close())


@pytest.mark.thorough
def test_a_scheduler_with_no_workers_is_reported():
    with (
        local_cluster(0) as cluster,
        pytest.raises(InputError, match="has no workers"),
        dask_executor(cluster.scheduler_address, timeout=2),
    ):
        pass


@pytest.mark.parametrize("installed", [None, "0.0.1"])
@pytest.mark.thorough
def test_a_cluster_without_this_version_is_reported(installed, monkeypatch):
    ours = threading.get_ident()

    def version(name):
        if threading.get_ident() == ours:
            return "1.0"
        if installed is None:
            raise PackageNotFoundError(name)
        return installed

    monkeypatch.setattr("boggle.running.cluster.version", version)
    with (
        local_cluster(1) as cluster,
        pytest.raises(InputError, match=r"install boggle-lab 1\.0"),
        dask_executor(cluster.scheduler_address),
    ):
        pass


@pytest.mark.thorough
def test_an_unreachable_scheduler_is_reported():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that nobody else can have it, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with (
            pytest.raises(InputError, match=f"cannot reach a Dask scheduler at '{address}'"),
            dask_executor(address, timeout=0.3),
        ):
            pass


@pytest.mark.parametrize("address", ["", " ", "tcp://127.0.0.1:port", "pigeon://127.0.0.1"])
@pytest.mark.thorough
def test_an_address_that_makes_no_sense_is_reported(address):
    with pytest.raises(InputError, match="scheduler"), dask_executor(address, timeout=0.3):
        pass


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:port", "pigeon://127.0.0.1", None])
@pytest.mark.thorough
def test_a_client_that_fails_to_start_leaves_no_thread_for_the_collector_to_stop(address):
    before = set(threading.enumerate())
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = address or f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(InputError) as failure, dask_executor(address, timeout=0.3):
            pass
    assert failure.value.__context__  # its traceback keeps the client from being collected
    assert "IO loop" not in {thread.name for thread in set(threading.enumerate()) - before}


@pytest.mark.parametrize("limit", ["--runs", "--seconds"])
@pytest.mark.thorough
def test_best_prints_its_best_board_when_the_scheduler_stops(limit, command, monkeypatch):
    shown = []

    def stop_the_scheduler(best):
        shown.append(best.score)
        cluster.close()

    monkeypatch.setattr("boggle.cli.best._progress", lambda: stop_the_scheduler)
    monkeypatch.setattr("boggle.running.executors.dask_executor", partial(dask_executor, timeout=2))
    with local_cluster(1) as cluster:
        search = ["best", "--size", "2x3", "--words", "common", "--json", limit, 10**6]
        done = command(*search, "--scheduler", cluster.scheduler_address)
    assert (done.status, done.rows[0]["interrupted"]) == (2, True)
    assert done.rows[0]["score"] == shown[-1] > 0
    assert "dropped the work" in done.err


def test_without_dask_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"boggle-lab\[dask\]"), dask_executor("unused"):
        pass
