"""Certificates for breadth-first and depth-first search."""

from collections.abc import Mapping

from boggle.certificates._types import Graph, V, adjacency


def _check_reach(graph: Graph[V], source: V, prev: Mapping[V, V | None]) -> str | None:
    """`prev` starts at the source, follows edges, and leaves no edge leading out of it."""
    if source not in prev:
        return f"The source {source!r} is not in prev."
    if prev[source] is not None:
        return f"The source comes from nowhere, but prev[{source!r}] is {prev[source]!r}."
    for v in prev:
        if v not in graph:
            return f"{v!r} is not a vertex of the graph."
    for v, u in prev.items():
        if v != source and (u is None or u not in prev or v not in graph[u]):
            return f"prev[{v!r}] is {u!r}, which is not a reached vertex with an edge to {v!r}."
        for beyond in graph[v]:
            if beyond not in prev:
                return f"{beyond!r} is missing, but it can be reached from {v!r}."
    return None


def check_bfs(
    graph: Graph[V], source: V, dist: Mapping[V, float], prev: Mapping[V, V | None]
) -> str | None:
    """Each distance is the length of a real path, and no edge is a short cut. O(V + E).

    >>> check_bfs({"a": ["b"], "b": ["c"]}, "a", {"a": 0, "b": 1}, {"a": None, "b": "a"})
    "'c' is missing, but it can be reached from 'b'."
    """
    graph = adjacency(graph)
    for v in [*dist, *prev]:
        if (v in dist) != (v in prev):
            return f"{v!r} is in {'dist but not prev' if v in dist else 'prev but not dist'}."
    if problem := _check_reach(graph, source, prev):
        return problem
    if dist[source] != 0:
        return f"The source is 0 edges from itself, but dist[{source!r}] is {dist[source]!r}."
    for v, u in prev.items():
        if u is not None and dist[v] != dist[u] + 1:
            return f"dist[{v!r}] is {dist[v]}, but it is one edge past {u!r}, at {dist[u]}."
    for u in dist:
        for v in graph[u]:
            if dist[v] > dist[u] + 1:
                return f"dist[{v!r}] is {dist[v]}, but through {u!r} it is {dist[u] + 1}."
    return None


def check_dfs(graph: Graph[V], source: V, prev: Mapping[V, V | None]) -> str | None:
    """Read in order of discovery, `prev` never turns back while it could go on. O(V + E).

    >>> check_dfs({"a": ["b", "c"], "b": ["c"]}, "a", {"a": None, "b": "a", "c": "a"})
    "The search left 'b' while its neighbour 'c' was new."
    """
    graph = adjacency(graph)
    if problem := _check_reach(graph, source, prev):
        return problem
    seen, path = {source}, [source]
    for v, u in prev.items():
        if v == source:
            continue
        if u not in seen:
            return f"{v!r} was reached from {u!r} before {u!r} itself was reached."
        while path[-1] != u:
            left = path.pop()
            for beyond in graph[left]:
                if beyond not in seen:
                    return f"The search left {left!r} while its neighbour {beyond!r} was new."
        seen.add(v)
        path.append(v)
    return None
