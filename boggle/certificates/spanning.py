"""The certificate for a minimum spanning forest."""

from collections.abc import Iterable
from operator import itemgetter

from boggle.certificates._types import Graph, V, adjacency


def check_spanning_forest(graph: Graph[V], edges: Iterable[tuple[V, V, float]]) -> str | None:
    """The edges are the graph's, hold no cycle, span each component, and weigh the least.

    They weigh the least exactly when the ends of every edge in the graph are joined by chosen
    edges that are no heavier than it. O(E log V).

    >>> check_spanning_forest([("a", "b", 1), ("b", "c", 2)], [("a", "b", 1)])
    'b and c are joined in the graph, but not by the chosen edges.'
    """
    graph = adjacency(graph, directed=False, weights=True)
    chosen = list(edges)
    group = {v: [v] for v in graph}
    for u, v, weight in chosen:
        if v not in graph.get(u, {}):
            return f"{u} – {v} is not an edge."
        if weight != graph[u][v]:
            return f"The edge {u} – {v} weighs {graph[u][v]}, not {weight}."
        if group[u] is group[v]:
            return f"The edge {u} – {v} closes a cycle."
        _merge(group, u, v)

    every = [(u, v, weight) for u in graph for v, weight in graph[u].items()]
    for u, v, _ in every:
        if group[u] is not group[v]:
            return f"{u} and {v} are joined in the graph, but not by the chosen edges."

    group = {v: [v] for v in graph}
    chosen.sort(key=itemgetter(2), reverse=True)
    for u, v, weight in sorted(every, key=itemgetter(2)):
        while chosen and chosen[-1][2] <= weight:
            _merge(group, *chosen.pop()[:2])
        if group[u] is not group[v]:
            return (
                f"The tree is not minimal: {u} – {v} weighs {weight}, and could replace a heavier "
                f"edge on the tree's path from {u} to {v}."
            )
    return None


def _merge(group: dict[V, list[V]], u: V, v: V) -> None:
    """Move the smaller group's members into the larger."""
    small, large = sorted((group[u], group[v]), key=len)
    large.extend(small)
    group.update(dict.fromkeys(small, large))
