"""Minimum spanning trees of an undirected graph: one tree for each component."""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import itemgetter

from boggle.errors import InputError
from boggle.graphs.inputs import completed
from boggle.graphs.types import Edge, Graph, V
from boggle.graphs.union_find import UnionFind


def prim(graph: Graph[V]) -> list[Edge[V]]:
    """Grow one tree at a time, always by the lightest edge that leaves it. O(E log V).

    >>> prim([("a", "b", 2), ("b", "c", 1), ("a", "c", 3)])
    [('a', 'b', 2), ('b', 'c', 1)]
    """
    graph = completed(graph, directed=False, weights=True)
    require_undirected(graph)
    tree: list[Edge[V]] = []
    dist = dict.fromkeys(graph, inf)  # the lightest known edge from the tree to each vertex
    done: set[V] = set()
    ticket = count()  # breaks ties in the heap, so that vertices are never compared
    for root in graph:
        heap: list[tuple[float, int, V, V]] = [] if root in done else [(0, 0, root, root)]
        while heap:
            weight, _, parent, u = heappop(heap)  # step: pop
            if u in done:
                continue  # step: stale
            done.add(u)
            if u != root:
                tree.append((parent, u, weight))  # step: accept
            for v, weight in graph[u].items():
                if v not in done and (weight < dist[v] or dist[v] == inf):
                    dist[v] = weight
                    heappush(heap, (weight, next(ticket), u, v))  # step: relax
    return tree


def kruskal(graph: Graph[V]) -> list[Edge[V]]:
    """Take the edges lightest first, keeping each that joins two trees. O(E log V).

    >>> kruskal([("a", "b", 2), ("b", "c", 1), ("a", "c", 3)])
    [('b', 'c', 1), ('a', 'b', 2)]
    """
    graph = completed(graph, directed=False, weights=True)
    tree: list[Edge[V]] = []
    forest = UnionFind(graph)
    queue = deque(sorted(_undirected_edges(graph), key=itemgetter(2)))
    while queue and len(tree) < len(graph) - 1:
        u, v, weight = queue.popleft()  # step: pop
        if not forest.union(u, v):
            continue  # step: reject
        tree.append((u, v, weight))  # step: accept
    return tree


def require_undirected(graph: Graph[V]) -> None:
    """Refuse a graph in which some edge has no twin of the same weight going back. O(V + E)."""
    for _ in _undirected_edges(graph):
        pass


def _undirected_edges(graph: Graph[V]) -> Iterator[Edge[V]]:
    """Each pair of twins once, self-loops aside. Raises at the end if an edge had no twin.

    Looking up a twin costs as much as the rest of Prim's work on an edge, so only one end does it.
    """
    listed: set[V] = set()
    unpaired = 0
    for u, neighbours in graph.items():
        listed.add(u)
        unpaired += len(neighbours) - (u in neighbours)
        for v, weight in neighbours.items():
            if v not in listed and graph[v].get(u) == weight:
                unpaired -= 2
                yield u, v, weight
    if unpaired:
        u, v = next((u, v) for u in graph for v in graph[u] if graph[v].get(u) != graph[u][v])
        back = f"weighs {graph[v][u]}" if u in graph[v] else "is missing"
        raise InputError(
            f"this needs an undirected graph, but {u} → {v} weighs {graph[u][v]} "
            f"and {v} → {u} {back}; as_graph(graph) makes each edge run both ways"
        )
