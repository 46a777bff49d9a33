"""Hand chunks of work to threads, processes or a Dask cluster.

A chunk carries everything that it needs, and its result depends on nothing else. So it does not
matter how many workers there are, and a chunk whose worker is lost is simply run again.
"""

import json
import os
import threading
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version
from typing import TYPE_CHECKING, Any, Self, TypeVar

from boggle.errors import InputError
from boggle.rules import Rules
from boggle.wordlists import Words, as_words

if TYPE_CHECKING:
    from boggle.fast import Scorer

__all__ = ["open_executor"]

MAX_WORKERS = 1024

T = TypeVar("T")

_building = threading.Lock()


@dataclass(frozen=True)
class ScorerRecipe:
    """A word list and rules, packed small for travel. Each process builds its scorer once."""

    packed_words: bytes = field(repr=False)
    rules: Rules

    @classmethod
    def of(cls, words: Words, rules: Rules) -> Self:
        return cls(zlib.compress(json.dumps(as_words(words)).encode(), level=1), rules)

    def scorer(self) -> "Scorer":
        with _building:
            return _build(self)


@lru_cache(maxsize=2)
def _build(recipe: ScorerRecipe) -> "Scorer":
    from boggle.fast import Scorer  # slow to import, and only workers need it

    return Scorer(json.loads(zlib.decompress(recipe.packed_words)), recipe.rules, threads=1)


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
    """The Dask cluster at `scheduler`, or else `workers` threads: by default one for each core."""
    if scheduler is not None:
        if workers is not None:
            raise InputError("give a number of workers or a scheduler, not both")
        return dask_executor(scheduler)
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"there must be from 1 to {MAX_WORKERS:,} workers, not {workers:,}")
    return ThreadPoolExecutor(workers or worker_count(None))


@contextmanager
def dask_executor(address: str, timeout: float = 10) -> Iterator[Executor]:
    """An executor on the Dask scheduler at `address`. It and its workers need this package."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            'using a scheduler needs Dask, which is not installed: pip install "boggle-lab[dask]"'
        ) from None
    if not address.strip():  # given no address, Dask would start a cluster of its own
        raise InputError("the scheduler's address is empty: it looks like tcp://HOST:PORT")
    dask: Any = distributed  # it has few type annotations
    try:
        client = dask.Client(address, timeout=timeout, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=timeout)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address!r} has no workers") from None
        _require_this_package(client, address)
        executor = client.get_executor(pure=False)
        executor._max_workers = sum(client.nthreads().values())  # as the standard executors have
        try:
            yield executor
        except (CancelledError, dask.KilledWorker):
            raise InputError(f"the Dask scheduler at {address!r} dropped the work") from None


def _require_this_package(client: Any, address: str) -> None:
    """Another version might roll or score differently, and nobody would know."""
    ours = version("boggle-lab")
    try:
        on_workers = client.run(version, "boggle-lab").values()
        theirs = {client.run_on_scheduler(version, "boggle-lab"), *on_workers}
    except PackageNotFoundError:
        theirs = set()
    if theirs != {ours}:
        raise InputError(f"install boggle-lab {ours} on the scheduler {address!r} and its workers")
