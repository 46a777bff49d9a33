import gc
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from boggle.running import attempts, watchdog
from boggle.running.attempts import TOO_MANY_STEPS, attempt
from boggle.tracing import count_steps, line_budget


class Cycle:
    def __init__(self):
        self.me = self

    def __del__(self):
        self.me = None


def test_the_watchdog_spends_none_of_the_budget():
    assert attempt(lambda: time.sleep(0.05), lines=1000).lines == 1


def test_another_librarys_collection_callback_spends_none_of_the_budget():
    phases = []

    def note(phase, _details):
        phases.append(phase)

    gc.callbacks.append(note)
    try:
        assert attempt(lambda: gc.collect(), lines=1000).lines == 1
    finally:
        gc.callbacks.remove(note)
    assert set(phases) == {"start", "stop"}


def test_a_slow_collection_is_not_charged_to_the_code(monkeypatch):
    now = SimpleNamespace(cpu=1)

    class Garbage:
        def __del__(self):
            now.cpu += 100

    def collect():
        litter = Garbage()
        litter.itself = litter
        del litter
        gc.collect()
        time.sleep(0.05)  # for the watchdog to look

    clocks = SimpleNamespace(process_time=lambda: now.cpu, monotonic=lambda: 0)
    monkeypatch.setattr(attempts, "time", clocks)
    assert attempt(collect, seconds=1).finished and now.cpu == 101


def test_a_callback_that_follows_those_of_an_outer_attempt_spends_none_of_the_budget():
    def inner():
        gc.callbacks.append(note := lambda _phase, _details: None)
        try:
            return attempt(lambda: gc.collect(), lines=1000).lines
        finally:
            gc.callbacks.remove(note)

    assert attempt(inner, lines=10_000).value == 1


def test_finalisers_that_a_collection_runs_spend_none_of_the_budget():
    held = [Cycle()]
    assert attempt(lambda: (held.clear(), gc.collect()), lines=1000).lines == 1


def test_a_loop_that_fills_the_memory_is_stopped(monkeypatch):
    def hoard():
        kept = []
        for _ in range(300):
            kept.append(b"x" * 1_000_000)
            time.sleep(0.001)

    monkeypatch.setattr(attempts, "MAX_BYTES", 20_000_000)
    assert attempt(hoard).stopped == "it kept taking more memory"


def test_without_threads_a_limit_of_time_is_one_of_lines(monkeypatch):
    def spin():
        while True:
            pass

    monkeypatch.setattr(watchdog, "HAS_THREADS", False)
    monkeypatch.setitem(sys.modules, "psutil", None)
    assert attempt(spin, seconds=0.01).stopped == TOO_MANY_STEPS


@pytest.fixture
def wrapped_settrace(monkeypatch):
    def wrapper(tracer, settrace=sys.settrace):
        print("do not call this", file=sys.stderr)  # step: warn
        settrace(tracer)
        return None

    monkeypatch.setattr(sys, "settrace", wrapper)


def test_a_wrapper_of_settrace_is_no_part_of_the_code_that_is_traced(wrapped_settrace):
    earlier = sys.gettrace()
    outcome = attempt(lambda: 7, lines=1)
    assert (outcome.value, outcome.lines, outcome.printed) == (7, 1, "")
    assert count_steps(lambda: 7) == (7, {})
    with line_budget(0):
        pass
    assert sys.gettrace() is earlier


WITH_DEBUGPY = """
import sys
import debugpy._vendored.force_pydevd, pydevd_tracing
from boggle.running.attempts import attempt

pydevd_tracing.replace_sys_set_trace_func()
outcome = attempt(lambda: print("mine"), lines=1000)
assert (outcome.lines, outcome.printed) == (1, "mine\\n"), outcome
"""


def test_debugpy_spends_none_of_the_budget_and_prints_nothing_as_the_student():
    subprocess.run([sys.executable, "-c", WITH_DEBUGPY], check=True)
