"""Tours that are certainly shortest. Edges may be one-way, or missing."""

from itertools import permutations
from math import inf
from operator import add

from boggle.errors import InputError
from boggle.graphs.inputs import completed
from boggle.graphs.tours.distances import distance_matrix, round_trip
from boggle.graphs.types import Graph, V

MAX_BRUTE_FORCE_CITIES = 11
MAX_HELD_KARP_CITIES = 20

_NO_TOUR = "the graph has no tour: no round trip along its edges visits every vertex exactly once"


def brute_force_tour(graph: Graph[V]) -> list[V]:
    """Try all (V - 1)! orders of the cities after the first. O(V!).

    >>> brute_force_tour({"a": {"b": 9, "c": 1}, "b": {"a": 1, "c": 9}, "c": {"a": 9, "b": 1}})
    ['a', 'c', 'b']
    """
    graph = completed(graph, weights=True)
    _require_at_most(MAX_BRUTE_FORCE_CITIES, graph, "brute force")
    cities = list(graph)
    best, shortest = cities, inf
    for rest in permutations(cities[1:]):
        tour = [*cities[:1], *rest]
        length = round_trip(graph, tour)  # step: try
        if length < shortest:
            best, shortest = tour, length  # step: improve
    if shortest == inf:
        raise InputError(_NO_TOUR)
    return best


def held_karp_tour(graph: Graph[V]) -> list[V]:
    """Find the best way through each set of cities only once. O(V² 2^V) time, O(V 2^V) space.

    >>> held_karp_tour({"a": {"b": 9, "c": 1}, "b": {"a": 1, "c": 9}, "c": {"a": 9, "b": 1}})
    ['a', 'c', 'b']
    """
    graph = completed(graph, weights=True)
    _require_at_most(MAX_HELD_KARP_CITIES, graph, "Held-Karp")
    if len(graph) < 2:
        return list(graph)
    into = list(zip(*distance_matrix(graph), strict=True))  # into[v][u] is the edge from u to v
    # best[visited][v]: the shortest path from city 0 through the set `visited` that ends at v.
    # A set is a number, with bit v - 1 on for each city v in it.
    best: list[list[float]] = [[0] + [inf] * (len(graph) - 1)]
    bits = [(v, 1 << (v - 1)) for v in range(1, len(graph))]
    for visited in range(1, 2 ** len(bits)):
        ending_at = [inf] * len(graph)
        for v, bit in bits:
            if visited & bit:
                ending_at[v] = min(map(add, best[visited - bit], into[v]))  # step: solve
        best.append(ending_at)
    cities = list(graph)
    return [cities[v] for v in _walk_back(best, into)]


def _walk_back(best: list[list[float]], into: list[tuple[float, ...]]) -> list[int]:
    """Read the tour out of the table, from home backwards: which city came before this one?"""
    backwards, visited = [0], len(best) - 1
    while visited:
        lengths = list(map(add, best[visited], into[backwards[-1]]))
        if min(lengths) == inf:
            raise InputError(_NO_TOUR)
        backwards.append(lengths.index(min(lengths)))
        visited -= 1 << (backwards[-1] - 1)
    return [0, *reversed(backwards[1:])]


def _require_at_most(limit: int, graph: Graph[V], method: str) -> None:
    if len(graph) > limit:
        raise InputError(
            f"{method} takes at most {limit} cities, and this graph has {len(graph):,}: "
            "best_tour finds a short tour of a larger one"
        )
