"""Right code is never called wrong, and code that can be read is always judged."""

import subprocess
import sys
from collections import Counter, deque
from heapq import heappop, heappush

import pytest

from boggle.classroom import Exercise, check
from boggle.running.cells import run_source
from tests.classroom import solutions as s
from tests.classroom.checks import programs as p
from tests.classroom.checks.planting import notes_of, planted


def with_count(graph, source):
    return (*s.queue_bfs(graph, source), len(graph))


def records(graph, source):
    dist, prev = s.queue_bfs(graph, source)
    return {v: {"steps": dist.get(v), "before": prev.get(v)} for v in graph}


def report(graph, start):
    return {"source": start, "distances": s.heap_dijkstra(graph, start)[0]}


def courses(count, needs):
    """Each pair is (course, prerequisite)."""
    waiting = Counter(course for course, _ in needs)
    order = [course for course in range(count) if not waiting[course]]
    for done in order:
        for course in (course for course, before in needs if before == done):
            waiting[course] -= 1
            order += [course] * (not waiting[course])
    return order


def from_record(data, start):
    dist, todo = {start: 0}, deque([start])
    while todo:
        here = todo.popleft()
        for a, b in data["edges"]:
            if a == here and b not in dist:
                dist[b] = dist[a] + 1
                todo.append(b)
    return dist


def reaches(graph, start, goal):
    return goal in s.queue_bfs(graph, start)[0]


def visited(graph, start):
    return set(p.stack_dfs(graph, start))


def announces(graph, start):
    dist, prev = s.heap_dijkstra(graph, start)
    for v in dist:
        print(f"{v} costs {dist[v]}, by way of {prev[v]}")


V = 5
PAIRS = "[(u, v) for u in graph for v in graph[u]]"


def fixed_size(adj, start):
    dist, queue = [None] * V, [start]
    dist[start] = 0
    for u in queue:
        for v in adj[u]:
            if dist[v] is None:
                dist[v] = dist[u] + 1
                queue.append(v)
    return dist


ORDER = []


def leaves_order(graph):
    ORDER[:] = p.kahn(graph)


class Agenda:
    def __init__(self):
        self.entries = []

    def add(self, task, priority):
        heappush(self.entries, (priority, task))

    def poll(self):
        return heappop(self.entries)[1]


class Clubs:
    def __init__(self, items):
        self.sets = p.Merging(items)

    def marry(self, a, b):
        self.sets.union(a, b)

    def head(self, item):
        return self.sets.find(item)


class Shelf:
    def __init__(self):
        self.books = set()

    def knows(self, word):
        return word in self.books


def flat(letters, width, word):
    return p.exists([letters[i : i + width] for i in range(0, len(letters), width)], word)


def checked_wrapper(kind, code, *fillings):
    feedback = check(kind, code)
    assert (feedback.unread, feedback.passed, feedback.fraction) == (True, False, 0), feedback
    wrapper = feedback.notes[-1].text
    assert wrapper.count("\n") == 2
    assert wrapper.count("...") == len(fillings)
    for filling in fillings:
        wrapper = wrapper.replace("...", filling, 1)
    run_source(wrapper, scope := dict(globals()))
    return check(kind, scope.get("readable") or scope["Readable"])


@pytest.mark.parametrize(
    ("kind", "code"),
    [("bfs", with_count), ("bfs", records), ("dijkstra", report), ("topological-order", courses)],
)
def test_a_wrapper_that_takes_a_part_of_the_result_works_as_it_is_shown(kind, code):
    assert checked_wrapper(kind, code).fraction == 1


@pytest.mark.parametrize(
    ("kind", "code", "first", "second"),
    [
        (
            "bfs",
            from_record,
            f"{{'edges': {PAIRS}}}, source",
            "result",
        ),
        ("finder", flat, "board.faces, board.cols, word", "result"),
        ("heap", Agenda, "self.add(key, key)", "return self.poll()"),
        ("union-find", Clubs, "self.marry(a, b)", "return self.head(item)"),
        ("lexicon", Shelf, "self.books.add(word)", "return self.knows(word)"),
    ],
)
def test_any_other_wrapper_works_once_its_gaps_are_filled(kind, code, first, second):
    feedback = checked_wrapper(kind, code, first, second)
    if code is flat:  # which knows nothing of Qu
        assert next(part.summary for part in feedback.parts if not part).startswith("Qu")
    else:
        assert feedback.fraction == 1, feedback


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("bfs", reaches),
        ("dfs", visited),
        ("dijkstra", announces),
        ("bfs", fixed_size),
        ("topological-order", leaves_order),
    ],
)
def test_right_code_that_cannot_be_read_is_not_called_wrong(kind, code):
    feedback = check(kind, code)
    assert feedback.unread, feedback
    assert "Not read" in feedback._repr_html_()
    assert Exercise("A", judge=lambda code: check(kind, code)).check(code).unread


def test_a_global_that_shares_the_name_of_a_method_raises_no_doubt():
    code = planted(s.heap_dijkstra, "dist.get(v, math.inf)", "dist[v]")
    code.__globals__["items"] = [1, 2]
    assert check("dijkstra", code).verdict == "Not yet"


def test_a_word_may_stand_for_no_path():
    def worded(graph, source):
        return dict.fromkeys(graph, "unreachable") | s.queue_bfs(graph, source)[0]

    assert check("bfs", worded).passed


@pytest.mark.parametrize(
    ("kind", "mistake"),
    [
        ("dijkstra", (s.heap_dijkstra, "dist.get(v, math.inf)", "dist[v]")),
        ("dijkstra", (s.heap_dijkstra, "heappop(heap)", "heappop()")),
        ("bfs", (s.queue_bfs, "popleft", "pop_left")),
        ("bfs", (s.queue_bfs, "popleft()", "popleft() + nothing")),
        ("bfs", (s.queue_bfs, "return dist, prev", "pass")),
        ("bfs", (s.queue_bfs, "return dist, prev", "return {}, {}")),
        ("finder", (p.exists, "len(rest) == 1 or ", "")),
        ("bellman-ford", (p.rounds, "if any(", "if not any(")),
        ("topological-order", (p.kahn, "return order", "return order[::-1]")),
        ("heap", (p.MinHeap, "len(self.items)", "len(self.items) + 1")),
    ],
)
def test_code_that_always_fails_by_its_own_fault_is_wrong(kind, mistake):
    assert check(kind, planted(*mistake)).verdict == "Not yet"


def test_what_an_exercise_insists_on_is_never_in_doubt():
    assert check("bfs", with_count, returns="dist, prev").verdict == "Not yet"
    assert check("bfs", from_record, takes="dict of lists").verdict == "Not yet"
    assert check("topological-order", courses, takes="edges").verdict == "Not yet"


class Sized:
    def __init__(self, n):
        self.up = [-1] * n  # for a root, minus the size of its set

    def find(self, v):
        return v if self.up[v] < 0 else self.find(self.up[v])

    def union(self, a, b):
        a, b = self.find(a), self.find(b)
        if a != b:
            self.up[a] += self.up[b]
            self.up[b] = a


def edge_kruskal(n, edges):
    boss, tree = list(range(n)), []

    def root(v):
        while boss[v] != v:
            v = boss[v]
        return v

    for u, v, w in sorted(edges, key=lambda edge: edge[2]):
        if root(u) != root(v):
            boss[root(u)] = root(v)
            tree.append((u, v, w))
    return tree


@pytest.mark.parametrize(
    ("kind", "mistake", "group"),
    [
        ("spanning-tree", (edge_kruskal, "u) != root", "u) is not root"), "Numbers above 256."),
        (
            "spanning-tree",
            (edge_kruskal, "sorted(edges,", "sorted({e[:2]: e for e in edges}.values(),"),
            "Parallel edges.",
        ),
        (
            "dijkstra",
            (p.pairs_dijkstra, "w, v in adj[u]", "v, w in {v: w for w, v in adj[u]}.items()"),
            "Parallel edges.",
        ),
        ("bfs", (p.set_paths, "== goal", "is goal"), "Numbers above 256."),
        ("union-find", (Sized, "a != b", "a is not b"), "Numbers above 256."),
    ],
)
def test_parallel_edges_and_large_numbers_are_tried(kind, mistake, group):
    assert check(kind, mistake[0]).passed
    feedback = check(kind, planted(*mistake))
    assert [part.summary for part in feedback.parts if not part] == [group]
    assert group != "Numbers above 256." or "`is`" in notes_of(feedback)["General advice"]


@pytest.mark.parametrize(
    ("kind", "code", "tried", "spared"),
    [
        ("dijkstra", s.heap_dijkstra, ["words as", "huge", "above 256"], ["parallel"]),
        ("dijkstra", p.MatrixGraph, ["ties"], ["words", "zero", "huge", "parallel", "256"]),
        ("spanning-tree", edge_kruskal, ["parallel", "256", "zero"], ["words"]),
        ("bfs", p.set_paths, ["words"], ["weights", "parallel"]),
        ("player", p.Solution, ["prefix"], ["minimum", "qu and"]),
    ],
)
def test_only_what_was_tried_is_listed_as_passed(kind, code, tried, spared):
    feedback = check(kind, code)
    assert feedback.passed
    assert [topic for topic in tried + spared if topic in feedback.summary] == tried


class Network:
    def __init__(self):
        self.adj = {}

    def add_edge(self, u, v):
        self.adj.setdefault(u, []).append(v)

    def every_vertex(self):
        order, todo = [], [*self.adj][::-1]
        while todo:
            if (u := todo.pop()) not in order:
                order.append(u)
                todo += self.adj.get(u, [])
        return order


class Tour:
    def __init__(self):
        self.town = Network()
        self.town.adj.update({0: [1, 2], 1: [3], 2: [3], 3: [0]})

    def spread(self, start):
        order = [start]
        for u in order:
            order += [v for v in self.town.adj[u] if v not in order]
        return order


def test_a_search_that_is_told_no_source_may_start_at_the_first_edge():
    assert check("dfs", Network.every_vertex).passed
    wrong = check("bfs", Network.every_vertex)
    assert not wrong.passed and not wrong.unread


def test_code_is_not_judged_on_a_graph_that_never_reached_it():
    assert check("bfs", Tour.spread).unread


def test_a_check_may_be_the_first_to_import_networkx():
    program = """
from functools import cache
from boggle.classroom import check
def order(graph):
    depth = cache(lambda v: 1 + max(map(depth, graph.pred[v]), default=0))
    return sorted(graph.nodes, key=depth)
assert check("topological-order", order).passed
import networkx
"""
    subprocess.run([sys.executable, "-c", program], check=True)
