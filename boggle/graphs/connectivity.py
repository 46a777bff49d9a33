"""Which vertices can reach which."""

from boggle.errors import InputError
from boggle.graphs.cycles import finishing_order
from boggle.graphs.inputs import completed
from boggle.graphs.traversal import bfs
from boggle.graphs.types import Graph, V


def _reversed(graph: Graph[V]) -> dict[V, dict[V, float]]:
    backwards: dict[V, dict[V, float]] = {v: {} for v in graph}
    for u in graph:
        for v, weight in graph[u].items():
            backwards[v][u] = weight
    return backwards


def components(graph: Graph[V]) -> list[list[V]]:
    """The pieces that a graph falls into, whichever way its edges point. O(V + E) time.

    >>> components({"a": ["b"], "c": []})
    [['a', 'b'], ['c']]
    """
    graph = completed(graph, directed=False)
    both_ways = _reversed(graph)
    for u in graph:
        both_ways[u].update(graph[u])
    pieces: list[list[V]] = []
    seen: set[V] = set()
    for source in graph:
        if source not in seen:
            dist, _ = bfs(both_ways, source)
            pieces.append(list(dist))
            seen.update(dist)
    return pieces


def strong_components(graph: Graph[V]) -> list[list[V]]:
    """The largest groups in which each vertex can reach every other. O(V + E) time.

    Kosaraju's algorithm: no edge enters the group of the vertex that depth-first search finishes
    last, so a search backwards from there finds that group alone. Remove it, and repeat.
    Edges between groups lead from earlier ones to later ones.

    >>> strong_components({"a": ["b"], "b": ["a", "c"]})
    [['a', 'b'], ['c']]
    """
    graph = completed(graph, directed=True)
    backwards = _reversed(graph)
    pieces: list[list[V]] = []
    seen: set[V] = set()
    for source in reversed(finishing_order(graph)):
        if source not in seen:
            dist, _ = bfs(backwards, source)
            pieces.append(list(dist))
            seen.update(dist)
            for u in dist:
                for v in graph[u]:
                    del backwards[v][u]
    return pieces


def is_connected(graph: Graph[V]) -> bool:
    """Is an undirected graph in one piece? O(V + E) time.

    >>> is_connected([("a", "b"), ("b", "c")]), is_connected([("a", "b"), ("c", "d")])
    (True, False)
    """
    graph = completed(graph, directed=False)
    if any(u not in graph[v] for u in graph for v in graph[u]):
        raise InputError("the graph is directed: use is_strongly_connected or is_weakly_connected")
    return is_weakly_connected(graph)


def is_weakly_connected(graph: Graph[V]) -> bool:
    """Is it in one piece if directions are ignored? It may be strongly connected too. O(V + E).

    >>> is_weakly_connected({"a": ["b"], "c": ["b"]})
    True
    """
    return len(components(graph)) == 1


def is_strongly_connected(graph: Graph[V]) -> bool:
    """Is there a path from every vertex to every other? O(V + E) time.

    >>> is_strongly_connected({"a": ["b"], "b": ["a"]}), is_strongly_connected({"a": ["b"]})
    (True, False)
    """
    return len(strong_components(graph)) == 1
