"""`forbid=` sees what an answer uses, under any name, and charges nobody else's use to it."""

import cProfile
import sys

import pytest

from boggle import InputError
from boggle.classroom import Exercise, check
from boggle.running import watchdog
from boggle.running.cells import run_source
from tests.classroom import solutions as s

PRELUDE = """
import heapq, builtins, functools, itertools, queue, statistics
from collections import Counter
from boggle.classroom import Exercise

def by_hand(items):
    left = list(items)
    return [left.pop(left.index(min(left))) for _ in items]
"""


def feedback(forbid, source, **options):
    """Of the answer `f`, from a key that has been sealed and opened."""
    scope = {"__name__": "__main__"}
    run_source(PRELUDE, scope)
    more = "".join(f", {name}={value}" for name, value in options.items())
    key = f"Exercise('Sort', reference=sorted, examples=[[2, 1], [3, 1, 2]], forbid={forbid}{more})"
    opened = run_source(run_source(key, scope).source(), scope)
    run_source(source, scope)
    return opened.check(scope["f"])


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("sorted", "f = sorted"),
        ("sorted", "f = lambda x: sorted(x)"),
        ("sorted", "alias = sorted\nf = lambda x: alias(x)"),
        ("sorted", "f = lambda x: getattr(builtins, 'sor' + 'ted')(x)"),
        ("sorted", "f = lambda x: next(map(sorted, [x]))"),
        ("sorted", "def f(x, g=sorted): return next(map(g, [x]))"),
        ("sorted", "f = functools.partial(sorted, reverse=False)"),
        ("sorted", "g = functools.partial(sorted)\nf = lambda x: g(x)"),
        ("sorted", "def g(x): yield from sorted(x)\nf = lambda x: g(x)"),
        ("sorted", "class F:\n def __call__(self, x): return sorted(x)\nf = F()"),
        ("sorted", "f = lambda x: by_hand(x) if len(x) < 3 else sorted(x)"),
        ("list.sort", "f = lambda x: x.sort() or x"),
        ("list.sort", "f = lambda x: list(map(list.sort, [x])) and x"),
        ("list.sort", "class L(list): pass\ndef f(x):\n x = L(x); x.sort(); return x"),
        ("heapq", "f = lambda x: heapq.nsmallest(9, x)"),
        ("heapq", "def f(x):\n from heapq import heapify as h\n h(x)\n return by_hand(x)"),
        ("heapq.heappush", "f = lambda x: queue.PriorityQueue().put(1) or by_hand(x)"),
        ("set", "f = lambda x: by_hand(set(x))"),
        ("set", "f = lambda x: by_hand({*x})"),
        ("itertools", "f = lambda x: min(itertools.permutations(x))"),
        ("collections.Counter", "f = lambda x: by_hand(Counter(x))"),
        ("networkx", "def f(x):\n import networkx\n return by_hand(networkx.empty_graph(x))"),
        (
            "boggle.graphs.components",
            "from boggle.graphs import is_connected\nf = lambda x: is_connected({1: {}})",
        ),
    ],
)
def test_a_use_is_seen_however_it_is_reached(name, source):
    said = feedback([name], source)
    assert (said.verdict, said.fraction) == ("Not yet", 0)
    assert f"Your code uses {name}" in repr(said)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("sorted", "def sorted(x): return by_hand(x)\nf = lambda x: sorted(x)"),
        ("sorted", "f = lambda x: by_hand(x) if x else sorted(x)"),
        ("sorted", "f = lambda x: statistics.median(x) and by_hand(x)"),
        ("list.sort", "class A:\n def sort(self, x): return by_hand(x)\nf = A().sort"),
        ("list.sort", "f = sorted"),
        ("heapq.heappush", "f = lambda x: heapq.heapify(x) or by_hand(x)"),
        ("max", "def f(x):\n for _ in range(60_000): pass\n print(x)\n return by_hand(x)"),
        ("networkx", "def f(x):\n import networkx\n return by_hand(x)"),
    ],
)
def test_an_honest_answer_is_not_caught(name, source):
    assert feedback([name], source).fraction == 1


def test_the_way_that_it_was_reached_is_named():
    said = feedback(["heapq"], "f = lambda x: queue.PriorityQueue().put(1)")
    assert "heapq (through Queue.put), which this exercise does not allow" in repr(said)


def test_the_key_may_use_what_it_forbids():
    options = {
        "run": "lambda f, x: f(sorted(x)[::-1], lambda y: sorted(y)[0]) if f is not sorted else x",
        "judge": "lambda got, x: got == sorted(x)",
    }
    assert feedback(["sorted"], "f = lambda x, least: least(x) and by_hand(x)", **options).passed
    assert not feedback(["sorted"], "f = lambda x, least: sorted(x)", **options).passed


def test_a_function_of_the_notebook_is_told_from_the_students_own():
    assert "uses by_hand" in repr(feedback("[by_hand]", "f = lambda x: by_hand(x)"))
    assert feedback("[by_hand]", "def by_hand(items): return sorted(items)\nf = by_hand").passed


def test_it_holds_where_the_judge_calls_a_check():
    key = Exercise("By scanning", judge=lambda code: check("dijkstra", code), forbid=["heapq"])
    assert [key.check(f).fraction for f in (s.heap_dijkstra, s.scanning_dijkstra)] == [0, 1]


def test_watching_costs_no_steps_and_works_without_threads(monkeypatch):
    monkeypatch.setattr(watchdog, "HAS_THREADS", False)
    least = next(
        n for n in range(1, 40) if feedback([], "f = by_hand", max_steps=f"lambda x: {n}").passed
    )
    assert feedback(["sorted"], "f = by_hand", max_steps=f"lambda x: {least}").passed
    assert not feedback(["sorted"], "f = lambda x: sorted(x)").passed


def test_a_profiler_goes_on_afterwards():
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        said = feedback(["sorted"], "f = lambda x: sorted(x)")
        afterwards()
    assert "uses sorted" in repr(said)
    assert afterwards.__code__ in [entry.code for entry in profile.getstats()]

    sys.setprofile(listener := lambda *event: None)
    try:
        assert not feedback(["sorted"], "f = lambda x: sorted(x)")
        assert sys.getprofile() is listener
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("name", ["sortd", "heapq.push", "math.pi", "", "two words", 3])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(InputError, match=f"Sort: cannot forbid {name!r}"):
        Exercise("Sort", reference=sorted, examples=[[1]], forbid=[name])


def test_a_value_has_no_code_to_watch():
    with pytest.raises(InputError, match="needs code"):
        Exercise("A number", answer=3, forbid=["sum"])
