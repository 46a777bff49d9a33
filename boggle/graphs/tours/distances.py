"""What every tour algorithm needs to know about the distances between cities."""

from collections.abc import Iterable, Sequence
from math import inf

from boggle.errors import InputError
from boggle.graphs.inputs import checked, completed
from boggle.graphs.spanning import require_undirected
from boggle.graphs.types import Graph, V


def tour_length(graph: Graph[V], tour: Iterable[V]) -> float:
    """The length of the round trip, which is infinite if it needs a missing edge. O(V).

    >>> tour_length({"a": {"b": 1}, "b": {"c": 2}, "c": {"a": 3}}, ["a", "b", "c"])
    6
    """
    tour = list(tour)
    return round_trip(checked(graph, *tour, weights=True), tour)


def round_trip(graph: Graph[V], tour: Sequence[V]) -> float:
    """The same with no checks, for an inner loop."""
    if len(tour) < 2:
        return 0
    return sum(graph[tour[i - 1]].get(tour[i], inf) for i in range(len(tour)))


def distance_matrix(graph: Graph[V]) -> list[list[float]]:
    """Distances between cities numbered in the graph's order; infinite where there is no edge."""
    return [[row.get(v, inf) for v in graph] for row in graph.values()]


def require_complete(graph: Graph[V]) -> Graph[V]:
    """The heuristics go from any city to any other, and in either direction. O(V²)."""
    graph = completed(graph, directed=False, weights=True)
    for u, row in graph.items():
        if len(row) - (u in row) < len(graph) - 1:
            v = next(v for v in graph if v != u and v not in row)
            raise InputError(
                f"this needs an edge between every two cities, but {u} has none to {v}"
            )
    require_undirected(graph)
    return graph
