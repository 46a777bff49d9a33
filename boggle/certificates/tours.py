"""The certificate for a tour. No quick check is known that a tour is the shortest."""

from collections.abc import Sequence
from math import inf

from boggle.certificates._types import Graph, V, adjacency


def check_tour(graph: Graph[V], tour: Sequence[V], length: float) -> str | None:
    """The tour lists each city once, follows edges, and with the way home is this long. O(V).

    >>> check_tour({"a": {"b": 1}, "b": {"c": 2}, "c": {"a": 3}}, ["a", "b", "c"], 3)
    "The tour's length is 6, not 3."
    """
    graph, tour = adjacency(graph, weights=True), list(tour)
    visited = set()
    for city in tour:
        if city not in graph:
            return f"{city} is not a vertex."
        if city in visited:
            return f"The tour visits {city} twice."
        visited.add(city)
    for city in graph:
        if city not in visited:
            return f"The tour misses {city}."
    legs = list(zip(tour, [*tour[1:], *tour[:1]], strict=True)) if len(tour) > 1 else []
    for u, v in legs:
        if v not in graph[u]:
            return f"{u} → {v} is not an edge."
    total = sum(graph[u][v] for u, v in legs)
    # Adding floats in another order changes the sum by no more than this.
    slack = len(legs) * 1e-15 * sum(abs(graph[u][v]) for u, v in legs if isinstance(total, float))
    agrees = total == length or (0 < slack < inf and abs(total - length) <= slack)
    return None if agrees else f"The tour's length is {total}, not {length}."
