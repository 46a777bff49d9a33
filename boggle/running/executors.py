"""Hand chunks of work to threads, processes or a Dask cluster.

A chunk carries everything that it needs, and its result depends on nothing else. So it does not
matter how many workers there are, and a chunk whose worker is lost is simply run again.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar

from boggle.errors import InputError
from boggle.running.cluster import dask_executor

MAX_WORKERS = 1024

T = TypeVar("T")


def worker_count(executor: Executor | None) -> int:
    """How many chunks can run at once. Executors have no public way to say."""
    return getattr(executor, "_max_workers", None) or os.cpu_count() or 1


def in_order(
    chunks: Iterable[Callable[[], T]], executor: Executor | None, at_once: int
) -> Generator[T, None, None]:
    """The result of each chunk, in order. With no executor, they run on a thread for each core.

    Unlike `Executor.map`, this asks for a chunk only when fewer than `at_once` are unreported.
    """
    pending: deque[Future[T]] = deque()
    with ExitStack() as stack:
        executor = executor or stack.enter_context(ThreadPoolExecutor(worker_count(None)))
        try:
            for chunk in chunks:
                pending.append(executor.submit(chunk))
                if len(pending) >= at_once:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


def open_executor(
    workers: int | None = None, scheduler: str | None = None
) -> AbstractContextManager[Executor]:
    """The Dask cluster at `scheduler`, or else `workers` threads: by default one for each core.

    >>> from boggle.survey import survey
    >>> with open_executor(workers=2) as executor:
    ...     survey("duke4", 1000, 1, "common", executor=executor).best_score
    352
    """
    if scheduler is not None:
        if workers is not None:
            raise InputError("give a number of workers or a scheduler, not both")
        return dask_executor(scheduler)
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"there must be from 1 to {MAX_WORKERS:,} workers, not {workers:,}")
    return ThreadPoolExecutor(workers or worker_count(None))
