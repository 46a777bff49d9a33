"""What can be said of a graph, or of a walk through it, without searching."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from boggle.graphs.inputs import checked, completed, parallel_edges
from boggle.graphs.types import Edge, Graph, V


def is_undirected(graph: Graph[V]) -> bool:
    """Does every edge also run the other way, with the same weight? O(V + E) time.

    >>> is_undirected({"a": {"b": 1}, "b": {"a": 1}}), is_undirected({"a": {"b": 1}})
    (True, False)
    """
    graph = completed(graph, weights=True)
    return all(graph[v].get(u) == weight for u in graph for v, weight in graph[u].items())


def edge_list(graph: Graph[V], directed: bool = False) -> list[Edge[V]]:
    """Each edge once. Unless `directed`, an edge and its twin the other way are one. O(V + E).

    >>> edge_list({"a": {"b": 5}, "b": {"a": 5}})
    [('a', 'b', 5)]
    """
    graph = completed(graph, directed, weights=True)
    edges: list[Edge[V]] = []
    listed: set[V] = set()
    for u in graph:
        for v, weight in graph[u].items():
            if directed or v not in listed or graph[v].get(u) != weight:
                edges.append((u, v, weight))
        listed.add(u)
    return edges


def density(graph: Graph[V]) -> float:
    """The share of the possible edges that are there, self-loops aside. O(V + E) time.

    >>> density({"a": ["b", "c"], "b": ["c"]})
    0.5
    """
    graph = completed(graph)
    possible = len(graph) * (len(graph) - 1)  # like the graph, this counts both directions
    return sum(len(graph[u]) - (u in graph[u]) for u in graph) / possible if possible else 0.0


def is_complete(graph: Graph[V]) -> bool:
    """Is there an edge from every vertex to every other? O(V + E) time.

    >>> is_complete({"a": ["b"], "b": ["a"]}), is_complete({"a": ["b"]})
    (True, False)
    """
    graph = completed(graph)
    return len(graph) < 2 or density(graph) == 1


def is_path(graph: Graph[V], path: Iterable[V]) -> bool:
    """Does an edge lead from each vertex to the next? O(length) time.

    >>> graph = {"a": ["b"], "b": ["c"]}
    >>> is_path(graph, ["a", "b", "c"]), is_path(graph, ["a", "c"])
    (True, False)
    """
    graph, path = checked(graph), list(path)
    if len(path) < 2:
        return bool(path) and (path[0] in graph or path[0] in completed(graph))
    return all(v in graph.get(u, {}) for u, v in pairwise(path))


def is_simple_path(graph: Graph[V], path: Iterable[V]) -> bool:
    """Is it a path with no vertex twice, except that it may end where it began? O(length) time.

    >>> graph = {"a": ["b"], "b": ["a"]}
    >>> is_simple_path(graph, ["a", "b", "a"]), is_simple_path(graph, ["a", "b", "a", "b"])
    (True, False)
    """
    path = list(path)
    inner = path[1:] if len(path) > 1 and path[0] == path[-1] else path
    return is_path(graph, path) and len(set(inner)) == len(inner)


def is_cycle(graph: Graph[V], path: Iterable[V], *, directed: bool) -> bool:
    """Is it a path that ends where it began? If undirected, no edge may be used twice.

    >>> graph, path = {"a": ["b"], "b": ["a"]}, ["a", "b", "a"]
    >>> is_cycle(graph, path, directed=True), is_cycle(graph, path, directed=False)
    (True, False)
    """
    given, graph, path = graph, checked(graph, directed=directed), list(path)
    closed = len(path) > 1 and path[0] == path[-1] and is_path(graph, path)
    used = Counter(map(frozenset, pairwise(path)))
    if directed or not closed or len(used) == len(path) - 1:
        return closed
    parallel = {frozenset(ends): times for ends, times in parallel_edges(given).items()}
    return all(times <= parallel.get(ends, 1) for ends, times in used.items())
