"""The certificate for a tour. No quick check is known that a tour is the shortest."""

from collections.abc import Sequence
from math import isclose

from boggle.certificates._types import Graph, V


def check_tour(graph: Graph[V], tour: Sequence[V], length: float) -> str | None:
    """The tour lists each city once, follows edges, and with the way home is this long. O(V)."""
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
    agrees = isclose(total, length, abs_tol=1e-12) if isinstance(total, float) else total == length
    return None if agrees else f"The tour's length is {total}, not {length}."
