"""Shortest paths in a weighted graph.

Each function returns `(dist, prev)` for the vertices it reached: the distance from the source, and
the vertex before on the way there. A heap entry holds a ticket number between its priority and its
vertex, so a tie goes to the earlier entry and vertices are never compared.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf

from boggle.errors import InputError
from boggle.graphs.inputs import checked, completed
from boggle.graphs.rounding import plain, zero
from boggle.graphs.types import Graph, V


class NegativeCycleError(InputError):
    """No path is shortest, because each lap of `cycle` makes it shorter still.

    >>> try:
    ...     bellman_ford({"a": {"b": 1}, "b": {"a": -2}}, "a")
    ... except NegativeCycleError as error:
    ...     print(error.cycle)
    ['a', 'b', 'a']
    """

    def __init__(self, cycle: Sequence[Hashable]) -> None:
        super().__init__(cycle)
        self.cycle = list(cycle)  # starts and ends at the same vertex

    def __str__(self) -> str:
        names = [str(v) for v in self.cycle]
        if len(names) > 20:
            names[10:-2] = [f"({len(names) - 12:,} more)"]
        return f"no path is shortest: {' → '.join(names)} is a negative cycle"


def dijkstra(graph: Graph[V], source: V) -> tuple[dict[V, float], dict[V, V | None]]:
    """Settle the vertices nearest first. Refuses a negative edge. O(E log V).

    >>> dijkstra({"s": {"a": 9, "b": 1}, "b": {"a": 2}}, "s")
    ({'s': 0, 'a': 3, 'b': 1}, {'s': None, 'a': 'b', 'b': 's'})
    """
    graph = checked(graph, source, weights=True)
    dist: dict[V, float] = {source: 0}
    prev: dict[V, V | None] = {source: None}
    done: set[V] = set()
    ticket = count()
    heap = [(dist[source], next(ticket), source)]
    while heap:
        so_far, _, u = heappop(heap)  # step: pop
        if u in done:
            continue  # step: stale
        done.add(u)  # step: settle
        for v, weight in graph.get(u, {}).items():
            if not weight >= 0:
                raise _bad_edge(u, v, weight)
            through_u = so_far + weight  # step: look
            if through_u < dist.get(v, inf):
                dist[v], prev[v] = through_u, u
                heappush(heap, (through_u, next(ticket), v))  # step: relax
    return dist, prev


def a_star(
    graph: Graph[V], source: V, target: V, estimate: Callable[[V, V], float]
) -> tuple[dict[V, float], dict[V, V | None]]:
    """Dijkstra's algorithm steered towards one target, whose entry alone is sure to be final.

    `estimate(v, target)` must never exceed the true distance. O(E log V) if it also never drops
    by more than an edge's weight along that edge, as holds for straight-line distance.

    >>> line = {0: {-1: 1, 1: 1}, -1: {-2: 1}, 1: {2: 1}}
    >>> dist, prev = a_star(line, 0, 2, lambda v, target: abs(target - v))
    >>> dist  # it never looks beyond -1
    {0: 0, -1: 1, 1: 1, 2: 2}
    """
    graph = checked(graph, source, target, weights=True)
    dist: dict[V, float] = {source: 0}
    prev: dict[V, V | None] = {source: None}
    ticket = count()
    heap = [(estimate(source, target), next(ticket), dist[source], source)]
    while heap:
        _, _, so_far, u = heappop(heap)
        if so_far > dist[u]:
            continue  # step: stale
        arrived = u == target  # step: settle
        if arrived:
            break
        for v, weight in graph.get(u, {}).items():
            if not weight >= 0:
                raise _bad_edge(u, v, weight)
            if so_far + weight < dist.get(v, inf):
                dist[v], prev[v] = so_far + weight, u
                guess = dist[v] + estimate(v, target)
                heappush(heap, (guess, next(ticket), dist[v], v))  # step: relax
    return dist, prev


def bellman_ford(graph: Graph[V], source: V) -> tuple[dict[V, float], dict[V, V | None]]:
    """Relax edges in rounds. Takes negative edges, and names a negative cycle. O(VE).

    >>> bellman_ford({"s": {"a": 1, "b": 3}, "b": {"a": -4}}, "s")
    ({'s': 0, 'a': -1, 'b': 3}, {'s': None, 'a': 'b', 'b': 's'})
    """
    graph = checked(completed(graph, weights=True), source)
    dist = {source: zero(graph)}  # sums that start from this are safe from rounding
    prev: dict[V, V | None] = {source: None}
    queue = [source]  # only a vertex that has just improved can improve another
    for round_number in range(1, len(graph) + 1):
        improved = []  # step: round
        for u in queue:
            for v, weight in graph[u].items():
                if weight != weight:  # NaN would fail every comparison, and so go unnoticed
                    raise _bad_edge(u, v, weight)
                through_u = dist[u] + weight  # step: look
                if through_u < dist.get(v, inf):
                    dist[v], prev[v] = through_u, u  # step: relax
                    improved.append(v)
        queue = list(dict.fromkeys(improved))
        if not queue:
            break
        if round_number.bit_count() == 1:  # rounds 1, 2, 4, 8...: most cycles show early
            _refuse_cycle(prev)
    _refuse_cycle(prev)
    return plain(dist), prev


def _refuse_cycle(prev: Mapping[V, V | None]) -> None:
    """Following `prev` leads to the source, unless it leads round a negative cycle. O(V)."""
    cleared: set[V | None] = {None}
    for start in prev:
        trail: dict[V, int] = {}
        v: V | None = start
        while v is not None and v not in cleared:
            if v in trail:
                raise NegativeCycleError([v, *reversed(list(trail)[trail[v] :])])
            trail[v] = len(trail)
            v = prev[v]
        cleared.update(trail)


def _bad_edge(u: Hashable, v: Hashable, weight: float) -> InputError:
    if weight < 0:
        return InputError(
            f"the edge {u} → {v} has the negative weight {weight}, so settling the nearest vertex "
            "first may give a wrong answer: use Bellman-Ford"
        )
    return InputError(f"the weight of the edge {u} → {v} is not a number")
