"""Certificates for shortest paths and negative cycles."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf, isclose

from boggle.certificates._types import Graph, V


def check_shortest_paths(
    graph: Graph[V],
    source: V,
    dist: Mapping[V, float],
    prev: Mapping[V, V | None],
) -> str | None:
    """Each distance is that of a real path, and no edge offers a shorter one. O(V + E).

    A vertex that cannot be reached may be left out, or given an infinite distance.
    """
    reached = {v: d for v, d in dist.items() if d != inf}
    if reached.get(source) != 0:
        return f"The source {source} should be at distance 0, not {dist.get(source)}."
    if prev.get(source) is not None:
        return f"The source {source} should have no prev, but has {prev[source]}."
    for u in reached:
        if u not in graph:
            return f"{u} has a distance, but is not a vertex."
    for u, so_far in reached.items():
        for v, weight in graph[u].items():
            if v not in reached:
                return f"{v} has no distance, but can be reached from {u}."
            if so_far + weight < reached[v] and not _adds_up(so_far, weight, reached[v]):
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


def _adds_up(a: float, b: float, total: float) -> bool:
    """Whether a + b is the total: exactly for whole numbers, and up to rounding for floats."""
    if isinstance(a + b, float):
        return isclose(a + b, total, rel_tol=0, abs_tol=1e-10 * (abs(a) + abs(b)))
    return a + b == total


def check_negative_cycle(graph: Graph[V], cycle: Sequence[V]) -> str | None:
    """The cycle follows edges, ends where it starts, and weighs less than nothing."""
    if len(cycle) < 2 or cycle[0] != cycle[-1]:
        return "A cycle has at least one edge, and ends where it starts."
    for u, v in pairwise(cycle):
        if v not in graph.get(u, {}):
            return f"{u} → {v} is not an edge."
    weight = sum(graph[u][v] for u, v in pairwise(cycle))
    return None if weight < 0 else f"The cycle weighs {weight}, which is not negative."
