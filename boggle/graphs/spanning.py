"""Minimum spanning trees of an undirected graph: one tree for each component.

As in Dijkstra's algorithm, a ticket number in each heap entry breaks ties, so that vertices are
never compared.
"""

from heapq import heapify, heappop, heappush
from itertools import count
from math import inf

from boggle.errors import InputError
from boggle.graphs.types import Edge, Graph, V
from boggle.graphs.union_find import UnionFind


def prim(graph: Graph[V]) -> list[Edge[V]]:
    """Grow one tree at a time, always by the lightest edge that leaves it. O(E log V)."""
    require_undirected(graph)
    tree: list[Edge[V]] = []
    dist: dict[V, float] = {}  # the lightest known edge from the tree to each vertex
    done: set[V] = set()
    ticket = count()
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
                if v not in done and weight < dist.get(v, inf):
                    dist[v] = weight
                    heappush(heap, (weight, next(ticket), u, v))  # step: relax
    return tree


def kruskal(graph: Graph[V]) -> list[Edge[V]]:
    """Take the edges lightest first, keeping each that joins two trees. O(E log V)."""
    require_undirected(graph)
    tree: list[Edge[V]] = []
    forest = UnionFind(graph)
    heap = _each_edge_once(graph)
    heapify(heap)
    while heap and len(tree) < len(graph) - 1:
        weight, _, u, v = heappop(heap)  # step: pop
        if not forest.union(u, v):
            continue  # step: reject
        tree.append((u, v, weight))  # step: accept
    return tree


def _each_edge_once(graph: Graph[V]) -> list[tuple[float, int, V, V]]:
    """Heap entries (weight, ticket, u, v) for every edge but the self-loops."""
    entries: list[tuple[float, int, V, V]] = []
    listed: set[V] = set()
    for u, neighbours in graph.items():
        listed.add(u)
        for v, weight in neighbours.items():
            if v not in listed:
                entries.append((weight, len(entries), u, v))
    return entries


def require_undirected(graph: Graph[V]) -> None:
    """Refuse a graph in which some edge has no twin of the same weight going back. O(V + E)."""
    for u, neighbours in graph.items():
        for v, weight in neighbours.items():
            if graph[v].get(u) != weight:
                raise InputError(
                    f"this needs an undirected graph, but {u} → {v} weighs {weight} and "
                    f"{v} → {u} " + (f"weighs {graph[v][u]}" if u in graph[v] else "is missing")
                )
