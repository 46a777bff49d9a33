"""Certificates for shortest paths and negative cycles."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import fsum, inf

from boggle.certificates._types import Graph, V, adjacency


def check_shortest_paths(
    graph: Graph[V],
    source: V,
    dist: Mapping[V, float],
    prev: Mapping[V, V | None],
) -> str | None:
    """Each distance is that of a real path, and no edge offers a shorter one. O(V + E).

    A vertex that cannot be reached may be left out, or given an infinite distance.

    >>> graph = {"s": {"a": 9, "b": 1}, "b": {"a": 2}}
    >>> check_shortest_paths(graph, "s", {"s": 0, "a": 9, "b": 1}, {"a": "s", "b": "s"})
    'a is at distance 9, but through b it is 3.'
    """
    graph = adjacency(graph, weights=True)
    reached = {v: d for v, d in dist.items() if d != inf}
    if reached.get(source) != 0:
        return f"The source {source} should be at distance 0, not {dist.get(source)}."
    if prev.get(source) is not None:
        return f"The source {source} should have no prev, but has {prev[source]}."
    for u in reached:
        if u not in graph:
            return f"{u} has a distance, but is not a vertex."
    drift = _drift(reached, prev)
    for u, so_far in reached.items():
        for v, weight in graph[u].items():
            if weight == inf:
                continue
            if v not in reached:
                return f"{v} has no distance, but can be reached from {u}."
            shorter = so_far + weight < reached[v]
            if shorter and not _adds_up(so_far, weight, reached[v], drift[u] + drift[v]):
                return f"{v} is at distance {reached[v]}, but through {u} it is {so_far + weight}."
    for v, before in prev.items():
        if before is not None and v not in reached:
            return f"{v} has the prev {before}, but no distance."
    return _check_prev(graph, source, reached, prev)


def _check_prev(
    graph: Graph[V],
    source: V,
    dist: Mapping[V, float],
    prev: Mapping[V, V | None],
) -> str | None:
    """From every vertex, `prev` leads to the source along edges that add up to its distance."""
    proved = {source}
    for v in dist:
        trail = set()
        while v not in proved:
            if v in trail:
                return f"Following prev from {v} goes round in a circle."
            trail.add(v)
            u = prev.get(v)
            if u is None:
                return f"{v} has a distance, but no prev."
            if u not in dist or v not in graph[u]:
                return f"The prev of {v} is {u}, but no path from the source ends {u} → {v}."
            if not _adds_up(dist[u], graph[u][v], dist[v]):
                through = dist[u] + graph[u][v]
                return f"{v} is at distance {dist[v]}, but through its prev {u} it is {through}."
            v = u
        proved |= trail
    return None


def _drift(dist: Mapping[V, float], prev: Mapping[V, V | None]) -> dict[V | None, float]:
    """How far rounding may have moved each distance: a little at each edge on the way there."""
    drift: dict[V | None, float] = {}
    for start in dist:
        trail: list[V] = []
        u: V | None = start
        while u is not None and u in dist and u not in drift:
            drift[u] = 0
            trail.append(u)
            u = prev.get(u)
        for v in reversed(trail):
            if u is not None and u in dist and isinstance(dist[v], float):
                drift[v] = drift[u] + 2e-16 * abs(dist[v]) + 2e-14 * abs(dist[v] - dist[u])
            u = v
    return drift


def _adds_up(a: float, b: float, total: float, drift: float = 0) -> bool:
    """Whether a + b is the total: exactly for whole numbers, and up to rounding for floats."""
    if a + b == total or not isinstance(a + b, float):
        return a + b == total
    return abs(a + b - total) <= drift + 1e-15 * abs(a) + 2e-14 * abs(b) < inf


def check_negative_cycle(graph: Graph[V], cycle: Sequence[V]) -> str | None:
    """The cycle follows edges, ends where it starts, and weighs less than nothing.

    >>> check_negative_cycle({"a": {"b": 3}, "b": {"a": -2}}, ["a", "b", "a"])
    'The cycle weighs 1, which is not negative.'
    """
    graph, cycle = adjacency(graph, weights=True), list(cycle)
    if len(cycle) < 2 or cycle[0] != cycle[-1]:
        return "A cycle has at least one edge, and ends where it starts."
    for u, v in pairwise(cycle):
        if v not in graph.get(u, {}):
            return f"{u} → {v} is not an edge."
    weights = [graph[u][v] for u, v in pairwise(cycle)]
    weight = sum(weights)
    if isinstance(weight, float) and abs(weight) < inf:
        weight = fsum(weights)  # and 0.3 - 0.1 - 0.2 is 0, though its floats add up to less
        weight = 0 if abs(weight) <= 1e-15 * fsum(map(abs, weights)) else weight
    return None if weight < 0 else f"The cycle weighs {weight}, which is not negative."
