"""Run a student's code so that no accident in it stops the notebook.

This guards against mistakes, not against malice: the code runs in the student's own process.
"""

import gc
import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from types import CodeType, FrameType
from typing import Any, NoReturn

from boggle.running import watchdog
from boggle.running.tracers import LineCounter, tracing
from boggle.running.watchdog import OutOfTime, watch

MAX_SECONDS = 10.0  # of processor time, so that a busy machine fails nobody
MAX_BYTES = 500_000_000
MAX_PRINTED = 20_000  # characters kept
LINES_PER_SECOND = 2_000_000  # what a second is worth where nothing can interrupt the code
TOO_MANY_STEPS = "it took too many steps"
_WAITS = "it waits for ever on an empty queue"
_NOT_COUNTED = {__name__, watchdog.__name__, "queue", "threading", "abc", "collections.abc"}
_NOT_COUNTED |= {"boggle.tracing.work"}
_NOT_COUNTED |= {"_collections_abc", "importlib._bootstrap", "importlib._bootstrap_external"}


@dataclass
class Attempt:
    """How one call ended: with a value, with an error, or stopped for the reason given."""

    value: Any = None
    error: BaseException | None = None
    stopped: str = ""
    printed: str = ""
    lines: int = 0  # of Python that ran, if there was a budget
    called: dict[str, CodeType] = field(default_factory=dict)  # likewise, by their full names

    @property
    def finished(self) -> bool:
        return self.error is None and not self.stopped

    @property
    def blank(self) -> bool:
        """Is the code still the exercise's starter?"""
        return self.value is ... or isinstance(self.error, NotImplementedError)

    @property
    def costly(self) -> bool:
        """Did it take the clock or the memory limit to stop it?"""
        return self.stopped not in ("", TOO_MANY_STEPS, _WAITS)


class _Interruptions(threading.local):
    """What has broken into this thread's work. The lines that it runs are not the student's."""

    watchdog = collector = False


_interruptions = _Interruptions()
_counter: ContextVar[LineCounter | None] = ContextVar("counter", default=None)


class FirstLines(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop cannot flood the page."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


def attempt(
    call: Callable[[], object],
    *,
    lines: int | None = None,
    seconds: float | None = None,
    ignore: tuple[str, ...] = (),
    reached: set[Any] | None = None,
) -> Attempt:
    """Run `call()` within the limits, and within a budget of `lines` if one is given.

    A budget stops an endless loop sooner than the clock does, but slows the call down. Modules
    whose names start as in `ignore` spend none of it. The lines that do run are added to `reached`.
    """
    outcome, printed, seconds = Attempt(), FirstLines(), seconds or MAX_SECONDS
    if lines is None and not watchdog.HAS_THREADS:
        lines = int(seconds * LINES_PER_SECOND)
    limits = _limits(outcome, seconds) if watchdog.HAS_THREADS else nullcontext()
    # A limit or a full stack can strike inside a finaliser, which is nothing to report.
    report, sys.unraisablehook = sys.unraisablehook, id
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            with limits:
                if lines is None:
                    outcome.value = call()
                else:
                    outcome.value = _counted(call, lines, outcome, ignore, reached)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            if isinstance(error, OutOfTime) and not outcome.stopped:
                raise  # the caller's own limit
            outcome.error = error
        finally:
            sys.unraisablehook = report
    outcome.printed = printed.getvalue()
    if isinstance(sys.stdout, FirstLines):  # a page has room for it, and shows it
        sys.stdout.write(outcome.printed)
    if outcome.stopped:
        outcome.value = outcome.error = None  # let go of whatever the loop piled up
    return outcome


def completed(result: Any) -> Any:
    """A generator does its work only as it is read, so read it while the limits and clocks run."""
    return list(result) if isinstance(result, Iterator) else result


def spend(steps: int) -> None:
    """Take steps that are no lines from the budget of the running attempt, if it has one."""
    if counter := _counter.get():
        counter.used += steps
        if counter.used > counter.budget:
            counter.stop()


def _counted(
    call: Callable[[], object],
    budget: int,
    outcome: Attempt,
    ignore: tuple[str, ...],
    reached: set[Any] | None,
) -> object:
    def stop(reason: str = TOO_MANY_STEPS) -> NoReturn:
        outcome.stopped = outcome.stopped or reason
        raise OutOfTime

    def is_free(frame: FrameType) -> bool:
        if _interruptions.watchdog or own.collector:
            return True
        module = str(frame.f_globals.get("__name__"))
        if module == "queue" and frame.f_code.co_name == "get":
            given = frame.f_locals
            if given.get("block") and given.get("timeout") is None and given["self"].empty():
                stop(_WAITS)
        # What a library does to print, lock or import is not the student's work.
        if module in _NOT_COUNTED or module.startswith(ignore):
            return True
        outcome.called[f"{module}.{frame.f_code.co_qualname}"] = frame.f_code
        return False

    # Other libraries have callbacks too, so one of ours runs before them and one after.
    def before_collection(_phase: str, _details: object) -> None:
        own.collector = True

    def after_collection(phase: str, _details: object) -> None:
        own.collector = phase == "start"

    counter = LineCounter(budget, stop, is_free, reached)
    own = _Interruptions()  # the callbacks of an outer call, or of one cut short, cannot touch this
    _interruptions.watchdog = False  # a stop may have left it set
    gc.callbacks[:] = [before_collection, *gc.callbacks, after_collection]
    token = _counter.set(counter)
    try:
        with tracing(counter.on_call):
            return call()
    finally:
        _counter.reset(token)
        outcome.lines = counter.used
        gc.callbacks.remove(before_collection)
        gc.callbacks.remove(after_collection)


@contextmanager
def _limits(outcome: Attempt, seconds: float) -> Iterator[None]:
    """The clock stops for a collection, which in a large process can take longer than the limit."""
    memory, cpu, wall = _memory(), time.process_time(), time.monotonic()
    paused: float | None = None

    def on_collection(phase: str, _details: object) -> None:
        nonlocal cpu, paused
        now = time.process_time()
        cpu, paused = cpu + now - (paused or now), now if phase == "start" else None

    def overdue() -> str:
        earlier, _interruptions.watchdog = _interruptions.watchdog, True
        grown = _memory() - memory
        _interruptions.watchdog = earlier
        if grown > MAX_BYTES:
            outcome.stopped = "it kept taking more memory"
        elif max((paused or time.process_time()) - cpu, (time.monotonic() - wall) / 6) > seconds:
            outcome.stopped = outcome.stopped or "it ran for too long"
        return outcome.stopped

    gc.callbacks.append(on_collection)
    try:
        with watch(overdue):
            yield
    finally:
        gc.callbacks.remove(on_collection)


def _memory() -> int:
    """Bytes in use."""
    return int(_process(os.getpid()).memory_info().rss)


@cache
def _process(pid: int) -> Any:
    import psutil  # a browser has none, and never asks

    return psutil.Process(pid)
