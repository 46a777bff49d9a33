"""Certificates for cycles, topological orders and components. Each takes O(V + E) time."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from boggle.certificates._types import Graph, V, adjacency
from boggle.formats.graphs.objects import repeated_edges


def _check_each_once(graph: Graph[V], vertices: Iterable[V]) -> str | None:
    times = Counter(vertices)
    for v in [*times, *graph]:
        if v not in graph:
            return f"{v!r} is not a vertex of the graph."
        if times[v] != 1:
            return f"{v!r} appears {times[v]} times, not once."
    return None


def _unreached(links: Mapping[V, Sequence[V]], piece: Sequence[V]) -> list[V]:
    """The vertices of the piece to which no links lead from its first."""
    seen, todo = {piece[0]}, [piece[0]]
    while todo:
        new = set(links[todo.pop()]) - seen
        seen |= new
        todo += new
    return [v for v in piece if v not in seen]


def check_cycle(graph: Graph[V], cycle: Sequence[V], *, directed: bool) -> str | None:
    """It follows edges back to its start, and repeats no other vertex.

    >>> check_cycle({"a": ["b"], "b": ["a"]}, ["a", "b", "a"], directed=True) is None
    True
    """
    given, graph, cycle = graph, adjacency(graph, directed), list(cycle)
    if len(cycle) < 2 or cycle[0] != cycle[-1]:
        return "A cycle has at least one edge, and ends where it began."
    for u, v in pairwise(cycle):
        if u not in graph or v not in graph[u]:
            return f"There is no edge from {u!r} to {v!r}."
    if len(set(cycle)) != len(cycle) - 1:
        return "The cycle passes through a vertex twice."
    if not directed and len(cycle) == 3 and set(repeated_edges(given)).isdisjoint(pairwise(cycle)):
        return "There and back along one undirected edge is not a cycle."
    return None


def check_topological_order(graph: Graph[V], order: Sequence[V]) -> str | None:
    """Every vertex appears once and every edge points forwards, so there is no cycle.

    >>> check_topological_order({"a": ["b"]}, ["b", "a"])
    "The edge from 'a' to 'b' does not point forwards."
    """
    graph, order = adjacency(graph, directed=True), list(order)
    if problem := _check_each_once(graph, order):
        return problem
    place = {v: i for i, v in enumerate(order)}
    for u in graph:
        for v in graph[u]:
            if place[u] >= place[v]:
                return f"The edge from {u!r} to {v!r} does not point forwards."
    return None


def check_components(
    graph: Graph[V], pieces: Sequence[Sequence[V]], *, strong: bool = False
) -> str | None:
    """Each piece holds together, and no two could be merged.

    Strong components must be listed so that edges between them point forwards: that is what shows
    that no path leaves one and comes back.

    >>> check_components([("a", "b")], [["a"], ["b"]])
    "An edge joins 'a' and 'b', but they are in different components."
    """
    graph, pieces = adjacency(graph, directed=strong), [list(piece) for piece in pieces]
    if not all(pieces):
        return "A component is empty."
    if problem := _check_each_once(graph, (v for piece in pieces for v in piece)):
        return problem
    place = {v: i for i, piece in enumerate(pieces) for v in piece}
    forwards: dict[V, list[V]] = {v: [] for v in graph}
    backwards: dict[V, list[V]] = {v: [] for v in graph} if strong else forwards
    for u in graph:
        for v in graph[u]:
            if place[u] == place[v]:
                forwards[u].append(v)
                backwards[v].append(u)
            elif not strong:
                return f"An edge joins {u!r} and {v!r}, but they are in different components."
            elif place[u] > place[v]:
                return f"The edge from {u!r} to {v!r} leads back to an earlier component."
    for piece in pieces:
        if lost := _unreached(forwards, piece):
            return f"No path inside their component leads from {piece[0]!r} to {lost[0]!r}."
        if lost := _unreached(backwards, piece):
            return f"No path inside their component leads from {lost[0]!r} to {piece[0]!r}."
    return None
