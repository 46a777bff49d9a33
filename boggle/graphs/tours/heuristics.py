"""Quick tours that need not be shortest, for complete undirected graphs."""

from collections.abc import Iterable
from itertools import combinations

from boggle.errors import InputError
from boggle.graphs.spanning import prim
from boggle.graphs.tours.distances import require_complete
from boggle.graphs.traversal import dfs_stack
from boggle.graphs.types import Graph, V


def nearest_neighbour_tour(graph: Graph[V]) -> list[V]:
    """Always go on to the nearest city not yet visited. O(V²).

    >>> nearest_neighbour_tour([("a", "b", 3), ("a", "c", 1), ("b", "c", 2)])
    ['a', 'c', 'b']
    """
    graph = require_complete(graph)
    cities = list(graph)
    tour, unvisited = cities[:1], cities[1:]
    while unvisited:
        v = min(unvisited, key=graph[tour[-1]].__getitem__)
        unvisited.remove(v)
        tour.append(v)  # step: visit
    return tour


def spanning_tree_bound(graph: Graph[V]) -> float:
    """No tour is shorter than this, if no weight is negative: a tour less one edge is a tree.

    >>> spanning_tree_bound([("a", "b", 3), ("a", "c", 1), ("b", "c", 2)])
    3
    """
    return sum(weight for _, _, weight in prim(graph))


def spanning_tree_tour(graph: Graph[V]) -> list[V]:
    """Visit the cities depth first along a minimum spanning tree. O(V² log V).

    It is at most twice the shortest tour, provided that no detour beats a direct edge.

    >>> spanning_tree_tour([("a", "b", 3), ("a", "c", 1), ("b", "c", 2)])
    ['a', 'c', 'b']
    """
    graph = require_complete(graph)
    tree: dict[V, dict[V, float]] = {v: {} for v in graph}
    for parent, child, weight in prim(graph):
        tree[parent][child] = weight
    return list(dfs_stack(tree, next(iter(graph)))) if graph else []


def two_opt(graph: Graph[V], tour: Iterable[V]) -> list[V]:
    """Reverse stretches of a tour for as long as that shortens it. O(V²) a sweep.

    >>> line = {u: {v: abs(u - v) for v in range(4) if v != u} for u in range(4)}
    >>> two_opt(line, [0, 2, 1, 3])
    [0, 1, 2, 3]
    """
    graph, tour = require_complete(graph), list(tour)
    if len(tour) != len(graph) or set(tour) != set(graph):
        raise InputError("a tour lists every city exactly once")
    improved = True
    while improved:
        improved = False  # step: sweep
        for i, j in combinations(range(1, len(tour)), 2):
            a, b, c, d = tour[i - 1], tour[i], tour[j], tour[(j + 1) % len(tour)]
            if graph[a][c] + graph[b][d] < graph[a][b] + graph[c][d]:
                tour[i : j + 1] = reversed(tour[i : j + 1])  # step: reverse
                improved = True
    return tour
