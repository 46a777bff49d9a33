"""Cycles, and the order that a directed graph has when there are none."""

from collections.abc import Iterator
from typing import Any

from boggle.errors import InputError
from boggle.graphs.inputs import completed, parallel_edges
from boggle.graphs.traversal import dfs_stack
from boggle.graphs.types import Graph, V


def _dfs_forest(graph: Graph[V]) -> dict[V, V | None]:
    """`prev` for a depth-first search that starts afresh until it has seen every vertex."""
    root: Any = object()  # an extra vertex, with an edge to all the others
    prev = dfs_stack({**graph, root: dict.fromkeys(graph, 1)}, root)
    return {v: None if u is root else u for v, u in prev.items() if v is not root}


def finishing_order(graph: Graph[V]) -> list[V]:
    """The vertices in the order that depth-first search backs out of them. O(V + E) time."""
    graph = completed(graph, directed=True)
    finished: list[V] = []
    path: list[V] = []
    for v, u in _dfs_forest(graph).items():
        while path and path[-1] != u:  # v was found from u, so all beyond u were finished
            finished.append(path.pop())
        path.append(v)
    return finished + path[::-1]


def find_cycle(graph: Graph[V], *, directed: bool) -> list[V] | None:
    """A simple cycle, with its first vertex again at the end, or None. O(V + E) time.

    If undirected, there and back is a cycle only along two parallel edges.

    >>> find_cycle([("a", "b"), ("b", "c"), ("c", "a")], directed=True)
    ['a', 'b', 'c', 'a']
    >>> find_cycle([("a", "b"), ("a", "b")], directed=False)
    ['a', 'b', 'a']
    """
    given: Any = list(graph) if isinstance(graph, Iterator) else graph  # it is read twice
    graph = completed(given, directed)
    path: list[V] = []  # replays the search; an edge back into this path closes a cycle
    place: dict[V, int] = {}
    for u, parent in _dfs_forest(graph).items():
        while path and path[-1] != parent:
            del place[path.pop()]
        place[u] = len(path)
        path.append(u)
        for v in graph[u]:
            if v in place and (directed or v != parent):
                return [*path[place[v] :], v]
    return None if directed else next(([u, v, u] for u, v in parallel_edges(given)), None)


def is_dag(graph: Graph[V]) -> bool:
    """Is it a directed graph with no cycle? O(V + E) time.

    >>> is_dag({"a": ["b"], "b": ["c"]}), is_dag({"a": ["b"], "b": ["a"]})
    (True, False)
    """
    return find_cycle(graph, directed=True) is None


def topological_order(graph: Graph[V]) -> list[V]:
    """The vertices in an order in which every edge points forwards. O(V + E) time.

    >>> topological_order([("socks", "shoes"), ("trousers", "shoes")])
    ['socks', 'trousers', 'shoes']
    """
    graph = completed(graph, directed=True)
    waiting = dict.fromkeys(graph, 0)  # for each vertex, its edges from vertices not yet placed
    for u in graph:
        for v in graph[u]:
            waiting[v] += 1
    order = [v for v in graph if waiting[v] == 0]
    for u in order:  # the list grows as it is read, like a queue
        for v in graph[u]:
            waiting[v] -= 1  # step: look
            if waiting[v] == 0:
                order.append(v)  # step: place
    if len(order) < len(graph):
        cycle = list(map(repr, find_cycle(graph, directed=True) or ()))
        shown = cycle if len(cycle) <= 10 else [*cycle[:8], "...", cycle[-1]]
        raise InputError(f"there is no topological order: {' -> '.join(shown)} is a cycle")
    return order
